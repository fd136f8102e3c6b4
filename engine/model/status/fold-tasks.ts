import type { TaskEnd, TaskInfo } from '../events'
import type { TaskMetrics } from '../events/metrics'
import { findAttempt } from './fold-stages'
import { IntegerSet } from '../integer-set'
import type { RunState, StageState } from './state'
import { TaskState } from './task-state'

const recentMetrics = new Array<TaskMetrics | undefined>(256)

/** Kept beside the state, not in it, and rebuilt on demand after `unpackState` or `forgetSuccesses`. */
const succeededByStage = new WeakMap<StageState, IntegerSet>()

/** Without a partition id, an index names the same work only within one stage attempt. */
function workKey({ partition, stageAttempt, index }: TaskInfo): number {
  return partition >= 0 ? partition : -1 - index - stageAttempt * 2 ** 31
}

function succeededWork(stage: StageState): IntegerSet {
  let work = succeededByStage.get(stage)
  if (!work) {
    succeededByStage.set(stage, (work = new IntegerSet()))
    for (const task of stage.attempts.flatMap(({ tasks }) => tasks))
      if (task.status === 'SUCCESS') work.add(workKey(task))
  }
  return work
}

/** Few stages run again once they have completed. */
export function forgetSuccesses(state: RunState, stageId: number): void {
  succeededByStage.delete(state.stages.get(stageId)!)
}

export function startTask(state: RunState, info: TaskInfo): void {
  const attempt = findAttempt(state, info.stageId, info.stageAttempt)
  if (!attempt || state.tasks.has(info.taskId)) return
  const task = new TaskState(info, state.endedTasks)
  task.recomputed = succeededWork(state.stages.get(info.stageId)!).has(workKey(info))
  state.tasks.set(task.taskId, task)
  attempt.tasks.push(task)
}

/** Short tasks mostly measure the same, and their metrics are the largest part of them. */
function sharedMetrics(metrics: TaskMetrics): TaskMetrics {
  const slot = metrics.reduce((hash, amount) => (Math.imul(hash, 31) + amount) | 0, 0) & (recentMetrics.length - 1)
  const known = recentMetrics[slot]
  if (known?.length === metrics.length && known.every((amount, index) => amount === metrics[index])) return known
  return (recentMetrics[slot] = metrics)
}

export function endTask(state: RunState, event: TaskEnd): void {
  const task = state.tasks.get(event.taskId)
  if (!task) return
  if (event.reason.kind === 'Resubmitted') {
    task.outputLost = true
    return
  }
  if (task.status !== 'RUNNING') return
  const succeeded = event.reason.kind === 'Success'
  if (succeeded) task.recomputed = !succeededWork(state.stages.get(task.stageId)!).add(workKey(task))
  task.end(event.time, event)
  task.endOrder = state.endedTasks++
  task.metrics = event.metrics && sharedMetrics(event.metrics)
  task.updates = event.updates
  for (const { id, total } of event.updates) {
    if (typeof total === 'number') state.totals[id] = total
    else if (total === null) delete state.totals[id]
  }
}

/** It did work again: its own stage's, or that of an earlier action or a lost block. */
export function isRecomputed({ recomputed, repeat, updates }: TaskState): boolean {
  return recomputed || repeat || updates.some(({ fate }) => fate === 'repeated')
}

export function endUnfinishedTasks(state: RunState, time: number): void {
  for (const task of state.tasks.values()) {
    if (task.status !== 'RUNNING') continue
    task.end(time, { reason: { kind: 'TaskKilled' } })
    task.unfinished = true
  }
}
