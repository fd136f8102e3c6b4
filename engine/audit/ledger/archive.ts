import { deflateRawSync, inflateRawSync } from 'node:zlib'

/** So few that most rows are archived before they reach V8's old generation. */
const BLOCK_ROWS = 256
/** A run of ordinary size never pays for compression. */
export const OPEN_ROWS = 40 * BLOCK_ROWS

export interface RowCodec<Row, Packed> {
  /** Whether it will not change any more, and is small. */
  isSettled(row: Row): boolean
  /** To plain JSON. */
  pack(row: Row): Packed
  unpack(packed: Packed, index: number): Row
}

/**
 * A list that may grow to millions of similar rows, few of which are read again. It compresses them a block at a time.
 * Reading a row opens its block for good, and gives a copy of what was stored. Make rows by a class: V8 would see a
 * literal's first rows live long, and then put all its objects in the old generation.
 */
export class Archive<Row, Packed> {
  length = 0
  /** A string holds compressed bytes, since a small buffer would keep a large one alive. */
  private readonly blocks: (Row[] | string)[] = []
  private readonly keptOpen = new Set<number>()
  private peeked: { block: string; rows: Packed[] } | undefined

  constructor(private readonly codec: RowCodec<Row, Packed>) {}

  at(index: number): Row {
    return this.open(blockOf(index))?.[index % BLOCK_ROWS] as Row
  }

  /** Reads without opening the block. It is quick only for rows that are read in order. */
  peek(index: number): Packed {
    const block = this.blocks[blockOf(index)]
    if (typeof block !== 'string') return this.codec.pack(block[index % BLOCK_ROWS])
    if (this.peeked?.block !== block) this.peeked = { block, rows: inflate(block) }
    return this.peeked.rows[index % BLOCK_ROWS]
  }

  set(index: number, row: Row): void {
    const number = blockOf(index)
    // The block just before may still be settling.
    if (!this.blocks[number] && index >= OPEN_ROWS) this.close(number - 2)
    const rows = this.open(number) ?? (this.blocks[number] = [])
    rows[index % BLOCK_ROWS] = row
    this.length = Math.max(this.length, index + 1)
  }

  /** For a row that its owner holds on to and changes. */
  keepOpen(index: number): void {
    this.keptOpen.add(blockOf(index))
  }

  forEachOpen(visit: (row: Row) => void): void {
    for (const block of this.blocks) if (Array.isArray(block)) block.forEach(visit)
  }

  private open(number: number): Row[] | undefined {
    const block = this.blocks[number]
    if (typeof block !== 'string') return block
    const rows = inflate<Packed>(block).map((packed, at) => this.codec.unpack(packed, number * BLOCK_ROWS + at))
    return (this.blocks[number] = rows)
  }

  private close(number: number): void {
    const rows = this.blocks[number]
    if (!Array.isArray(rows) || this.keptOpen.has(number)) return
    if (rows.filter(this.codec.isSettled).length < BLOCK_ROWS) return
    this.blocks[number] = deflateRawSync(JSON.stringify(rows.map(this.codec.pack)), { level: 1 }).toString('latin1')
  }
}

function blockOf(index: number): number {
  return Math.floor(index / BLOCK_ROWS)
}

function inflate<Packed>(block: string): Packed[] {
  return JSON.parse(inflateRawSync(Buffer.from(block, 'latin1')).toString()) as Packed[]
}
