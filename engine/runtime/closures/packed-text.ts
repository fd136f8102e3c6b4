// Many short strings as one. Apart, they take three times the memory, and the garbage collector copies and traces each.

/** String `n` lies between `bounds[n]` and `bounds[n + 1]` of `text`. */
export class PackedText {
  readonly length: number
  readonly bounds: Int32Array

  constructor(
    readonly text: string,
    lengths: ArrayLike<number>,
  ) {
    this.length = lengths.length
    const bounds = (this.bounds = new Int32Array(lengths.length + 1))
    for (let n = 0; n < lengths.length; n++) bounds[n + 1] = bounds[n] + lengths[n]
  }

  at(n: number): string {
    return this.text.slice(this.bounds[n], this.bounds[n + 1])
  }

  /** Whether string `n` equals that part of `other`. */
  holds(n: number, other: string, start: number, end: number): boolean {
    const { text, bounds } = this
    if (end - start !== bounds[n + 1] - bounds[n]) return false
    for (let i = bounds[n], k = start; k < end; i++, k++) if (text.charCodeAt(i) !== other.charCodeAt(k)) return false
    return true
  }

  unpack(): string[] {
    const strings = new Array<string>(this.length)
    for (let n = 0; n < strings.length; n++) strings[n] = this.at(n)
    return strings
  }
}
