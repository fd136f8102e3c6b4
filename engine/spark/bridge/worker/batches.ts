// Records pass through Spark's shuffle and cache in batches, which only Node opens.
import { arrayCursor, END, flatten, type Cursor, type Pair } from '../../../runtime/data/cursor'
import { encodeBatches, writeBatchFile } from '../../../runtime/data/record-files'
import { BLOCK_BYTES, decodeBlock, HeldPairs } from '../../../runtime/data/shuffle-block'
import { METRIC } from '../../../model/events/metrics'
import type { AttemptContext, BlockRequest, TaskEnvironment } from '../../../runtime/task/environment'
import type { Evaluation } from '../../../runtime/task/report'
import { pack, unpack } from '../protocol'
import type { Executor } from './executor'

/** It stays one answer ahead, so that it knows when it is spent. */
function batchesOf(executor: Executor, handle: Buffer): Cursor<Buffer> {
  let waiting = executor.call('next', handle).reverse()
  return {
    next() {
      const batch = waiting.pop()
      if (batch && waiting.length === 0) waiting = executor.call('next', handle).reverse()
      return batch ?? END
    },
    isSpent: () => waiting.length === 0,
  }
}

export function readShuffle(
  executor: Executor,
  shuffleId: number,
  partition: number,
  attempt: AttemptContext,
): Cursor<Pair> {
  const [handle] = executor.call('shuffle', shuffleId, partition)
  return flatten(batchesOf(executor, handle), (batch) => {
    const [keys, values] = decodeBlock(batch, attempt.codec)
    attempt.metrics[METRIC['shuffle.read.recordsRead']] += keys.length
    return arrayCursor(values.map((value, index): Pair => [keys.at(index), value]))
  })
}

export function writeShuffle(
  executor: Executor,
  pairs: Cursor<Pair>,
  partitionOf: (key: unknown) => number,
  { codec, metrics, memoryBudget }: AttemptContext,
): void {
  const held = new Map<number, HeldPairs>()
  let totalBytes = 0
  const emit = (batch: HeldPairs, partition: number): void => {
    executor.emit(partition, batch.encode(codec))
    metrics[METRIC['shuffle.write.recordsWritten']] += batch.values.length
    totalBytes -= batch.bytes
    held.delete(partition)
  }
  for (let pair = pairs.next(); pair !== END; pair = pairs.next()) {
    const partition = partitionOf(pair[0])
    let batch = held.get(partition)
    if (!batch) held.set(partition, (batch = new HeldPairs()))
    totalBytes += batch.add(pair[0], pair[1])
    if (batch.bytes > BLOCK_BYTES) emit(batch, partition)
    else if (totalBytes > memoryBudget) held.forEach(emit)
  }
  held.forEach(emit)
}

/** A block starts with the evaluations that made it. They are known only at its end, so it is handed over as a file. */
export function readOrCompute(
  executor: Executor,
  request: BlockRequest,
  attempt: AttemptContext,
): ReturnType<TaskEnvironment['cached']> {
  const { codec, metrics } = attempt
  let computed = false
  const compute = (): [string, Uint8Array] => {
    computed = true
    const path = attempt.spillPath()
    writeBatchFile(path, encodeBatches(request.compute(), codec))
    return [path, pack(request.evaluations())]
  }
  const [madeBy, handle] = executor.callWith(compute, 'block', request.rddId, request.partition)
  const records = flatten(batchesOf(executor, handle), (batch) => {
    const decoded = codec.decodeRecords(batch)
    if (!computed) {
      metrics[METRIC['input.bytesRead']] += batch.length
      metrics[METRIC['input.recordsRead']] += decoded.length
    }
    return arrayCursor(decoded)
  })
  return computed ? { records } : { records, madeBy: unpack<Evaluation[]>(madeBy) }
}
