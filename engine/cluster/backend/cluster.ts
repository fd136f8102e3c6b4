import type { TaskInfo } from '../../model/events'
import type { Text } from '../../model/text/message'
import type { BlockId } from '../executor/block-store'
import type { Follower } from '../executor/protocol'
import type { CorePace, SchedulerQueries, Stimulus } from '../scheduler/protocol'
import type { StageCode, TaskResult, TaskSpec } from '../../runtime/task/spec'

/** Where the lab's tasks run: in executor processes, or in local mode on the driver's own thread. */
export interface Cluster {
  start(executorId: string): void
  remove(executorId: string): void
  launch(task: TaskInfo, core: number, code: StageCode, spec: TaskSpec): void
  /** Only a core that has called its attempts brief is sent any. */
  sendAhead?(executorId: string, core: number, after: number, followers: Follower[]): void
  recall?(task: TaskInfo, core: number): void
  kill(task: TaskInfo, core: number): void
  releaseStage(stageId: number): void
  removeBlock(executorId: string, id: BlockId): void
  removeRdd(rddId: number): void
  removeBroadcast(id: number): void
  close(): void
}

/** The backend, as its cluster sees it. */
export interface ClusterOwner {
  scheduler: SchedulerQueries
  broadcasts: ReadonlyMap<number, { bytes: Uint8Array; value: unknown }>
  attempts: {
    ended(result: TaskResult, pace?: CorePace): void
    /** The core's thread was terminated, with whatever attempt it ran. */
    killedWithCore(executorId: string, core: number): void
  }
  post(stimulus: Stimulus): void
  executorLost(executorId: string, reason: Text): void
}
