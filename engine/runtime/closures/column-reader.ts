import type { Layout } from './column-writer'
import { unpack } from './graph'
import type { Field } from './private-names'
import { readText } from './text-column'

type DecodeGraph = (bytes: Uint8Array) => unknown[]

export function decodeColumns(bytes: Uint8Array, decodeGraph: DecodeGraph): unknown[] {
  const { header, blobs } = unpack<[number, Layout]>(bytes)
  return readColumn(header[1], header[0], blobs.reverse(), decodeGraph)
}

/** `blobs` are in reverse order. */
function readColumn(layout: Layout, count: number, blobs: Buffer[], decodeGraph: DecodeGraph): unknown[] {
  // A copy, as the input need not be aligned.
  const nextBuffer = (): ArrayBuffer => new Uint8Array(blobs.pop()!).buffer
  if (layout.type === 'json') return JSON.parse(blobs.pop()!.toString()) as unknown[]
  if (layout.type === 'text') return readText(layout, blobs.pop()!, blobs.pop()!).unpack()
  const values = new Array<unknown>(count)
  switch (layout.type) {
    case 'int': {
      const numbers = new Int32Array(nextBuffer())
      for (let i = 0; i < count; i++) values[i] = numbers[i]
      break
    }
    case 'float': {
      const numbers = new Float64Array(nextBuffer())
      for (let i = 0; i < count; i++) values[i] = numbers[i]
      break
    }
    case 'bigint':
      return [...new BigInt64Array(nextBuffer())]
    case 'list': {
      const lengths = new Int32Array(nextBuffer())
      const items = readColumn(
        layout.items,
        lengths.reduce((sum, length) => sum + length, 0),
        blobs,
        decodeGraph,
      )
      for (let i = 0, start = 0; i < count; i++) values[i] = items.slice(start, (start += lengths[i]))
      break
    }
    case 'tuple': {
      const columns = layout.columns.map((column) => readColumn(column, count, blobs, decodeGraph))
      const [keys, others] = columns
      if (columns.length === 2) for (let i = 0; i < count; i++) values[i] = [keys[i], others[i]]
      else for (let i = 0; i < count; i++) values[i] = columns.map((column) => column[i])
      break
    }
    case 'instance': {
      const [prototype, ...keys] = decodeGraph(blobs.pop()!) as [object, ...Field[]]
      const columns = layout.columns.map((column) => readColumn(column, count, blobs, decodeGraph))
      for (let i = 0; i < count; i++) {
        const row = Object.create(prototype) as Record<PropertyKey, unknown>
        for (let k = 0; k < keys.length; k++) {
          const key = keys[k]
          if (typeof key === 'object') key.add(row, columns[k][i])
          else row[key] = columns[k][i]
        }
        values[i] = row
      }
      break
    }
    case 'object': {
      const { keys } = layout
      const columns = layout.columns.map((column) => readColumn(column, count, blobs, decodeGraph))
      const template = Object.fromEntries<unknown>(keys.map((key) => [key, null]))
      for (let i = 0; i < count; i++) {
        const row = { ...template }
        for (let k = 0; k < keys.length; k++) row[keys[k]] = columns[k][i]
        values[i] = row
      }
    }
  }
  return values
}
