import { PackedText } from '../closures/packed-text'
import { keysEqual } from './equality'
import { detached } from './retention'
import { sizeOf } from './size'

const PAGE_BITS = 10
const PAGE_KEYS = 1 << PAGE_BITS
const PLACE_MASK = PAGE_KEYS - 1
/** A short list is no burden, and its keys compare fastest as they are. */
const LOOSE_PAGES = 16
const LONGEST_PACKED_KEY = 200

const isShortText = (key: unknown): key is string => typeof key === 'string' && key.length <= LONGEST_PACKED_KEY

/** Keys by position. Short strings are packed a page at a time. */
export class KeyList<K> {
  length = 0
  /** Roughly what the keys hold of the heap. */
  bytes = 0
  private open: K[] = []
  private openBytes = 0
  private isAllShortText = true
  private readonly pages: (K[] | PackedText)[] = [this.open]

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
    return Array.isArray(page) ? page[place] : (page.at(place) as K)
  }

  holdsAt(position: number, key: K): boolean {
    const page = this.pages[position >> PAGE_BITS]
    const place = position & PLACE_MASK
    if (Array.isArray(page)) return keysEqual(page[place], key)
    return typeof key === 'string' && page.holds(place, key, 0, key.length)
  }

  /** As `holdsAt`, for string `n` of `packed`. */
  holdsPacked(position: number, packed: PackedText, n: number): boolean {
    const page = this.pages[position >> PAGE_BITS]
    const place = position & PLACE_MASK
    if (!Array.isArray(page)) return packed.holds(n, page.text, page.bounds[place], page.bounds[place + 1])
    const key = page[place]
    return typeof key === 'string' && packed.holds(n, key, 0, key.length)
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
      const lengths = (open as string[]).map(({ length }) => length)
      const packed = (pages[pages.length - 1] = new PackedText(open.join(''), lengths))
      this.bytes += sizeOf(packed.text) + packed.bounds.byteLength - this.openBytes
    }
    pages.push((this.open = []))
    this.openBytes = 0
    this.isAllShortText = true
  }
}
