import { useApp } from "../state/store.ts";

/** Messages name settings as a file does. Those that read as code, such as "maxFolds", get their labels here. */
export function withLabels(message: string): string {
  const { nodeTypes } = useApp.getState().welcome;
  return message.replace(/"([a-z]+[A-Z]\w*)"/g, (quoted, name: string) => {
    const title = nodeTypes.map(({ schema }) => schema.properties?.[name]?.title).find(Boolean);
    return title ? `“${title}”` : quoted;
  });
}
