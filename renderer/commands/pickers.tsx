import { COMMANDS } from "#host/api/commands";
import { NodeIcon } from "../canvas/NodeIcon.tsx";
import { toScreen } from "../canvas/viewport.ts";
import { fits, NEW_NODE, withNew } from "../graph/graph.ts";
import { useGraph } from "../state/graph.ts";
import { useApp } from "../state/store.ts";
import { addWire, addWiredNode, type Placement, wireFor } from "../state/wiring.ts";
import { isEnabled, runCommand } from "./handlers.ts";
import { shortcutText } from "./keyboard.ts";
import { Picker } from "./Picker.tsx";

export function CommandPicker() {
  const options = COMMANDS.filter(({ id }) => id !== "palette" && isEnabled(id)).map(
    ({ id, label, shortcut }) => ({
      label,
      aside: shortcut && <kbd>{shortcutText(shortcut)}</kbd>,
      choose: () => runCommand(id),
    }),
  );
  return <Picker title="Type a command" options={options} />;
}

export function NodePicker({ placement }: { placement: Placement }) {
  const graph = useGraph();
  const nodeTypes = useApp((state) => state.welcome.nodeTypes);
  const wire = wireFor(placement, NEW_NODE);
  const options = nodeTypes
    .filter((type) => !wire || fits(withNew(graph, type), wire))
    .map((type) => ({
      label: type.title,
      icon: <NodeIcon type={type} />,
      aside: type.group,
      detail: type.summary,
      choose: () => addWiredNode(type, placement),
    }));
  const at = placement.position && toScreen(placement.position);
  return (
    <Picker
      title={wire ? "Add a node that fits this wire" : "Add a node"}
      options={options}
      none="No node takes this wire."
      at={at}
    />
  );
}

export function ConnectPicker({ node }: { node: string }) {
  const graph = useGraph();
  const options = [...graph.types].flatMap(([id, type]) =>
    [
      { label: `To ${id}`, edge: { from: node, to: id } },
      { label: `From ${id}`, edge: { from: id, to: node } },
    ]
      .filter(({ edge }) => fits(graph, edge))
      .map(({ label, edge }) => ({
        label,
        icon: <NodeIcon type={type} />,
        aside: type.title,
        choose: () => addWire(edge),
      })),
  );
  return (
    <Picker title={`Connect ${node}`} options={options} none="No other node fits this one. Add one first." />
  );
}
