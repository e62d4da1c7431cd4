import { between, both } from "../formula/evaluate/runs.ts";
import type { Params } from "../formula/syntax.ts";
import { calendarOf } from "../market/frame.ts";
import { knownBars } from "../market/join.ts";
import { countBefore } from "../market/time.ts";
import type { RegimeModel } from "./model.ts";
import { binderFor, homesOf, resolverFor } from "./reading.ts";

/** From `bar` on, the route with this index has the capital. */
export interface Turn {
  bar: number;
  route: number;
}

/** Reads a Regime's conditions on its gauge, and tells which route is on at each bar of the traded market. */
export function regimeRouter(model: RegimeModel, varying: string[]) {
  const { reading, market, routes } = model;
  const resolve = resolverFor(reading, model.params);
  const bind = binderFor(reading, varying);
  const terms = routes.flatMap(({ name, when }) =>
    when === undefined ? [] : [bind(resolve(name, when), model.gauge)],
  );
  const time = calendarOf(market);
  const gauge = homesOf(reading)(model.gauge);
  const known = knownBars({ time, barLength: market.barLength }, gauge, gauge.delay);

  const firstDefined = (params: Params): number =>
    terms.reduce((defined, term) => both(defined, term.defined(params)), between(0, gauge.time.length))[0] ??
    Infinity;

  return {
    readyAt: (params: Params): number => time[countBefore(known, firstDefined(params))] ?? Infinity,
    /** None until every condition is defined. */
    turns(params: Params): Turn[] {
      const holds = terms.map((term) => term.holds(params));
      const passed = holds.map(() => 0);
      const turns: Turn[] = [];
      for (let at = firstDefined(params); at < gauge.time.length;) {
        let next = Infinity;
        holds.forEach((runs, route) => {
          while (passed[route] < runs.length && runs[passed[route]] <= at) passed[route]++;
          if (passed[route] < runs.length) next = Math.min(next, runs[passed[route]]);
        });
        const first = passed.findIndex((edges) => edges & 1);
        const turn = { bar: countBefore(known, at) + 1, route: first < 0 ? routes.length - 1 : first };
        if (turn.bar > time.length) break;
        // A gauge with shorter bars can turn more than once before the next close.
        if (turns.at(-1)?.bar === turn.bar) turns.pop();
        if (turns.at(-1)?.route !== turn.route) turns.push(turn);
        at = next;
      }
      return turns;
    },
  };
}
