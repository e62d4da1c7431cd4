/** Bars in the order that a file gives them, in columns that grow. */
export class BarList {
  count = 0;
  /** The time, the row, and then the named fields. */
  columns: Float64Array[];
  readonly file: string;
  readonly fields: { name: string; role: string }[];

  constructor(file: string, fields: BarList["fields"], capacity: number) {
    this.file = file;
    this.fields = fields;
    this.columns = Array.from({ length: fields.length + 2 }, () => new Float64Array(capacity));
  }

  get lastTime(): number {
    return this.count ? this.columns[0][this.count - 1] : NaN;
  }

  get newestFirst(): boolean {
    return this.count > 1 && this.columns[0][this.count - 1] < this.columns[0][0];
  }

  add(time: number, row: number, values: Float64Array): void {
    const { columns } = this;
    const at = this.count++;
    if (at === columns[0].length) this.#grow();
    columns[0][at] = time;
    columns[1][at] = row;
    for (let column = 2; column < columns.length; column++) columns[column][at] = values[column - 2];
  }

  #grow(): void {
    this.columns.forEach((column, at) => {
      this.columns[at] = new Float64Array(Math.ceil(column.length * 1.6) + 256);
      this.columns[at].set(column);
    });
  }
}
