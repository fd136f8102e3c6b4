import { isBareArray } from './contents'
import { Format, pack, type Realm } from './graph'
import { constructorOf, originOf } from './origin'
import { type Field, privateNamesOf, readField } from './private-names'
import { type TextLayout, writeText } from './text-column'

/** How to read one column of values. Its bytes, if it has any, are the next blobs. */
export type Layout =
  | { type: 'int' | 'float' | 'bigint' | 'json' }
  | TextLayout
  | { type: 'tuple'; columns: Layout[] }
  | { type: 'list'; items: Layout }
  | { type: 'object'; keys: string[]; columns: Layout[] }
  /** Its blob is a graph of the prototype and the keys. */
  | { type: 'instance'; columns: Layout[] }

type EncodeGraph = (values: unknown[]) => Uint8Array

const MAX_DEPTH = 6
const MAX_TUPLE = 8

/** Encodes records that all have one plain shape, column by column. Other batches give `undefined`. */
export function encodeColumns(
  records: readonly unknown[],
  encodeGraph: EncodeGraph,
  realm: Realm,
): Uint8Array | undefined {
  const writer = new ColumnWriter(encodeGraph, realm)
  const layout = writer.column(records, 0)
  return layout && pack(Format.Columns, [records.length, layout], writer.blobs)
}

class ColumnWriter {
  readonly blobs: Uint8Array[] = []
  /** Objects inside records. One that is met twice needs the graph to stay shared. */
  private readonly nested = new Set<unknown>()
  private readonly addsProperties: boolean

  constructor(
    private readonly encodeGraph: EncodeGraph,
    private readonly realm: Realm,
  ) {
    this.addsProperties = realm.program.addsProperties
  }

  column(values: readonly unknown[], depth: number): Layout | undefined {
    const first = values[0]
    if (typeof first === 'number') return this.numbers(values) ?? this.json(values)
    if (typeof first === 'string') return writeText(values, this.blobs) ?? this.json(values)
    if (typeof first === 'bigint') return this.bigints(values)
    if (typeof first !== 'object' || first === null) return this.json(values)
    if (depth > MAX_DEPTH || (depth > 0 && !this.allNew(values)) || !this.allOrdinary(values)) return undefined
    return Array.isArray(first) ? this.arrays(values, depth) : this.objects(values, depth)
  }

  private add(view: Int32Array | Float64Array | BigInt64Array): void {
    this.blobs.push(new Uint8Array(view.buffer))
  }

  private allNew(values: readonly unknown[]): boolean {
    const expected = this.nested.size + values.length
    for (const value of values) this.nested.add(value)
    return this.nested.size === expected
  }

  /** A constant keeps its identity, and a frozen object stays frozen, only in a graph. */
  private allOrdinary(values: readonly unknown[]): boolean {
    const { constants, program } = this.realm
    if (program.setsAttributes && !values.every(Object.isExtensible)) return false
    return constants.isEmpty || !values.some((value) => constants.has(value as object))
  }

  private numbers(values: readonly unknown[]): Layout | undefined {
    let integers = true
    for (let i = 0; i < values.length; i++) {
      const value = values[i]
      if (typeof value !== 'number') return undefined
      if ((value | 0) !== value || (value === 0 && 1 / value < 0)) integers = false
    }
    // A typed array's constructor takes its slow path for an array that has held other values.
    const column = integers ? new Int32Array(values.length) : new Float64Array(values.length)
    for (let i = 0; i < values.length; i++) column[i] = values[i] as number
    this.add(column)
    return { type: integers ? 'int' : 'float' }
  }

  private bigints(values: readonly unknown[]): Layout | undefined {
    if (!values.every((value) => typeof value === 'bigint' && BigInt.asIntN(64, value) === value)) return undefined
    this.add(new BigInt64Array(values as bigint[]))
    return { type: 'bigint' }
  }

