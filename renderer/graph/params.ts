// A parameter is named by its node, by that node's formulas and by the searches downstream.
import type { Circuit } from "#engine/graph/circuit";
import { paramPrefix } from "#engine/plan/param-prefix";
import type { SettingSchema, Widget } from "#nodes/description";
import type { Graph } from "./graph.ts";
import { asList, asRecord, asText, patched, renamedKey, type Settings, settingWith } from "./settings.ts";

/** Quoted text, a name with the bracket that makes it a call, or a plain name. */
const WORDS = /"[^"]*"|'[^']*'|[\p{L}\p{N}_.]+(?:\s*\()?/gu;

const mentions = (formula: string, name: string): boolean => formula.match(WORDS)?.includes(name) ?? false;

const renamedIn = (formula: string, old: string, fresh: string): string =>
  formula.replace(WORDS, (word) => (word === old ? fresh : word));

function withFormulas(settings: Settings, schema: SettingSchema, change: (formula: string) => string) {
  const changed = (value: unknown, widget?: Widget): unknown => {
    if (widget === "formula") return typeof value === "string" ? change(value) : value;
    const each = (record: unknown, holdsFormula: (key: string) => boolean) =>
      Object.fromEntries(
        Object.entries(asRecord(record)).map(([key, held]) => [
          key,
          holdsFormula(key) ? changed(held, "formula") : held,
        ]),
      );
    if (widget === "lines") return each(value, () => true);
    return widget === "routes" ? asList(value).map((route) => each(route, (key) => key === "when")) : value;
  };
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [
      name,
      changed(value, schema.properties?.[name]?.widget),
    ]),
  );
}

export function formulasOf(settings: Settings, schema: SettingSchema): string[] {
  const formulas: string[] = [];
  withFormulas(settings, schema, (formula) => (formulas.push(formula), formula));
  return formulas;
}

function partsOf({ nodes }: Circuit, { types }: Graph, id: string) {
  return { node: nodes.find((node) => node.id === id)!, schema: types.get(id)?.schema ?? {} };
}

/** The searches over a model, each with the prefix by which it knows that model's parameters. */
function searchesOver(circuit: Circuit, graph: Graph, id: string, prefix = ""): Search[] {
  return graph.wires
    .filter(({ from }) => from === id)
    .flatMap(({ to }) => {
      const { node, schema } = partsOf(circuit, graph, to);
      const [ranges, constraint] = [settingWith(schema, "ranges"), settingWith(schema, "constraint")];
      if (ranges) return { node, ranges, constraint, prefix };
      const combines = graph.types.get(to)?.output === graph.types.get(id)?.output;
      return combines ? searchesOver(circuit, graph, to, paramPrefix(id) + prefix) : [];
    });
}

interface Search {
  node: Circuit["nodes"][number];
  /** The names of those settings. */
  ranges: string;
  constraint?: string;
  prefix: string;
}

/** Renames a parameter everywhere, in place. With no new name it goes, with its ranges and constraints on it. */
export function renameParam(circuit: Circuit, graph: Graph, id: string, old: string, fresh?: string): void {
  const { node, schema } = partsOf(circuit, graph, id);
  const params = settingWith(schema, "params")!;
  if (fresh) node.settings = withFormulas(node.settings, schema, (text) => renamedIn(text, old, fresh));
  node.settings[params] = renamedKey(node.settings[params], old, fresh);
  for (const { node: search, ranges, constraint = "", prefix } of searchesOver(circuit, graph, id)) {
    const [from, to] = [prefix + old, fresh && prefix + fresh];
    const where = asText(search.settings[constraint]);
    search.settings = patched(search.settings, {
      [ranges]: renamedKey(search.settings[ranges], from, to),
      ...(mentions(where, from) && { [constraint]: to && renamedIn(where, from, to) }),
    });
  }
}

/** Parameters that are searched though no formula reads them. Each multiplies the trials for nothing. */
export function searchedInVain(circuit: Circuit, graph: Graph, id: string): string[] {
  const { node, schema } = partsOf(circuit, graph, id);
  const formulas = formulasOf(node.settings, schema);
  const searches = searchesOver(circuit, graph, id);
  return Object.keys(asRecord(node.settings[settingWith(schema, "params") ?? ""])).filter(
    (name) =>
      !formulas.some((formula) => mentions(formula, name)) &&
      searches.some(({ node: { settings }, ranges, prefix }) =>
        Object.hasOwn(asRecord(settings[ranges]), prefix + name),
      ),
  );
}
