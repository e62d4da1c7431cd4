import { Anchor, FileDown, History, Redo2, Search, SunMoon, Undo2 } from "lucide-react";
import { useEffect } from "react";
import { CommandButton } from "../commands/CommandButton.tsx";
import { runCommand } from "../commands/handlers.ts";
import { MainMenu } from "../commands/MainMenu.tsx";
import { EvidenceBar } from "../seal/EvidenceBar.tsx";
import { edit } from "../state/history.ts";
import { useApp } from "../state/store.ts";
import { Hint } from "../ui/Hint.tsx";
import { TextInput } from "../ui/TextInput.tsx";
import { RunControl } from "./RunControl.tsx";

export function TopBar() {
  const name = useApp((state) => state.circuit.name);
  const unsaved = useApp(({ saved, connection }) => !saved && connection === "lost");
  useEffect(() => void (document.title = `${name} – Anchorfold`), [name]);
  return (
    <header className="top-bar">
      <MainMenu />
      <h1>
        <Hint text="Home: recent circuits and templates">
          <button className="quiet brand" onClick={() => runCommand("home")}>
            <Anchor />
            Anchorfold
          </button>
        </Hint>
      </h1>
      <span className="divider" />
      <TextInput
        className="circuit-name"
        aria-label="Circuit name"
        maxLength={500}
        value={name}
        onApply={(text) => edit((circuit) => void (circuit.name = text.trim() || "Untitled"))}
      />
      {unsaved && <span className="unsaved">Not saved</span>}
      <CommandButton id="undo" Icon={Undo2} />
      <CommandButton id="redo" Icon={Redo2} />
      <CommandButton id="history" Icon={History} />
      <div className="top-bar-middle">
        <RunControl />
      </div>
      <EvidenceBar />
      <span className="divider" />
      <CommandButton id="report" Icon={FileDown} />
      <CommandButton id="palette" Icon={Search} />
      <CommandButton id="theme" Icon={SunMoon} />
    </header>
  );
}
