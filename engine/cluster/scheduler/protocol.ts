// The scheduler's whole surface: `scheduler.handle(stimulus, time)` returns instructions, to carry out in order.
import type { RunEvent, TaskEndReason, TaskInfo } from '../../model/events'
import type { ArmedFault } from '../../model/faults/fault'
import type { Steering } from '../../model/faults/steering'
import type { Text } from '../../model/text/message'
import type { JobSpec } from '../../runtime/lineage/job'
import type { TaskIdentity } from '../../runtime/task/context'
import type { TaskOutcome } from '../../runtime/task/outcome'

export interface SchedulerConfig {
  /** One executor, `driver`, with one core; it is never lost and never speculates. */
  local: boolean
  executors: number
  cores: number
  maxTaskFailures: number
  maxConsecutiveStageAttempts: number
  maxStageAttempts: number
  resubmitDelayMs: number
  shuffleService: boolean
  heartbeatTimeoutMs: number
  localityWaitMs: number
  cacheVisibilityTracking: boolean
  /** The simulation lowers `LISTED_SHUFFLE_DEPTH`, so that its short lineages pass it. */
  listedShuffleDepth?: number
  /** It lowers `FOLLOWERS` too, so that its small stages send tasks ahead. */
  followers?: { fewest: number; most: number }
  speculation: {
    enabled: boolean
    quantile: number
    multiplier: number
    minTaskRuntimeMs: number
    /** Lets a stage of one task speculate. */
    durationThresholdMs: number | null
  }
}

/** Makes a replay follow a recorded run. */
export interface Precedent {
  stageId(jobId: number, shuffleId: number | undefined): number | undefined
  /** Where Spark ran each partition of a stage's last RDD. It kept to no order of ours, so neither does the replay. */
  seats?: ReadonlyMap<number, readonly number[]>
}

/** What a core says of itself with each result. */
export interface CorePace {
  /** The attempt took less time than an answer from the driver is worth waiting for. */
  brief: boolean
  /** It starts the task that was sent ahead to follow this one, if any was. Otherwise it drops them all. */
  goesOn: boolean
}

export type Stimulus =
  /** Answered with a `start-executor` for each executor. No task runs until all have registered. */
  | { type: 'start' }
  | { type: 'executor-registered'; executorId: string; pid?: number; maxMemory?: number }
  /** Ignored for an executor that the scheduler has already given up. */
  | { type: 'executor-lost'; executorId: string; reason: Text }
  | { type: 'heartbeat'; executorId: string }
  | { type: 'job-submitted'; job: JobSpec }
  /** `reason` is the job's whole error. Give `stageId` when a `prepare-stage` failed: other jobs may share the stage. */
  | { type: 'job-aborted'; jobId: number; reason: Text; stageId?: number }
  /** Ignored for an attempt that has already ended. */
  | ({ type: 'task-ended'; taskId: number; outcome: TaskOutcome } & Partial<CorePace>)
  /** The attempt still runs, and its core has dropped the tasks that were sent ahead. */
  | { type: 'recalled'; taskId: number }
  | { type: 'fault-reached'; taskId: number; faultId: number }
  /** `taskId` is the attempt that made the block; both sizes are 0 when the executor dropped it or had no room. */
  | {
      type: 'block-updated'
      executorId: string
      rddId: number
      partition: number
      memoryBytes: number
      diskBytes: number
      change: 'stored' | 'spilled' | 'evicted' | 'too-large'
      taskId?: number
    }
  | { type: 'rdd-unpersisted'; rddId: number }
  /** The Kill button. */
  | { type: 'kill-requested'; executorId: string }
  | { type: 'steered'; steering: Steering }
  /** Sent about every 50 ms. `stalled`: the driver itself was busy, so silence proves nothing. */
  | { type: 'tick'; stalled?: boolean }
  /** The program is over: ends what still runs and reports the faults that never fired. */
  | { type: 'stop' }

export interface TaskSettled {
  type: 'task-settled'
  task: TaskInfo
  reason: TaskEndReason
  /** Whether the driver merges the attempt's accumulator updates. */
  merge: boolean
  /** The id of the job that takes this attempt's result for its partition. */
  resultFor?: number
}

export type Instruction =
  | { type: 'start-executor'; executorId: string }
  /** The scheduler has given this executor up: kill it if it still lives, and ignore it from now on. */
  | { type: 'remove-executor'; executorId: string }
  /** Its map outputs are forgotten, so its shuffle files must go too. */
  | { type: 'drop-shuffle-files'; executorId: string }
  /** Its tasks are launched from the next `tick` on, unless `job-aborted` comes first. A result stage has no `shuffleId`. */
  | { type: 'prepare-stage'; jobId: number; stageId: number; stageAttempt: number; rddId: number; shuffleId?: number }
  /** No task of this stage will run again, unless a new `prepare-stage` comes. */
  | { type: 'release-stage'; stageId: number }
  /** `core` is free on the task's executor until the attempt has ended. One that was `sentAhead` has begun by itself. */
  | { type: 'launch-task'; task: TaskInfo; core: number; faults: ArmedFault[]; sentAhead: boolean }
  /** For the core to run in turn, if it goes on from attempt `after`. */
  | { type: 'send-ahead'; executorId: string; core: number; after: number; tasks: TaskIdentity[] }
  /** Answered with `recalled`, unless the attempt has ended. */
  | { type: 'recall'; task: TaskInfo; core: number }
  /** Answered with `task-ended`, with whatever outcome came first. */
  | { type: 'kill-task'; task: TaskInfo; core: number }
  /** Stands for the `TaskEnd` event, which the driver emits after merging. */
  | TaskSettled
  | { type: 'remove-block'; executorId: string; rddId: number; partition: number }
  | { type: 'job-ended'; jobId: number; error?: Text }
  | { type: 'emit'; event: RunEvent }

export type InstructionOf<Type extends Instruction['type']> = Extract<Instruction, { type: Type }>

/** Where one map task's output is. */
export interface MapOutput {
  executorId: string
  taskId: number
}

export interface SchedulerQueries {
  /** By map partition; undefined where the output is missing. */
  mapOutputs(shuffleId: number): readonly (MapOutput | undefined)[]
  /** Goes up whenever a map output is forgotten or replaced or a shuffle is complete, so that executors can keep `mapOutputs` until then. */
  readonly epoch: number
  /** The executors whose copy of a block may be read: none while visibility tracking hides it. */
  blockLocations(rddId: number, partition: number): string[]
}
