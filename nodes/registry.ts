import { z } from "zod";
import { data } from "./data.ts";
import type { Node } from "./define.ts";
import type { NodeDescription, SettingSchema } from "./description.ts";
import { buyAndHold } from "./models/buy-and-hold.ts";
import { factor } from "./models/factor.ts";
import { portfolio } from "./models/portfolio.ts";
import { regime } from "./models/regime.ts";
import { strategy } from "./models/strategy.ts";
import { monteCarlo } from "./stress/monte-carlo.ts";
import { noiseControl } from "./stress/noise-control.ts";
import { overfitting } from "./stress/overfitting.ts";
import { windowMatrix } from "./stress/window-matrix.ts";
import { compare } from "./validation/compare.ts";
import { forwardTest } from "./validation/forward-test.ts";
import { optimizer } from "./validation/optimizer.ts";
import { purgedKFold } from "./validation/purged-k-fold.ts";
import { walkForward } from "./validation/walk-forward.ts";

export { LIGHT_WORK } from "./work.ts";

/** In the order of the palette. */
export const nodeTypes: Node[] = [
  data,
  strategy,
  factor,
  buyAndHold,
  regime,
  portfolio,
  optimizer,
  walkForward,
  forwardTest,
  purgedKFold,
  compare,
  overfitting,
  windowMatrix,
  noiseControl,
  monteCarlo,
];

export const nodeDescriptions: NodeDescription[] = nodeTypes.map(
  ({ type, title, summary, group, inputs, output, presets, settings }) => ({
    type,
    title,
    summary,
    group,
    inputs,
    output,
    presets,
    // Only the app and the docs read it, so a command does not wait for it.
    get schema() {
      return z.toJSONSchema(settings, { io: "input" }) as SettingSchema;
    },
  }),
);
