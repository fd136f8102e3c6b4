import { ChurningMap } from '../../model/churning-map'
import { textOf } from '../../model/errors'
import type { TaskEnd, TaskInfo } from '../../model/events'
import type { ArmedFault } from '../../model/faults/fault'
import type { BackendContext, ShippedStage } from '../../runtime/context/backend'
import type { TaskIdentity } from '../../runtime/task/context'
import type { TaskResult, TaskSpec } from '../../runtime/task/spec'
import type { CorePace, InstructionOf, Stimulus, TaskSettled } from '../scheduler/protocol'
import type { Cluster } from './cluster'
import type { JobWaiter } from './job-waiter'

export interface PreparedStage extends ShippedStage {
  /** The job that takes its results. A map stage has none. */
  resultOf: JobWaiter | undefined
}

interface Attempt {
  task: TaskInfo
  core: number
  resultOf: JobWaiter | undefined
  /** Once it has come. */
  result: TaskResult | undefined
}

/** Sends tasks to their cores, and takes each result to the scheduler and then to the audit. */
export class Attempts {
  private readonly unsettled = new ChurningMap<number, Attempt>()

  constructor(
    private readonly context: BackendContext,
    private readonly cluster: Cluster,
    private readonly stages: ReadonlyMap<number, PreparedStage>,
    private readonly post: (stimulus: Stimulus) => void,
  ) {}

  launch({ task, core, faults, sentAhead }: InstructionOf<'launch-task'>): void {
    const { taskId, stageId } = task
    const stage = this.stages.get(stageId)
    this.unsettled.set(taskId, { task, core, resultOf: stage?.resultOf, result: undefined })
    if (sentAhead) return
    try {
      const spec = this.specOf(task, faults)
      this.cluster.launch(task, core, stage!.code, spec)
    } catch (error) {
      const outcome = { kind: 'ExceptionFailure', message: textOf(error), fatal: true } as const
      this.post({ type: 'task-ended', taskId, outcome })
    }
  }

  sendAhead({ executorId, core, after, tasks }: InstructionOf<'send-ahead'>): void {
    const followers = tasks.map((task) => {
      try {
        return this.specOf(task, [])
      } catch (error) {
        return { taskId: task.taskId, failure: textOf(error) }
      }
    })
    this.cluster.sendAhead?.(executorId, core, after, followers)
  }

  ended(result: TaskResult, pace?: CorePace): void {
    const attempt = this.unsettled.get(result.taskId)
    if (!attempt) return
    attempt.result = result
    const outcome = attempt.resultOf?.judge(result) ?? result.outcome
    this.post({ type: 'task-ended', taskId: result.taskId, outcome, brief: pace?.brief, goesOn: pace?.goesOn })
  }

  killedWithCore(executorId: string, index: number): void {
    const all = [...this.unsettled.values()]
    const killed = all.find(({ task, core }) => task.executorId === executorId && core === index)
    if (killed) this.post({ type: 'task-ended', taskId: killed.task.taskId, outcome: { kind: 'TaskKilled' } })
  }

  settle({ task, reason, merge }: TaskSettled, time: number, taker: JobWaiter | undefined): void {
    const { taskId, partition } = task
    const received = this.unsettled.get(taskId)?.result
    this.unsettled.delete(taskId)
    if (received) taker?.keep(partition, received)
    const updates = this.context.auditor.settle(taskId, reason, merge, received?.report)
    const event: TaskEnd = { type: 'TaskEnd', time, taskId, reason, metrics: received?.metrics, updates }
    const read = received?.report.blocksRead ?? []
    // A cartesian product reads one block once for each record.
    const blocks = new Map(read.map(({ rddId, partition }) => [`${rddId}:${partition}`, { rddId, partition }]))
    if (blocks.size > 0) event.blocksRead = [...blocks.values()]
    const writes = received?.report.writes ?? []
    if (writes.length > 0) event.writes = writes.map(({ name, value }) => ({ name, value }))
    this.context.emit(event)
  }

  private specOf({ taskId, stageId, stageAttempt, partition, attempt }: TaskIdentity, faults: ArmedFault[]): TaskSpec {
    const stage = this.stages.get(stageId)
    if (!stage) throw new Error(`Stage ${stageId} could not be serialized`)
    return { taskId, stageId, stageAttempt, partition, attempt, faults, splits: stage.splitsFor(partition) }
  }
}
