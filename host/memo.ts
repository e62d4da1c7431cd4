import { Lru } from "#engine/lru";

/** The value under a key, made on first use. */
export function remember<Key, Value>(
  memory: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = memory.get(key);
  if (value === undefined) memory.set(key, (value = make()));
  return value;
}

/** Keeps the latest jobs' results, within a budget. One that fails is forgotten, so that it can be tried again. */
export class Recent<Value> {
  private readonly jobs: Lru<Value | undefined>;

  constructor(budget: number) {
    this.jobs = new Lru(budget);
  }

  get(key: string, job: () => Value, size = 1): Value {
    const held = this.jobs.get(key);
    if (held !== undefined) return held;
    const result = job();
    if (result instanceof Promise) result.catch(() => this.jobs.set(key, undefined, size));
    this.jobs.set(key, result, size);
    return result;
  }
}
