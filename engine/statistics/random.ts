import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

/** Each call gives a number from 0 up to, but not including, 1. */
export type Random = () => number;

/** The same whole-number seed gives the same numbers everywhere. */
export function seededRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  // The first numbers after a small seed are far from random.
  generator.jump();
  return () => (generator.next() >>> 0) * 2 ** -32;
}

/** The indexes from 0 to count − 1, with every order equally likely. */
export function shuffledOrder(count: number, random: Random): Int32Array {
  const order = new Int32Array(count);
  for (let i = 1; i < count; i++) {
    const other = Math.floor(random() * (i + 1));
    order[i] = order[other];
    order[other] = i;
  }
  return order;
}

/** A standard normal draw, by Box and Muller's method. */
export const normal = (random: Random): number =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
