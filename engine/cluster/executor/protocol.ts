// An executor has one connection to the driver for itself, and one for each core.
import { message, type Text } from '../../model/text/message'
import type { CompiledProgram } from '../../runtime/compiler/compiled'
import type { CorePace, MapOutput } from '../scheduler/protocol'
import type { StageCode, TaskResult, TaskSpec } from '../../runtime/task/spec'
import type { Request } from '../../platform/wire/blocking-calls'
import type { Stream } from '../../platform/wire/console'
import type { Block, BlockChange, BlockId } from './block-store'

/** What an executor can start with, before it knows its run. */
export interface ExecutorShape {
  cores: number
  heapBytes: number
}

export const OUT_OF_MEMORY_REASON = message('common.loss.outOfMemory')

export interface ExecutorConfig {
  executorId: string
  /** The run's scratch folder, in which each executor has its own. */
  scratch: string
  storageBytes: number
  /** For each core. */
  executionBytes: number
  maxResultBytes: number
  slowMotionMs: number
}

export interface Invitation extends ExecutorConfig {
  address: string
  /** The first bytes on each connection, so that nobody else's is read. */
  token: string
  heartbeatMs: number
}

export interface FromHost {
  hostPid: number
  shape: ExecutorShape
  invitation?: Invitation
}

/** `core` is absent on the executor's own connection. */
export interface Hello {
  executorId: string
  pid: number
  core?: number
}

/** What an executor asks of the driver, and waits for. */
export interface DriverService {
  mapOutputs(shuffleId: number): readonly (MapOutput | undefined)[]
  /** `here`, a file that another executor's copy can be read from, or nothing. */
  locateBlock(id: BlockId): 'here' | Promise<Block | undefined> | undefined
  blocksChanged(changes: BlockChange[], taskId: number): void
  broadcastBytes(id: number): Uint8Array | undefined
  reachFault(taskId: number, faultId: number): void
}

export type FromExecutor =
  | { type: 'heartbeat'; rssBytes: number; cpuMs: number }
  | { type: 'dying'; reason: Text }
  | { type: 'recalled'; taskId: number }
  | { type: 'call'; callId: number; request: Request<DriverService> }
  | { type: 'exported'; exportId: number; block: Block | undefined }

export type ToExecutor =
  | { type: 'answer'; callId: number; answer: unknown }
  | { type: 'kill-task' | 'recall'; core: number; taskId: number }
  | { type: 'remove-block'; id: BlockId }
  | { type: 'remove-rdd'; rddId: number }
  | { type: 'remove-broadcast'; id: number }
  | { type: 'export-block'; exportId: number; id: BlockId }

export type FromCore =
  ({ type: 'result'; result: TaskResult } & CorePace) | { type: 'output'; stream: Stream; text: string }

/** A task that was sent ahead, or why it could not be: it then fails when its turn comes. */
export type Follower = TaskSpec | { taskId: number; failure: Text }

export type ToCore =
  | { type: 'program'; program: CompiledProgram }
  /** `code` is left out once the core has that stage attempt's. */
  | { type: 'task'; spec: TaskSpec; epoch: number; code?: StageCode }
  | { type: 'followers'; after: number; followers: Follower[]; epoch: number }
  | { type: 'release-stage'; stageId: number }
  | { type: 'remove-broadcast'; id: number }
