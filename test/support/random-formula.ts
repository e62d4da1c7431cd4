import fc from "fast-check";
import { FUNCTIONS } from "#engine/formula/functions";
import { DAY } from "#engine/market/time";
import { normal, seededRandom } from "#engine/statistics/random";

/** What random formulas may name. `mood` is a column with holes. */
export const RANDOM_VOCABULARY = { lines: {}, params: ["p", "q"], columns: ["volume", "mood"] };

export const randomParams = fc.record({
  p: fc.integer({ min: 1, max: 9 }),
  q: fc.integer({ min: 1, max: 30 }),
});

const OPERATORS = ["+", "-", "*", "/", "%", "^", "<", "<=", ">", ">=", "==", "!=", "and", "or"];
const period = fc.constantFrom("1", "2", "3", "7", "16", "p", "q", "p + 1");
const leaf = fc.constantFrom(
  "open",
  "high",
  "low",
  "close",
  "close",
  "volume",
  "mood",
  "p",
  "0",
  "-1.5",
  "100",
);

/** Formulas over every operator and every function of the table. `of` is used if given symbols to read. */
export function randomFormula(depth = 3, symbols: string[] = []): fc.Arbitrary<string> {
  if (depth === 0) return leaf;
  const inner = randomFormula(depth - 1, symbols);
  const argument = (arg) => {
    if (arg.name === "symbol") return fc.constantFrom(...symbols.map((symbol) => `"${symbol}"`));
    return arg.period ? period : inner;
  };
  const calls = FUNCTIONS.filter(({ name }) => name !== "of" || symbols.length > 0).map(({ name, args }) =>
    fc.tuple(...args.map(argument)).map((given) => `${name}(${given.join(", ")})`),
  );
  return fc.oneof(
    { weight: 1, arbitrary: leaf },
    {
      weight: 1,
      arbitrary: fc.tuple(fc.constantFrom("-", "not "), inner).map((parts) => `(${parts.join("")})`),
    },
    {
      weight: 4,
      arbitrary: fc.tuple(inner, fc.constantFrom(...OPERATORS), inner).map((parts) => `(${parts.join(" ")})`),
    },
    { weight: 8, arbitrary: fc.noBias(fc.oneof(...calls)) },
  );
}

/** Made-up bars in whole ticks, so that ties and flat stretches are common. */
export function randomColumns(seed: number, count: number) {
  const random = seededRandom(seed);
  const column = (value: (bar: number) => number) =>
    Float64Array.from({ length: count }, (_, bar) => value(bar));
  const ticks = () => Math.trunc(normal(random)) / 10;
  let price = 100;
  const close = column(() => (price += ticks()));
  const open = column((bar) => (close[bar - 1] ?? 100) + ticks());
  return {
    time: column((bar) => Date.UTC(2019, 11, 1) + bar * DAY),
    open,
    high: column((bar) => Math.max(open[bar], close[bar]) + Math.abs(ticks())),
    low: column((bar) => Math.min(open[bar], close[bar]) - Math.abs(ticks())),
    close,
    volume: column(() => Math.floor(1000 * random())),
    mood: column(() => (random() < 0.05 ? NaN : normal(random))),
  };
}
