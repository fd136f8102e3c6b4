import type { PackedText } from '../closures/packed-text'
import { decodePacked } from '../closures/text-column'
import { sizeOf } from './size'
import type { RecordCodec } from './workspace'

/** Heap bytes, by `sizeOf`. */
export const BLOCK_BYTES = 128 * 1024
const LENGTH_BYTES = 4

/** The pairs that wait to be written for one partition. */
export class HeldPairs {
  bytes = 0
  readonly values: unknown[] = []
  private readonly keys: unknown[] = []

  /** Returns the bytes that it adds. */
  add(key: unknown, value: unknown): number {
    const bytes = sizeOf(key) + sizeOf(value)
    this.keys.push(key)
    this.values.push(value)
    this.bytes += bytes
    return bytes
  }

  /** Keys and values are encoded apart, because a batch of one kind encodes fastest. */
  encode(codec: RecordCodec): Uint8Array {
    const keys = codec.encodeRecords(this.keys)
    const length = Buffer.allocUnsafe(LENGTH_BYTES)
    length.writeUInt32LE(keys.length)
    return Buffer.concat([length, keys, codec.encodeRecords(this.values)])
  }
}

export function decodeBlock(bytes: Buffer, codec: RecordCodec): [keys: unknown[] | PackedText, values: unknown[]] {
  const valuesStart = LENGTH_BYTES + bytes.readUInt32LE()
  const keys = bytes.subarray(LENGTH_BYTES, valuesStart)
  return [decodePacked(keys) ?? codec.decodeRecords(keys), codec.decodeRecords(bytes.subarray(valuesStart))]
}
