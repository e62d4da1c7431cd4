/** Where a piece of a formula stands in its text, as character offsets. */
export interface Place {
  from: number;
  to: number;
}

export type Arithmetic = "+" | "-" | "*" | "/" | "%" | "^";
export type Comparison = "<" | "<=" | ">" | ">=" | "==" | "!=";

/** A formula as typed. */
export type Syntax = Place &
  (
    | { kind: "number"; value: number }
    | { kind: "text"; value: string }
    | { kind: "name"; name: string }
    | { kind: "unary"; operator: "-" | "not"; operand: Syntax }
    | { kind: "binary"; operator: Arithmetic | Comparison | "and" | "or"; left: Syntax; right: Syntax }
    | { kind: "call"; name: string; nameFrom: number; args: Syntax[] }
  );

export type ParamValue = number | string;
export type Params = Record<string, ParamValue>;
