import { METRIC } from '../../model/events/metrics'
import { message } from '../../model/text/message'
import type { PackedText } from '../closures/packed-text'
import { errorOf } from '../errors'
import { END, type Cursor, type Pair } from './cursor'
import { FileReader, writeWholeFile, type FileWriter } from './files'
import { BLOCK_BYTES, decodeBlock, HeldPairs } from './shuffle-block'
import { encodeIndex, lastBlockOf, type Link, LINK_BYTES, NO_LINK, readLink, writeLink } from './shuffle-index'
import type { Workspace } from './workspace'

/*
 * A map task's file is a series of blocks, each with pairs for one partition, and then an index. The index links to each
 * partition's last block, and every block follows a link to the one before it. So blocks are written as they fill, with
 * no sort and no second pass.
 */

export function writeShuffleFile(
  path: string,
  pairs: Cursor<Pair>,
  numPartitions: number,
  partitionOf: (key: unknown) => number,
  workspace: Workspace,
): void {
  writeWholeFile(path, (file) => new BlockWriter(file, numPartitions, workspace).writeAll(pairs, partitionOf))
}

class BlockWriter {
  private readonly lastBlocks = new Map<number, Link>()
  /** By partition. Most may stay empty, so it has no room made for them. */
  private readonly held: (HeldPairs | undefined)[] = []
  private readonly opened = new Set<number>()
  private totalBytes = 0

  constructor(
    private readonly file: FileWriter,
    private readonly numPartitions: number,
    private readonly workspace: Workspace,
  ) {}

  writeAll(pairs: Cursor<Pair>, partitionOf: (key: unknown) => number): void {
    for (let pair = pairs.next(); pair !== END; pair = pairs.next()) this.add(partitionOf(pair[0]), pair[0], pair[1])
    this.finish()
  }

  private add(partition: number, key: unknown, value: unknown): void {
    if (!(partition >= 0 && partition < this.numPartitions && Number.isInteger(partition))) {
      throw errorOf(
        RangeError,
        message('api.badPartition', { partition: String(partition), count: String(this.numPartitions) }),
      )
    }
    const held = this.held[partition] ?? this.open(partition)
    this.totalBytes += held.add(key, value)
    if (held.bytes > BLOCK_BYTES) this.writeBlock(partition)
    else if (this.totalBytes > this.workspace.memoryBudget) this.writeAllBlocks()
  }

  private finish(): void {
    this.writeAllBlocks()
    this.timed(() => {
      this.file.write(encodeIndex(this.lastBlocks))
      this.file.flush()
    })
  }

  private open(partition: number): HeldPairs {
    this.opened.add(partition)
    return (this.held[partition] = new HeldPairs())
  }

  private writeAllBlocks(): void {
    for (const partition of this.opened) this.writeBlock(partition)
  }

  private writeBlock(partition: number): void {
    const held = this.held[partition]!
    const { file, lastBlocks } = this
    const { codec, metrics } = this.workspace
    const block = held.encode(codec)
    const linkToPrevious = writeLink(lastBlocks.get(partition) ?? NO_LINK)
    lastBlocks.set(partition, { position: file.position, length: block.length })
    this.timed(() => {
      file.write(linkToPrevious)
      file.write(block)
    })
    metrics[METRIC['shuffle.write.bytesWritten']] += block.length
    metrics[METRIC['shuffle.write.recordsWritten']] += held.values.length
    this.totalBytes -= held.bytes
    this.held[partition] = undefined
    this.opened.delete(partition)
  }

  private timed(write: () => void): void {
    const start = performance.now()
    write()
    this.workspace.metrics[METRIC['shuffle.write.writeTime']] += Math.round((performance.now() - start) * 1e6)
  }
}

/** The partition's blocks, last first. */
function findBlocks(file: FileReader, partition: number): Link[] {
  const blocks: Link[] = []
  for (
    let link = lastBlockOf(file, partition);
    link.length > 0;
    link = readLink(file.read(link.position, LINK_BYTES))
  ) {
    const position = link.position + LINK_BYTES
    if (position >= (blocks.at(-1)?.position ?? file.size))
      throw errorOf(Error, message('api.damagedShuffleFile', { path: file.path }))
    blocks.push({ position, length: link.length })
  }
  return blocks
}

const RECORDS_READ = METRIC['shuffle.read.recordsRead']

/** Opens the file at once, so a missing one throws here. Pairs come in the order in which they were written. */
export function readShuffleFile(path: string, partition: number, local: boolean, workspace: Workspace): Cursor<Pair> {
  const { codec, metrics } = workspace
  const file = new FileReader(path)
  workspace.onEnd(() => file.close())
  const blocks = findBlocks(file, partition)
  const source = local ? 'local' : 'remote'
  if (blocks.length === 0) file.close()
  else metrics[METRIC[`shuffle.read.${source}BlocksFetched`]]++

  let keys: unknown[] | PackedText = []
  let values: unknown[] = []
  let at = 0
  let waited = 0

  function load({ position, length }: Link): void {
    const start = performance.now()
    const bytes = file.read(position, length)
    const reported = Math.round(waited)
    waited += performance.now() - start
    metrics[METRIC['shuffle.read.fetchWaitTime']] += Math.round(waited) - reported
    metrics[METRIC[`shuffle.read.${source}BytesRead`]] += length
    if (blocks.length === 0) file.close()
    ;[keys, values] = decodeBlock(bytes, codec)
    at = 0
  }

  return {
    next() {
      if (at === keys.length) {
        const block = blocks.pop()
        if (!block) return END
        load(block)
      }
      metrics[RECORDS_READ]++
      return [keys.at(at), values[at++]]
    },
    nextPacked() {
      if (Array.isArray(keys) || at === keys.length) return undefined
      const from = at
      at = keys.length
      metrics[RECORDS_READ] += at - from
      return { keys, values, from }
    },
    isSpent: () => at === keys.length && blocks.length === 0,
  }
}
