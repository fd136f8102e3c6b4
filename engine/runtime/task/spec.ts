// What travels between the driver and whatever runs its tasks. All of it survives a structured clone.
import type { StorageLevel } from '../../model/events'
import type { TaskMetrics } from '../../model/events/metrics'
import type { ArmedFault } from '../../model/faults/fault'
import type { Dependency } from '../lineage/graph'
import type { OperatorName } from '../operators'
import type { TaskOutcome } from './outcome'
import type { TaskIdentity } from './context'
import type { SiteId, TaskReport } from './report'

export interface Step {
  site: SiteId
  callSite: string
  operator: OperatorName
  /** The accumulators that its arguments reach. */
  holds: number[]
}

export interface RddStep extends Step {
  rddId: number
  numPartitions: number
  dependencies: Dependency[]
  storage: StorageLevel
}

export interface ShuffleTarget {
  shuffleId: number
  numPartitions: number
}

/** A broadcast's version goes up when it is unpersisted, so that executors fetch it again. */
export interface BroadcastVersion {
  id: number
  version: number
}

/** The code of one stage attempt. It is sent to each core once. */
export interface StageCode {
  /** The stage's last RDD comes first. */
  rdds: RddStep[]
  /** Whether any of them is persisted. */
  usesCache: boolean
  /** What becomes of that RDD's records: an action's part, or the map side of `shuffle`. */
  sink: Step
  shuffle?: ShuffleTarget
  /** Its roots are each RDD's arguments, then the sink's, then the shuffle's `Placement`. */
  closures: Uint8Array
  accumulators: { id: number; name: string | null; bytes: Uint8Array }[]
  broadcasts: BroadcastVersion[]
}

export type SplitKey = `${number}:${number}`

export function splitKey(rddId: number, partition: number): SplitKey {
  return `${rddId}:${partition}`
}

export interface TaskSpec extends TaskIdentity {
  /** The own data of each RDD partition that the task may compute. */
  splits: Map<SplitKey, unknown>
  faults: ArmedFault[]
}

export interface TaskResult {
  taskId: number
  outcome: TaskOutcome
  metrics: TaskMetrics
  report: TaskReport
  /** A result task's records, in batches for `decodeRecords`. */
  batches: Uint8Array[]
}
