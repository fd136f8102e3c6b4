import { mkdirSync } from 'node:fs'
import { arrayCursor, flatten } from '../../runtime/data/cursor'
import { readShuffleFile, writeShuffleFile } from '../../runtime/data/shuffle-files'
import { ShuffleSources } from '../../runtime/data/shuffle-sources'
import { message } from '../../model/text/message'
import type { ArmedFault } from '../../model/faults/fault'
import type { MapOutput } from '../scheduler/protocol'
import type { AttemptContext, TaskEnvironment } from '../../runtime/task/environment'
import type { BroadcastVersion } from '../../runtime/task/spec'
import { readOrCompute, type BlockService } from './caching'
import { localFiles } from './files'
import { executorFolder, mapOutputPath, shuffleFolder } from './paths'
import type { ExecutorConfig } from './protocol'

/** What a task needs from the executor, or in local mode the driver, that it runs in. */
export interface TaskHost extends BlockService {
  mapOutputs(shuffleId: number): readonly (MapOutput | undefined)[]
  /** The scheduler's: a complete list of map outputs holds until it changes. */
  epoch(): number
  broadcastValue(broadcast: BroadcastVersion): unknown
  reachFault(taskId: number, fault: ArmedFault): void
  /** False when the attempt was killed before the time was up. */
  sleep(ms: number, taskId: number): boolean
}

/** The lab's side of a task: shuffles go through files in the run's scratch folder. */
export function labEnvironment(config: ExecutorConfig, host: TaskHost): TaskEnvironment {
  const { scratch, executorId, storageBytes } = config
  const folder = executorFolder(scratch, executorId)
  mkdirSync(shuffleFolder(scratch, executorId), { recursive: true })
  const pathOf = (output: MapOutput): string => mapOutputPath(scratch, output.executorId, output.taskId)
  const sources = new ShuffleSources(pathOf)
  let known = { epoch: host.epoch(), outputs: new Map<number, MapOutput[]>() }

  function failFetch(
    attempt: AttemptContext,
    shuffleId: number,
    mapIndex: number,
    output: MapOutput | undefined,
  ): never {
    const block = { shuffle: shuffleId, map: mapIndex }
    return attempt.interrupt({
      kind: 'FetchFailed',
      message: output
        ? message('cluster.fetchFailed', { ...block, executor: output.executorId })
        : message('cluster.missingOutput', block),
      executorId: output?.executorId ?? null,
      shuffleId,
      mapIndex,
    })
  }

  /** Checked once for all of a stage's tasks, which may be as many as the outputs. */
  function completeOutputs(shuffleId: number, attempt: AttemptContext): MapOutput[] {
    if (known.epoch !== host.epoch()) known = { epoch: host.epoch(), outputs: new Map() }
    if (!known.outputs.has(shuffleId)) {
      const outputs = Array.from(host.mapOutputs(shuffleId))
      const missing = outputs.findIndex((output) => !output)
      if (missing >= 0) failFetch(attempt, shuffleId, missing, undefined)
      known.outputs.set(shuffleId, outputs as MapOutput[])
    }
    return known.outputs.get(shuffleId)!
  }

  return {
    files: localFiles,
    spillDirectory: folder,
    memoryBudget: config.executionBytes,
    maxResultBytes: config.maxResultBytes,
    slowMotionMs: config.slowMotionMs,

    readShuffle(shuffleId, partition, attempt) {
      const outputs = completeOutputs(shuffleId, attempt)
      return flatten(arrayCursor(sources.of(shuffleId, outputs, partition)), (output) => {
        try {
          return readShuffleFile(pathOf(output), partition, output.executorId === executorId, attempt)
        } catch (error) {
          if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error
          const mapIndex = outputs.findIndex(({ taskId }) => taskId === output.taskId)
          return failFetch(attempt, shuffleId, mapIndex, output)
        }
      })
    },

    writeShuffle: ({ numPartitions }, pairs, partitionOf, attempt) =>
      writeShuffleFile(mapOutputPath(scratch, executorId, attempt.taskId), pairs, numPartitions, partitionOf, attempt),

    cached: (request, attempt) => readOrCompute(request, attempt, { blocks: host, folder, storageBytes }),
    broadcastValue: (broadcast) => host.broadcastValue(broadcast),
    reachFault: (fault, attempt) => host.reachFault(attempt.taskId, fault),
    failFetch: (shuffleId, attempt) => failFetch(attempt, shuffleId, 0, host.mapOutputs(shuffleId)[0]),

    sleep(ms, attempt) {
      if (!host.sleep(ms, attempt.taskId)) attempt.interrupt({ kind: 'TaskKilled' })
    },
  }
}
