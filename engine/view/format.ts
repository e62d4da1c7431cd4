import { DAY, isoTime } from "../market/time.ts";
import type { Cell, Unit } from "./blocks.ts";

// Intl takes tens of milliseconds to load, which a short command would feel.
const grouped = (digits: string): string =>
  digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ","));

function fixed(value: number, places: number, plus = ""): string {
  const size = Math.abs(value);
  const digits = size >= 1e12 ? size.toExponential(2) : grouped(size.toFixed(places));
  if (Number(size.toFixed(places)) === 0) return digits;
  return (value < 0 ? "−" : plus) + digits;
}

export function formatTime(time: number): string {
  return time % DAY === 0 ? isoTime(time).slice(0, 10) : isoTime(time).slice(0, 16).replace("T", " ");
}

const FORMATS: Record<Unit, (value: number) => string> = {
  ratio: (value) => fixed(value, 2),
  change: (value) => `${fixed(value * 100, 1, "+")}%`,
  // A probability that is not a certainty must not round to one.
  share: (value) =>
    value >= 0.9995 && value < 1 - 1e-9 ? ">99.9%" : `${fixed(value * 100, 1).replace(/\.0$/, "")}%`,
  count: (value) => fixed(value, 0),
  number: (value) => (value < 0 ? "−" : "") + grouped(String(Number(Math.abs(value).toPrecision(7)))),
  multiple: (value) => `${fixed(value, Math.abs(value) < 100 ? 2 : 0)}×`,
  time: formatTime,
  text: String,
};

/** A value as a person reads it, the same on every machine. */
export function format(value: Cell, unit: Unit): string {
  if (typeof value === "string") return value;
  return value === null || !Number.isFinite(value) ? "–" : FORMATS[unit](value);
}

export const plural = (count: number, noun: string): string =>
  `${format(count, "count")} ${noun}${count === 1 ? "" : "s"}`;

export const formatParams = (params: Record<string, Cell>): string =>
  Object.entries(params)
    .map(([name, value]) => `${name} ${format(value, "number")}`)
    .join(", ") || "no parameters";
