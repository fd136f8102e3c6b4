// A column of strings is their lengths, and then their text.
import { Format, unpack } from './graph'
import { PackedText } from './packed-text'

export interface TextLayout {
  type: 'text'
  encoding: 'latin1' | 'utf16le'
}

export function writeText(values: readonly unknown[], blobs: Uint8Array[]): TextLayout | undefined {
  const lengths = new Int32Array(values.length)
  for (let i = 0; i < values.length; i++) {
    const value = values[i]
    if (typeof value !== 'string') return undefined
    lengths[i] = value.length
  }
  const text = values.join('')
  // Unlike UTF-8, both of these keep a lone surrogate and every string's length.
  const encoding = /[\u0100-\uffff]/.test(text) ? 'utf16le' : 'latin1'
  blobs.push(new Uint8Array(lengths.buffer), Buffer.from(text, encoding))
  return { type: 'text', encoding }
}

export function readText({ encoding }: TextLayout, lengths: Buffer, text: Buffer): PackedText {
  // A copy, as the input need not be aligned.
  return new PackedText(text.toString(encoding), new Int32Array(new Uint8Array(lengths).buffer))
}

/** Undefined unless the records are all strings. */
export function decodePacked(bytes: Uint8Array): PackedText | undefined {
  if (bytes[0] !== Format.Columns) return undefined
  const { header, blobs } = unpack<[number, TextLayout | { type: 'other' }]>(bytes)
  return header[1].type === 'text' ? readText(header[1], blobs[0], blobs[1]) : undefined
}
