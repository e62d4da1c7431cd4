import { type ComponentProps, type KeyboardEvent, useId, useState } from "react";
import "./TextInput.css";

interface Props extends ComponentProps<"input"> {
  value: string;
  /** Gives the reason, if it refuses the text. */
  onApply: (text: string) => string | void;
  /** The text one step up or down from this one. */
  stepped?: (text: string, direction: 1 | -1) => string;
}

/** Applies on Enter or on leaving, never as it is typed: each value that is run counts as a trial. */
export function TextInput({ value, onApply, stepped, ...rest }: Props) {
  const [draft, setDraft] = useState<{ over: string; text: string; refusal?: string }>();
  const { text, refusal } = draft?.over === value ? draft : { text: value, refusal: undefined };
  const refusalId = useId();

  function apply(typed: string) {
    const reason = typed === value ? undefined : onApply(typed);
    setDraft(reason ? { over: value, text: typed, refusal: reason } : undefined);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") apply(text);
    else if (event.key === "Escape" && text !== value) setDraft(undefined);
    else if (stepped && event.key === "ArrowUp") apply(stepped(text, 1));
    else if (stepped && event.key === "ArrowDown") apply(stepped(text, -1));
    else return;
    event.preventDefault();
  }

  return (
    <>
      <input
        autoComplete="off"
        spellCheck={false}
        {...rest}
        value={text}
        aria-invalid={refusal !== undefined}
        aria-describedby={refusal && refusalId}
        onChange={(event) => setDraft({ over: value, text: event.target.value })}
        onBlur={() => apply(text)}
        onKeyDown={onKeyDown}
      />
      {refusal && (
        <p id={refusalId} className="field-error" role="alert">
          {refusal}
        </p>
      )}
    </>
  );
}
