import type { PackedText } from '../closures/packed-text'
import { hashOf } from './hash'
import { KeyList } from './key-list'

const INITIAL_BITS = 4
/** Between these lengths a table grows fourfold: moving its slots is slow, and spare room is still a few megabytes. */
const FOURFOLD = { from: 2 ** 15, until: 2 ** 21 }
const GOLDEN_RATIO = 0x9e3779b1

/**
 * Numbers distinct keys 0, 1, 2... in the order of their arrival. It is an open-addressing table, because a `Map`
 * compares objects by identity and holds at most 2^24 keys.
 */
export class KeyIndex<K = unknown> {
  readonly keys = new KeyList<K>()
  /** Two numbers a slot: the key's hash, and its index plus one (zero while the slot is free). */
  private slots = new Int32Array(2 << INITIAL_BITS)
  private shift = 32 - INITIAL_BITS

  /** Roughly the memory that it holds. */
  get bytes(): number {
    return this.keys.bytes + this.slots.byteLength
  }

  /** -1 for a key that is not there. */
  indexOf(key: K): number {
    return this.slots[this.slotOf(key, hashOf(key)) + 1] - 1
  }

  /** The key's index, which for a new key is the number of keys before it. */
  add(key: K, hash: number = hashOf(key)): number {
    const slot = this.slotOf(key, hash)
    const { slots } = this
    if (slots[slot + 1] !== 0) return slots[slot + 1] - 1
    this.keys.push(key)
    const count = this.keys.length
    slots[slot] = hash
    slots[slot + 1] = count
    if (count * 4 > slots.length) this.grow()
    return count - 1
  }

  /** As `add`, for string `n` of `packed`, which is made only if it is new. */
  addPacked(packed: PackedText, n: number, hash: number): number {
    const { slots, keys } = this
    for (let slot = this.homeOf(hash); slots[slot + 1] !== 0; slot = (slot + 2) & (slots.length - 1))
      if (slots[slot] === hash && keys.holdsPacked(slots[slot + 1] - 1, packed, n)) return slots[slot + 1] - 1
    return this.add(packed.at(n) as K, hash)
  }

  /**
   * Reads the memory that adding keys with these hashes will need. In a large table each read misses the processor's
   * cache, and in loops this tight the misses overlap. The result means nothing, but keeps the reads from being dropped.
   */
  prefetch(hashes: Int32Array, count: number): number {
    const { slots, keys } = this
    let read = 0
    for (let i = 0; i < count; i++) read ^= slots[this.homeOf(hashes[i])]
    for (let i = 0; i < count; i++) {
      const slot = this.homeOf(hashes[i])
      if (slots[slot] === hashes[i] && slots[slot + 1] !== 0) read ^= keys.prefetch(slots[slot + 1] - 1)
    }
    return read
  }

  private slotOf(key: K, hash: number): number {
    const { slots, keys } = this
    const mask = slots.length - 1
    for (let slot = this.homeOf(hash); ; slot = (slot + 2) & mask) {
      const entry = slots[slot + 1]
      if (entry === 0 || (slots[slot] === hash && keys.holdsAt(entry - 1, key))) return slot
    }
  }

  /** The keys of one partition share their low bits, so the slot comes from the high bits of a product. */
  private homeOf(hash: number): number {
    return (Math.imul(hash, GOLDEN_RATIO) >>> this.shift) << 1
  }

  private grow(): void {
    const old = this.slots
    const bits = old.length >= FOURFOLD.from && old.length < FOURFOLD.until ? 2 : 1
    const slots = (this.slots = new Int32Array(old.length << bits))
    const mask = slots.length - 1
    this.shift -= bits
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue
      let slot = this.homeOf(old[from])
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask
      slots[slot] = old[from]
      slots[slot + 1] = old[from + 1]
    }
  }
}

/** A map whose keys compare by structure. It iterates in the order of insertion. */
export class KeyMap<K, V> implements Iterable<[K, V]> {
  private readonly index = new KeyIndex<K>()
  private readonly stored: V[] = []

  get size(): number {
    return this.stored.length
  }

  has(key: K): boolean {
    return this.index.indexOf(key) >= 0
  }

  get(key: K): V | undefined {
    const at = this.index.indexOf(key)
    return at < 0 ? undefined : this.stored[at]
  }

  set(key: K, value: V): this {
    this.stored[this.index.add(key)] = value
    return this
  }

  *[Symbol.iterator](): IterableIterator<[K, V]> {
    for (let at = 0; at < this.stored.length; at++) yield [this.index.keys.at(at), this.stored[at]]
  }
}
