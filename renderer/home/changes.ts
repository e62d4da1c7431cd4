import type { Circuit } from "#engine/graph/circuit";
import { wireId } from "../graph/graph.ts";
import { asText } from "../graph/settings.ts";

/** What was changed between two runs, in a few words each. */
export function changesBetween(before: Circuit, after: Circuit): string[] {
  const changes =
    before.anchor && before.anchor !== after.anchor ? [`anchor ${after.anchor ?? "reset"}`] : [];
  for (const { id, settings } of after.nodes) {
    const old = before.nodes.find((node) => node.id === id)?.settings;
    if (!old) changes.push(`added ${id}`);
    for (const name of old ? Object.keys({ ...old, ...settings }) : []) {
      const text = asText(settings[name]);
      if (text !== asText(old?.[name]))
        changes.push(
          `${id} ${name}: ${text.replace(/["{}]/g, "").replace(/[:,](?=\S)/g, (sign) => (sign === ":" ? " " : ", ")) || "reset"}`,
        );
    }
  }
  for (const { id } of before.nodes)
    if (!after.nodes.some((node) => node.id === id)) changes.push(`removed ${id}`);
  const wiring = ({ edges }: Circuit) => edges.map(wireId).sort().join();
  return changes.length === 0 && wiring(before) !== wiring(after) ? ["rewired"] : changes;
}
