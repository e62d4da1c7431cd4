// The only platform features that pure code may use. Node and browsers both have them.
interface AbortSignal {
  readonly aborted: boolean;
  throwIfAborted(): void;
}

declare function setTimeout(run: () => void, milliseconds?: number): unknown;
