import { END, type Cursor, type End, type PackedPairs, type Pair } from './cursor'
import { hashOf, hashString } from './hash'
import type { KeyList } from './key-list'
import { KeyIndex } from './key-map'
import { detached, release } from './retention'
import { sizeOf } from './size'

export interface Combiner {
  create(value: unknown): unknown
  add(combined: unknown, value: unknown): unknown
  merge(a: unknown, b: unknown): unknown
}

/** A table that measures less than this share of the budget goes on filling, so measuring stays a small cost. */
const SPILL_THRESHOLD = 0.75
/** A table with more keys outgrows the processor's cache, and takes its pairs in batches so that it can prefetch. */
export const CACHED_KEYS = 16_384
const BATCH_PAIRS = 64
const LONGEST_WAITING_TEXT = 1000

/** Whether it may wait while further records are made: the program cannot change it, and it is small. */
function canWait(value: unknown): boolean {
  return typeof value === 'string' ? value.length <= LONGEST_WAITING_TEXT : typeof value !== 'object' || value === null
}

// A class, because V8 drops a closure's optimised code at each full collection that finds none of its kind alive.
class Drain implements Cursor<Pair> {
  private at = 0

  constructor(
    private readonly keys: KeyList<unknown>,
    private readonly values: unknown[],
  ) {}

  next(): Pair | End {
    return this.isSpent() ? END : [this.keys.take(this.at), release(this.values, this.at++)]
  }

  isSpent(): boolean {
    return this.at >= this.keys.length
  }
}

/** Each key's combined value, in memory. */
export class CombiningTable {
  /** Only written; see `KeyIndex.prefetch`. */
  prefetched = 0
  private readonly index = new KeyIndex()
  private readonly combined: unknown[] = []
  private readonly hashes = new Int32Array(BATCH_PAIRS)
  private combinedBytes = 0
  /** Since the last measurement: the values added to something that can grow, and their size. */
  private unmeasuredAdds = 0
  private unmeasuredBytes = 0

  constructor(private readonly combiner: Combiner) {}

  get size(): number {
    return this.combined.length
  }

  /** A single key is never too much: its values must fit in memory together in the end. */
  fill(pairs: Cursor<Pair>, budget: number): 'full' | 'done' {
    for (let pair = pairs.next(); pair !== END; pair = pairs.next()) {
      if (this.size > CACHED_KEYS && canWait(pair[0]) && canWait(pair[1])) this.addBatch(pair, pairs)
      else this.combine(this.index.add(pair[0]), pair[1])
      const packed = pairs.nextPacked?.()
      if (packed) this.addPacked(packed)
      if (this.size > 1 && this.mayExceed(budget) && this.measure() > budget * SPILL_THRESHOLD) return 'full'
    }
    return 'done'
  }

  measure(): number {
    if (this.unmeasuredAdds > 0) {
      this.combinedBytes = this.combined.reduce((bytes: number, value) => bytes + sizeOf(value), 0)
      this.unmeasuredAdds = this.unmeasuredBytes = 0
    }
    return this.index.bytes + this.combinedBytes
  }

  drain(): Cursor<Pair> {
    return new Drain(this.index.keys, this.combined)
  }

  private addBatch(first: Pair, rest: Cursor<Pair>): void {
    const keys = new Array<unknown>(BATCH_PAIRS)
    const values = new Array<unknown>(BATCH_PAIRS)
    const { hashes } = this
    let count = 0
    for (let pair: Pair | End = first; pair !== END; pair = rest.next()) {
      keys[count] = pair[0]
      values[count] = pair[1]
      hashes[count] = hashOf(pair[0])
      if (++count === BATCH_PAIRS || !canWait(pair[0]) || !canWait(pair[1])) break
    }
    this.prefetched = this.index.prefetch(hashes, count)
    for (let i = 0; i < count; i++) this.combine(this.index.add(keys[i], hashes[i]), values[i])
  }

  private addPacked({ keys, values, from }: PackedPairs): void {
    const { hashes, index } = this
    const { text, bounds } = keys
    for (let first = from; first < values.length; first += BATCH_PAIRS) {
      const count = Math.min(BATCH_PAIRS, values.length - first)
      for (let i = 0; i < count; i++) hashes[i] = hashString(text, bounds[first + i], bounds[first + i + 1])
      this.prefetched = index.prefetch(hashes, count)
      for (let i = 0; i < count; i++) this.combine(index.addPacked(keys, first + i, hashes[i]), values[first + i])
    }
  }

  /** `at` is the key's index. */
  private combine(at: number, value: unknown): void {
    const { combined, combiner } = this
    if (at === combined.length) {
      const created = combiner.create(value)
      combined[at] = detached(created)
      this.combinedBytes += sizeOf(created)
    } else if (typeof (combined[at] = combiner.add(combined[at], value)) !== 'number') {
      this.unmeasuredAdds++
      this.unmeasuredBytes += sizeOf(value)
    }
  }

  /** A combiner may keep more than it is given, so many adds also call for a measurement. */
  private mayExceed(budget: number): boolean {
    const assumed = this.index.bytes + this.combinedBytes + this.unmeasuredBytes
    return assumed > budget || this.unmeasuredAdds > 1024 + 16 * this.combined.length
  }
}
