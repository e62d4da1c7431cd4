/** One way out of a Problem: settings to merge into the node that has it. */
export interface Remedy {
  label: string;
  settings: Record<string, unknown>;
}

/** A fault that the user can mend. Its message names the cause and the fix, and is shown without a stack. */
export class Problem extends Error {
  readonly code: string;
  readonly remedies?: Remedy[];

  constructor(code: string, message: string, remedies?: Remedy[]) {
    super(message);
    this.code = code;
    this.remedies = remedies;
  }
}

/** A Problem as plain data, since errors lose their fields between threads and processes. */
export interface Fault {
  code: string;
  message: string;
  remedies?: Remedy[];
}

export function toFault(error: unknown): Fault {
  if (error instanceof Problem) {
    const { code, message, remedies } = error;
    return { code, message, ...(remedies && { remedies }) };
  }
  return {
    code: "internal",
    message: `Unexpected fault: ${error instanceof Error ? error.message : String(error)}`,
  };
}

/** Something that the user should know about a result that still stands. */
export interface Finding {
  code: string;
  level: "info" | "warning";
  message: string;
  /** Settings to merge into a node with one click. An undefined value resets that setting. */
  fix?: { label: string; node: string; settings: Record<string, unknown> };
}
