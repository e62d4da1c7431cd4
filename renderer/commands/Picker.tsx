import { Dialog } from "@base-ui/react/dialog";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { closeDialog } from "../state/actions.ts";
import type { Position } from "../state/store.ts";
import "./commands.css";

interface Option {
  label: string;
  icon?: ReactNode;
  aside?: ReactNode;
  /** Shown for the active option, and searched after the labels. */
  detail?: string;
  choose: () => void;
}

interface Props {
  title: string;
  options: Option[];
  /** What to say when there was nothing to choose from to begin with. */
  none?: string;
  /** A point of the screen to open at. */
  at?: Position;
}

function matching(options: Option[], query: string): Option[] {
  const plain = (text = "") => text.toLowerCase().replaceAll("-", " ").trim();
  const wanted = plain(query);
  const has = (text?: string) => wanted.split(" ").every((word) => plain(text).includes(word));
  return [
    ...new Set([
      ...options.filter(({ label }) => plain(label).startsWith(wanted)),
      ...options.filter(({ label }) => has(label)),
      ...options.filter(({ detail }) => has(detail)),
    ]),
  ];
}

function keepInView(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: "nearest" });
}

/** A list to type into and choose from, behind quick-add, connect and the command palette. */
export function Picker({ title, options, none, at }: Props) {
  // Left to itself, a list opened with nothing focused gives the focus to the opener of some earlier dialog.
  const [hadFocus] = useState(() => document.activeElement !== document.body);
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const shown = matching(options, query);

  function choose(option?: Option) {
    if (!option) return;
    closeDialog();
    // The focus goes back first, so that a command can send it on.
    setTimeout(() => option.choose());
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") choose(shown[active]);
    else if (event.key === "ArrowDown") setActive((active + 1) % shown.length);
    else if (event.key === "ArrowUp") setActive((active + shown.length - 1) % shown.length);
    else return;
    event.preventDefault();
  }

  const place = at && {
    left: `clamp(8px, ${at.x}px, 100vw - 388px)`,
    top: `clamp(8px, ${at.y}px, 100vh - 430px)`,
  };
  return (
    <Dialog.Root open onOpenChange={closeDialog}>
      <Dialog.Portal>
        <Dialog.Popup className="picker" aria-label={title} style={place} finalFocus={hadFocus}>
          <input
            autoFocus
            role="combobox"
            aria-label={title}
            aria-expanded
            aria-controls="picker-options"
            aria-activedescendant={shown[active] && `picker-option-${active}`}
            placeholder={title}
            value={query}
            onKeyDown={onKeyDown}
            onChange={(event) => {
              setQuery(event.target.value);
              setActive(0);
            }}
          />
          <div id="picker-options" role="listbox" aria-label={title}>
            {shown.map((option, index) => (
              <div
                key={option.label}
                id={`picker-option-${index}`}
                ref={index === active ? keepInView : undefined}
                className="menu-item"
                role="option"
                aria-selected={index === active}
                onPointerMove={() => setActive(index)}
                onClick={() => choose(option)}
              >
                {option.icon}
                {option.label}
                {option.aside && <small>{option.aside}</small>}
              </div>
            ))}
          </div>
          <p>{shown.length > 0 ? shown[active]?.detail : query ? "Nothing matches that." : none}</p>
        </Dialog.Popup>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
