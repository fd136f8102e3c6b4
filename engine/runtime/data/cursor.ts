import type { PackedText } from '../closures/packed-text'

export const END = Symbol('end of records')
export type End = typeof END

/** Records pulled one at a time. Unlike an iterator, it allocates nothing per record. */
export interface Cursor<T = unknown> {
  /** Returns `END` after the last record, and on every call after that. */
  next(): T | End
  /** True when it is known, without doing any work, that no record is left. */
  isSpent?(): boolean
  /** Several pairs at once, if the next ones lie packed. A cursor that must see each record leaves it out. */
  nextPacked?(): PackedPairs | undefined
}

/** Pairs with text keys, of which no key and no pair has been made yet. Those before `from` have been taken. */
export interface PackedPairs {
  keys: PackedText
  values: unknown[]
  from: number
}

export type Pair<K = unknown, V = unknown> = [K, V]

export function arrayCursor<T>(records: ArrayLike<T>): Cursor<T> {
  let index = 0
  return {
    next: () => (index < records.length ? records[index++] : END),
    isSpent: () => index >= records.length,
  }
}

export function iterableCursor<T>(records: Iterable<T>): Cursor<T> {
  if (Array.isArray(records)) return arrayCursor(records as T[])
  const iterator = records[Symbol.iterator]()
  return {
    next() {
      const step = iterator.next()
      return step.done ? END : step.value
    },
  }
}

/** The records of one cursor after another, each opened only when it is reached. */
export function flatten<S, T>(sources: Cursor<S>, open: (source: S) => Cursor<T>): Cursor<T> {
  let current: Cursor<T> = arrayCursor([])
  return {
    next() {
      for (;;) {
        const record = current.next()
        if (record !== END) return record
        const source = sources.next()
        if (source === END) return END
        current = open(source)
      }
    },
    nextPacked: () => current.nextPacked?.(),
    isSpent: () => Boolean(current.isSpent?.() && sources.isSpent?.()),
  }
}

export function drain<T>(cursor: Cursor<T>): T[] {
  const records: T[] = []
  for (let record = cursor.next(); record !== END; record = cursor.next()) records.push(record)
  return records
}
