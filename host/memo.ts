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

/** Keeps the results of the latest few jobs. One that fails is forgotten, so that it can be tried again. */
export class Recent<Value> {
  private readonly jobs = new Map<string, Value>();
  private readonly size: number;

  constructor(size: number) {
    this.size = size;
  }

  get(key: string, job: () => Value): Value {
    const result = this.jobs.get(key) ?? job();
    if (result instanceof Promise) result.catch(() => this.jobs.delete(key));
    this.jobs.delete(key);
    this.jobs.set(key, result);
    const [oldest] = this.jobs.keys();
    if (this.jobs.size > this.size) this.jobs.delete(oldest);
    return result;
  }
}
