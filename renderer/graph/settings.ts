// What the app does to settings on its own. It goes by their widgets, never by the type of their node.
import type { CircuitNode } from "#engine/graph/circuit";
import { paramPrefix } from "#engine/plan/param-prefix";
import type { NodeDescription, SettingSchema, Widget } from "#nodes/description";

export type Settings = Record<string, unknown>;

/** A hand-written file may hold anything where an object is expected. */
export const asRecord = (value: unknown): Settings =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Settings) : {};

export const asList = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const asText = (value: unknown): string =>
  value === undefined || value === null ? "" : typeof value === "string" ? value : JSON.stringify(value);

/** An undefined value takes its name out. The order of the others is kept. */
export const patched = (record: Settings, patch: Settings): Settings =>
  Object.fromEntries(Object.entries({ ...record, ...patch }).filter(([, value]) => value !== undefined));

const renamedKeys = (record: Settings, rename: (key: string) => string): Settings =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [rename(key), value]));

/** With no new name, the key is taken out. */
export const renamedKey = (record: unknown, old: string, fresh?: string): Settings =>
  fresh === undefined
    ? patched(asRecord(record), { [old]: undefined })
    : renamedKeys(asRecord(record), (key) => (key === old ? fresh : key));

/** The name of the first setting that has this widget. */
export const settingWith = (schema: SettingSchema, widget: Widget): string | undefined =>
  Object.entries(schema.properties ?? {}).find(([, setting]) => setting.widget === widget)?.[0];

/** The preset whose formulas a node still has. Its parameters and costs may have been changed. */
export function presetOf({ settings }: CircuitNode, { presets = [], schema }: NodeDescription) {
  const rules = presetSettings(presets).filter((name) => schema.properties?.[name]?.widget !== "params");
  return presets.find((preset) =>
    rules.every((name) => asText(preset.settings[name]) === asText(settings[name])),
  );
}

/** Every setting that some preset sets. */
export const presetSettings = (presets: NonNullable<NodeDescription["presets"]>): string[] => [
  ...new Set(presets.flatMap((preset) => Object.keys(preset.settings))),
];

/** The settings, with each mention of a node under its new id. */
export function withRenamedInputs(
  settings: Settings,
  schema: SettingSchema,
  ids: Map<string, string>,
): Settings {
  const rename = (id: unknown) => ids.get(asText(id)) ?? asText(id);
  const prefixes = new Map([...ids].map(([old, fresh]) => [paramPrefix(old), paramPrefix(fresh)]));
  const renameParam = (text: string) => text.replace(/[\p{L}\p{N}_]+\./gu, (old) => prefixes.get(old) ?? old);
  const renamed = (value: unknown, widget?: Widget): unknown => {
    if (widget === "input") return rename(value);
    if (widget === "input-weights") return renamedKeys(asRecord(value), rename);
    if (widget === "ranges") return renamedKeys(asRecord(value), renameParam);
    if (widget === "constraint") return renameParam(asText(value));
    if (widget !== "routes") return value;
    return asList(value)
      .map(asRecord)
      .map((route) => ({ ...route, model: rename(route.model) }));
  };
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [
      name,
      renamed(value, schema.properties?.[name]?.widget),
    ]),
  );
}
