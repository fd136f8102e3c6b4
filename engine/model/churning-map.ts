const WRITES_PER_RENEWAL = 256

/**
 * A map whose entries come and go by the million. Each table that a `Map` outgrows links to the next and keeps its
 * entries, so once one is old, V8 keeps them all until a full collection. This starts afresh now and then.
 */
export class ChurningMap<Key, Value> {
  private entries = new Map<Key, Value>()
  private writes = 0

  get size(): number {
    return this.entries.size
  }

  get(key: Key): Value | undefined {
    return this.entries.get(key)
  }

  has(key: Key): boolean {
    return this.entries.has(key)
  }

  set(key: Key, value: Value): void {
    if (++this.writes > WRITES_PER_RENEWAL + this.size) [this.entries, this.writes] = [new Map(this.entries), 0]
    this.entries.set(key, value)
  }

  delete(key: Key): void {
    this.entries.delete(key)
  }

  /** Set nothing while reading them. */
  values(): IterableIterator<Value> {
    return this.entries.values()
  }
}
