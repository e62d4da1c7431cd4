import { Unplug } from "lucide-react";
import { shortcutText } from "../commands/keyboard.ts";
import { CommandPicker, ConnectPicker, NodePicker } from "../commands/pickers.tsx";
import { Shortcuts } from "../commands/Shortcuts.tsx";
import { Home } from "../home/Home.tsx";
import { RunHistory } from "../home/RunHistory.tsx";
import { ImportDialogs } from "../import/ImportDialogs.tsx";
import { SealDialogs } from "../seal/SealDialogs.tsx";
import { useApp } from "../state/store.ts";
import { Timeline } from "../timeline/Timeline.tsx";
import { Contained } from "./Contained.tsx";
import { Notices } from "./Notices.tsx";
import { TopBar } from "./TopBar.tsx";
import { Workbench } from "./Workbench.tsx";
import "./frame.css";

function OwnDialogs() {
  const dialog = useApp((state) => state.dialog);
  switch (dialog?.kind) {
    case "home":
      return <Home />;
    case "history":
      return <RunHistory />;
    case "shortcuts":
      return <Shortcuts />;
    case "commands":
      return <CommandPicker />;
    case "add":
      return <NodePicker placement={dialog} />;
    case "connect":
      return <ConnectPicker node={dialog.node} />;
    default:
      return null;
  }
}

function LostConnection({ started }: { started: boolean }) {
  const lost = useApp((state) => state.connection === "lost");
  return (
    lost && (
      <p className="lost-connection" role="alert">
        <Unplug />
        <strong>No connection to Anchorfold.</strong>
        {started
          ? `Trying again. Results are not updated meanwhile, and ${shortcutText("Mod+S")} saves your edits to a file.`
          : "Open the whole address that it printed as it started, which is new each time."}
      </p>
    )
  );
}

export function App() {
  const circuitId = useApp((state) => state.circuitId);
  return (
    <div className="app">
      {circuitId && <TopBar />}
      <LostConnection started={circuitId !== ""} />
      {circuitId && (
        <main key={circuitId}>
          <Contained>
            <Timeline />
          </Contained>
          <Workbench />
          <OwnDialogs />
          <SealDialogs />
          <ImportDialogs />
        </main>
      )}
      <Notices />
    </div>
  );
}
