import { z } from "zod";
import { seriesNamed } from "#engine/market/derive";
import { Problem } from "#engine/problem";
import { adviseOnCosts, combine, indexOfInput, modelsPort } from "./composite.ts";
import { defineModel } from "./define-model.ts";
import { formulaSettings, marketPorts, readingOf, sizingOf, sizingSettings } from "./settings.ts";

const CASH = "cash";

export const regime = defineModel({
  type: "regime",
  version: 1,
  title: "Regime",
  summary: "Routes the capital among models, or to cash, by conditions. With one model it is a gate.",
  inputs: { models: modelsPort, outside: marketPorts.outside },
  settings: z.strictObject({
    routes: z
      .array(z.strictObject({ when: z.string(), model: z.string().optional(), name: z.string().optional() }))
      .max(20)
      .default([])
      .meta({
        title: "Routes",
        description:
          'At each close, the first route whose condition is true takes the capital. Its model is a node wired in, or "cash".',
        widget: "routes",
      }),
    otherwise: z.string().default(CASH).meta({
      title: "Otherwise",
      description: "Where the capital goes when no condition is true.",
      widget: "input",
    }),
    gauge: z.string().optional().meta({
      title: "Read on",
      widget: "symbol",
      description:
        "The symbol whose bars the conditions read, traded or outside. Needed only where there are several.",
    }),
    ...formulaSettings,
    ...sizingSettings,
  }),
  advise: adviseOnCosts,
  build(id, given, { models, outside }) {
    if (given.routes.length === 0)
      throw new Problem(
        "unwired",
        "It has no route yet. Add one: a condition, and the model to follow while it is true.",
      );
    const combined = combine(models, () => 1);
    const { market } = combined;
    const [first] = combined.parts;
    // A model that trades part of its data can still be routed by the rest.
    const own =
      "reading" in first.model && market === first.model.market ? first.model.reading.source : market;
    const reading = readingOf(given.lines, own, outside);
    const readable = [own, ...reading.outside.map((one) => one.market)];
    if (given.gauge === undefined && market.series.length > 1) {
      throw new Problem(
        "bad-setting",
        `It trades several symbols, so set "gauge" to the one that its conditions read, such as "${market.series[0].name}".`,
      );
    }
    const gauge = seriesNamed(
      { ...own, series: readable.flatMap(({ series }) => series) },
      given.gauge ?? market.series[0].name,
    ).name;
    const partOf = (target: string, setting: string) =>
      target === CASH ? -1 : indexOfInput(target, models, setting);
    const routes = given.routes.map(({ when, model, name }, index) => {
      const target = model ?? models[index]?.from ?? CASH;
      return { name: name || `${when} → ${target}`, when, part: partOf(target, "routes") };
    });
    const rest = { name: `otherwise → ${given.otherwise}`, part: partOf(given.otherwise, "otherwise") };
    const params = { ...given.params, ...combined.params };
    return {
      kind: "regime",
      id,
      ...combined,
      params,
      sizing: sizingOf(given),
      reading,
      gauge,
      routes: [...routes, rest],
    };
  },
});
