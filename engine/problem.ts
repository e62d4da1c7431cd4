/** A fault that the user can mend. Its message names the cause and the fix, and is shown without a stack. */
export class Problem extends Error {
  readonly code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

/** A Problem as plain data, since errors lose their fields between threads and processes. */
export interface Fault {
  code: string;
  message: string;
}

export function toFault(error: unknown): Fault {
  if (error instanceof Problem) return { code: error.code, message: error.message };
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
