import { InputError } from '../../model/errors'
import { message } from '../../model/text/message'
import { bytesOf } from '../closures/contents'
import { readField } from '../closures/private-names'
import { fieldsOf, hiddenTextOf } from './key-parts'

const doubleView = new DataView(new ArrayBuffer(8))
const PRODUCT_SEED = 0xcafebabe | 0
const CANONICAL_NAN_HASH = 0x7ff80000

/**
 * The `hashCode` that the key would have in Scala 2.13, so that a record lands in the partition that Spark gives it.
 * Arrays stand for tuples. Objects, maps and sets have no one counterpart there, and hash by their contents.
 */
export function hashOf(key: unknown): number {
  if (typeof key === 'string') return hashString(key)
  if (typeof key === 'number') {
    if ((key | 0) === key) return key | 0
    return Number.isSafeInteger(key) ? hashLong(key) : hashDouble(key)
  }
  if (key === null || key === undefined) return 0
  if (typeof key === 'object') return hashObject(key)
  if (typeof key === 'boolean') return key ? 1231 : 1237
  if (typeof key === 'bigint') return Number(BigInt.asIntN(32, key ^ (key >> 32n)))
  throw new InputError(message('api.badKey', { type: typeof key }))
}

/** Spark's `HashPartitioner`. */
export function hashPartition(key: unknown, numPartitions: number): number {
  // Unless both are plainly integers, the first remainder of -0 makes V8 divide as floats from then on.
  const remainder = ((hashOf(key) | 0) % (numPartitions | 0)) | 0
  return remainder < 0 ? remainder + numPartitions : remainder
}

/** The hash of that part of `text`, as a string of its own. */
export function hashString(text: string, start = 0, end = text.length): number {
  let hash = 0
  for (let i = start; i < end; i++) hash = (Math.imul(hash, 31) + text.charCodeAt(i)) | 0
  return hash
}

function hashLong(value: number): number {
  return value ^ Math.floor(value / 2 ** 32)
}

function hashDouble(value: number): number {
  if (Number.isNaN(value)) return CANONICAL_NAN_HASH
  doubleView.setFloat64(0, value)
  return doubleView.getInt32(0) ^ doubleView.getInt32(4)
}

/** Scala's `##`, which a tuple applies to its elements: a number hashes as the narrowest type that holds it. */
function hashElement(element: unknown): number {
  if (typeof element === 'bigint' && BigInt.asIntN(32, element) === element) return Number(element)
  if (typeof element !== 'number' || Number.isSafeInteger(element)) return hashOf(element)
  if (Number.isInteger(element) && Math.abs(element) < 2 ** 63) return hashLong(element)
  if (Math.fround(element) !== element) return hashDouble(element)
  doubleView.setFloat32(0, element)
  return doubleView.getInt32(0)
}

function hashObject(key: object): number {
  if (Array.isArray(key)) return hashTuple(key)
  if (key instanceof Date) return hashLong(key.getTime())
  if (key instanceof Set || key instanceof Map) return hashUnordered(key)
  if (ArrayBuffer.isView(key) || key instanceof ArrayBuffer) return hashTuple(bytesOf(key))
  let sum = hashString(hiddenTextOf(key))
  for (const field of fieldsOf(key)) {
    sum = (sum + scramble(mix(hashString(String(field)), hashOf(readField(key, field))), 2)) | 0
  }
  return sum
}

function hashUnordered(members: Iterable<unknown>): number {
  let sum = 0
  for (const member of members) sum = (sum + scramble(hashOf(member), 1)) | 0
  return sum
}

const tupleSeeds: number[] = []
const LARGEST_TUPLE = 22

function hashTuple(elements: ArrayLike<unknown>): number {
  const arity = Math.min(elements.length, LARGEST_TUPLE)
  let hash = (tupleSeeds[arity] ??= mix(PRODUCT_SEED, hashString(`Tuple${arity}`)))
  for (let i = 0; i < elements.length; i++) hash = mix(hash, hashElement(elements[i]))
  return scramble(hash, elements.length)
}

/** One round of MurmurHash3. */
function mix(hash: number, data: number): number {
  const scrambled = Math.imul(rotateLeft(Math.imul(data, 0xcc9e2d51), 15), 0x1b873593)
  return (Math.imul(rotateLeft(hash ^ scrambled, 13), 5) + 0xe6546b64) | 0
}

/** The last step of MurmurHash3: every bit of the input changes about half of the output. */
export function scramble(hash: number, salt: number): number {
  let bits = hash ^ salt
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b)
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35)
  return bits ^ (bits >>> 16)
}

function rotateLeft(bits: number, distance: number): number {
  return (bits << distance) | (bits >>> (32 - distance))
}
