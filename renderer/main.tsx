import "./no-eval.ts";
import "./theme.css";
import { createRoot } from "react-dom/client";
import { listenForCommands } from "./commands/keyboard.ts";
import { App } from "./frame/App.tsx";
import { acceptDroppedFiles } from "./frame/file-drop.ts";
import { followTheme } from "./frame/theme.ts";
import { startSession } from "./state/session.ts";

followTheme();
listenForCommands();
acceptDroppedFiles();
startSession();
createRoot(document.getElementById("root")!).render(<App />);
