import type { CSSProperties } from "react";
import type { Tone } from "#engine/view/blocks";
import { cssColour } from "../charts/colours.ts";

/** Hands a tone to an element's CSS as `--tone`. */
export const toned = (tone: Tone | undefined): CSSProperties | undefined =>
  tone && ({ "--tone": cssColour(tone) } as CSSProperties);
