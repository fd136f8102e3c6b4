import { keysEqual } from './equality'
import { detached } from './retention'
import { sizeOf } from './size'

const PAGE_BITS = 10
const PAGE_KEYS = 1 << PAGE_BITS
const PLACE_MASK = PAGE_KEYS - 1
/** A short list is no burden, and its keys compare fastest as they are. */
const LOOSE_PAGES = 16
const LONGEST_PACKED_KEY = 200

/** A page of text keys as one string. Key `n` lies between `bounds[n]` and `bounds[n + 1]`. */
class PackedPage {
  readonly text: string
  readonly bounds = new Int32Array(PAGE_KEYS + 1)

  constructor(keys: string[]) {
    this.text = keys.join('')
    for (let place = 0; place < PAGE_KEYS; place++) this.bounds[place + 1] = this.bounds[place] + keys[place].length
  }
}

const isShortText = (key: unknown): key is string => typeof key === 'string' && key.length <= LONGEST_PACKED_KEY

/**
 * Keys by position. Short strings are packed a page at a time, because millions of them as objects of their own take
 * three times the memory, and the garbage collector copies and traces each one.
 */
export class KeyList<K> {
  length = 0
  /** Roughly what the keys hold of the heap. */
  bytes = 0
  private open: K[] = []
  private openBytes = 0
  private isAllShortText = true
  private readonly pages: (K[] | PackedPage)[] = [this.open]

  push(key: K): void {
    const bytes = sizeOf(key)
    this.bytes += bytes
    this.openBytes += bytes
    this.length++
    this.isAllShortText &&= isShortText(key)
    if (this.open.push(detached(key)) === PAGE_KEYS) this.turnPage()
  }

  at(position: number): K {
    const page = this.pages[position >> PAGE_BITS]
    const place = position & PLACE_MASK
    return Array.isArray(page) ? page[place] : (page.text.slice(page.bounds[place], page.bounds[place + 1]) as K)
  }

  holdsAt(position: number, key: K): boolean {
    const page = this.pages[position >> PAGE_BITS]
    const place = position & PLACE_MASK
    if (Array.isArray(page)) return keysEqual(page[place], key)
    const { text, bounds } = page
    const start = bounds[place]
    if (typeof key !== 'string' || key.length !== bounds[place + 1] - start) return false
    for (let i = 0; i < key.length; i++) if (key.charCodeAt(i) !== text.charCodeAt(start + i)) return false
    return true
  }

  /** As `at`, for reading each key once and in order. It lets go of what has been read. */
  take(position: number): K {
    const key = this.at(position)
    if ((position & PLACE_MASK) === PLACE_MASK) this.pages[position >> PAGE_BITS] = []
    return key
  }

  /** See `KeyIndex.prefetch`. */
  prefetch(position: number): number {
    const page = this.pages[position >> PAGE_BITS]
    const place = position & PLACE_MASK
    return Array.isArray(page) ? 0 : page.text.charCodeAt(page.bounds[place])
  }

  private turnPage(): void {
    const { open, pages } = this
    if (pages.length > LOOSE_PAGES && this.isAllShortText) {
      const packed = (pages[pages.length - 1] = new PackedPage(open as string[]))
      this.bytes += sizeOf(packed.text) + packed.bounds.byteLength - this.openBytes
    }
    pages.push((this.open = []))
    this.openBytes = 0
    this.isAllShortText = true
  }
}