  private json(values: readonly unknown[]): Layout | undefined {
    for (const value of values) {
      const exact = typeof value === 'number' ? Number.isFinite(value) && !Object.is(value, -0) : value === null
      if (!exact && typeof value !== 'string' && typeof value !== 'boolean') return undefined
    }
    this.blobs.push(Buffer.from(JSON.stringify(values)))
    return { type: 'json' }
  }

  private arrays(values: readonly unknown[], depth: number): Layout | undefined {
    const rows = values as unknown[][]
    const width = rows[0].length
    let sameWidth = width <= MAX_TUPLE
    for (let i = 0; i < rows.length; i++) {
      const row = rows[i]
      if (!isBareArray(row, this.addsProperties)) return undefined
      if (row.length !== width) sameWidth = false
    }
    if (!isBareArray(rows[0], true)) return undefined
    if (sameWidth) {
      const columns = this.columns(rows, [...rows[0].keys()], depth)
      return columns && { type: 'tuple', columns }
    }
    const items: unknown[] = []
    for (const row of rows) {
      for (let i = 0; i < row.length; i++) {
        if (row[i] === undefined) return undefined
        items.push(row[i])
      }
    }
    this.add(Int32Array.from(rows, (row) => row.length))
    const layout = this.column(items, depth + 1)
    return layout && { type: 'list', items: layout }
  }

  private objects(values: readonly unknown[], depth: number): Layout | undefined {
    const first = values[0] as object
    const prototype = Object.getPrototypeOf(first) as object | null
    // Asked first, because a typed array would list a key for each of its elements.
    if (!prototype || !isProgramClass(prototype)) return undefined
    const [names, symbols] = [Object.getOwnPropertyNames(first), Object.getOwnPropertySymbols(first)]
    const [own, privates] = [[...names, ...symbols], privateNamesOf(first)]
    const keys: Field[] = [...own, ...privates]
    const hasPlainFields = (value: object): boolean => own.every((key) => isPlainField(value, key))
    if (!hasPlainFields(first)) return undefined
    const { setsAttributes } = this.realm.program
    for (const value of values) {
      if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== prototype) return undefined
      if (!same(Object.keys(value), names) || !same(Object.getOwnPropertySymbols(value), symbols)) return undefined
      if (this.addsProperties && Object.getOwnPropertyNames(value).length !== names.length) return undefined
      if (setsAttributes && !hasPlainFields(value)) return undefined
      if (prototype !== Object.prototype && !same(privateNamesOf(value), privates)) return undefined
    }
    const plain = prototype === Object.prototype && symbols.length === 0
    if (!plain) this.blobs.push(this.encodeGraph([prototype, ...keys]))
    const columns = this.columns(values, keys, depth)
    return columns && (plain ? { type: 'object', keys: names, columns } : { type: 'instance', columns })
  }

  private columns(rows: readonly unknown[], keys: Field[], depth: number): Layout[] | undefined {
    const layouts: Layout[] = []
    for (const key of keys) {
      const values =
        typeof key === 'number' ? elements(rows as unknown[][], key) : rows.map((row) => readField(row as object, key))
      const layout = this.column(values, depth + 1)
      if (!layout) return undefined
      layouts.push(layout)
    }
    return layouts
  }
}

function elements(rows: unknown[][], index: number): unknown[] {
  const values = new Array<unknown>(rows.length)
  for (let i = 0; i < rows.length; i++) values[i] = rows[i][index]
  return values
}

/** Whether an object with this prototype is no more than its properties. */
function isProgramClass(prototype: object): boolean {
  if (prototype === Object.prototype) return true
  const type = constructorOf(prototype)
  const parent = Object.getPrototypeOf(prototype) as object | null
  return !!type && !!parent && originOf(type) !== undefined && !('notSerializable' in type) && isProgramClass(parent)
}

/** Whether an assignment would make the same property. */
function isPlainField(holder: object, key: PropertyKey): boolean {
  const field = Object.getOwnPropertyDescriptor(holder, key)!
  return !!(field.enumerable && field.writable && field.configurable) && !(key in Object.getPrototypeOf(holder))
}

function same(left: Field[], right: Field[]): boolean {
  return left.length === right.length && left.every((key, index) => key === right[index])
}
