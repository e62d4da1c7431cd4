/**
 * The shape of the equity within each stretch, from one pass over the returns. The drawdowns of any chain of
 * stretches follow from it without going over the bars again. Equity is 1 at the start of each stretch.
 */
export class Drawdowns {
  /** Of the chain last measured, as positive fractions. */
  deepest = NaN;
  average = NaN;
  readonly #edges: ArrayLike<number>;
  /** For each stretch: its last equity, its lowest, its deepest fall, and where its highs end in the list. */
  readonly #stretches: Float64Array;
  /** For each new high and each stretch's end: the high, and Σ equity and Σ equity ÷ peak over the bars before it. */
  #highs = new Float64Array(3 * 1024);

  constructor(edges: ArrayLike<number>) {
    this.#edges = edges;
    this.#stretches = new Float64Array(4 * edges.length);
  }

  trace(returns: Float64Array): this {
    let at = 0;
    for (let stretch = 0; stretch + 1 < this.#edges.length; stretch++) {
      const end = this.#edges[stretch + 1];
      let equity = 1;
      let peak = 1;
      let lowest = 1;
      let trough = 1;
      let deepest = 0;
      let earlier = 0;
      let sincePeak = 0;
      let ratios = 0;
      for (let bar = this.#edges[stretch]; bar <= end; bar++) {
        const next = bar < end ? equity * (1 + returns[bar]) : Infinity;
        if (next > peak) {
          earlier += sincePeak;
          ratios += sincePeak / peak;
          deepest = Math.max(deepest, 1 - trough / peak);
          lowest = Math.min(lowest, trough);
          this.#note(at, next, earlier, ratios);
          at += 3;
          if (bar === end) break;
          peak = trough = next;
          sincePeak = 0;
        } else if (next < trough) trough = next;
        equity = next;
        sincePeak += equity;
      }
      this.#stretches.set([equity, lowest, deepest, at], 4 * stretch + 4);
    }
    return this;
  }

  /** Takes the stretches as if each followed the one before. */
  measure(chain: readonly number[]): this {
    const highs = this.#highs;
    let [peak, deepest, ratios, bars] = [1, 0, 0, 0];
    for (const stretch of chain) {
      const row = 4 * stretch + 4;
      const [first, last] = [this.#stretches[row - 1], this.#stretches[row + 3] - 3];
      // Until the stretch passes the peak that it inherits, its falls count from that peak.
      let passed = first;
      while (passed < last && highs[passed] <= peak) passed += 3;
      ratios += highs[passed + 1] / peak + highs[last + 2] - highs[passed + 2];
      deepest = Math.max(deepest, this.#stretches[row + 2], 1 - this.#stretches[row + 1] / peak);
      peak = (passed < last ? highs[last - 3] : peak) / this.#stretches[row];
      bars += this.#edges[stretch + 1] - this.#edges[stretch];
    }
    this.deepest = deepest;
    this.average = deepest === 0 ? 0 : 1 - ratios / bars;
    return this;
  }

  #note(at: number, high: number, earlier: number, ratios: number): void {
    if (at === this.#highs.length) {
      const larger = new Float64Array(2 * at);
      larger.set(this.#highs);
      this.#highs = larger;
    }
    this.#highs[at] = high;
    this.#highs[at + 1] = earlier;
    this.#highs[at + 2] = ratios;
  }
}
