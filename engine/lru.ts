/** A cache that drops what was used longest ago once its entries' sizes pass a budget. */
export class Lru<Value> {
  budget: number;
  #used = 0;
  readonly #entries = new Map<string, { value: Value; size: number }>();

  constructor(budget: number) {
    this.budget = budget;
  }

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return undefined;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.value;
  }

  /** The newest entry stays, even if it is over the budget alone. */
  set(key: string, value: Value, size = 1): Value {
    this.#drop(key);
    for (const oldest of this.#entries.keys()) {
      if (this.#used + size <= this.budget) break;
      this.#drop(oldest);
    }
    this.#entries.set(key, { value, size });
    this.#used += size;
    return value;
  }

  /** The value under a key, made on first use. A promise that fails is forgotten, so that it can be tried again. */
  obtain(key: string, make: () => Value, size = 1): Value {
    const held = this.get(key);
    if (held !== undefined) return held;
    const value = make();
    if (value instanceof Promise)
      value.catch(() => this.#entries.get(key)?.value === value && this.#drop(key));
    return this.set(key, value, size);
  }

  #drop(key: string): void {
    this.#used -= this.#entries.get(key)?.size ?? 0;
    this.#entries.delete(key);
  }
}
