// A core that finishes tasks faster than the driver can answer is sent its next ones ahead. Such a follower is the task
// that it would have got anyway, and becomes an attempt only when the one before it has ended.
import type { Choice } from './run-queue'
import { releaseIfUnused } from './stage-ends'
import type { State } from './state'
import type { TaskAttempt, TaskSet } from './task-set'

export const FOLLOWERS = { fewest: 16, most: 64 }
/** No task waits much longer behind one that turns out to be slow. */
const RECALL_MS = 10

export function notePace({ config }: State, set: TaskSet, brief: boolean): void {
  const { most } = config.followers ?? FOLLOWERS
  set.lead = brief ? Math.min(set.lead + 1, most) : set.lead >> 1
}

/** Call it as the attempt starts. A fault must find the cluster as it planned, so a run with any sends nothing ahead. */
export function sendAhead(state: State, attempt: TaskAttempt, next: () => Choice | undefined): void {
  const { set, followers, info, executor, core } = attempt
  const { fewest } = state.config.followers ?? FOLLOWERS
  const known = followers.length
  if (set.lead < fewest || known > set.lead / 2 || !state.faults.isEmpty) return
  const after = followers.at(-1)?.taskId ?? info.taskId
  for (let choice = next(); choice?.set === set && followers.length < set.lead; choice = next()) {
    const { task } = choice
    task.taskId ??= state.nextTaskId++
    task.copies++
    set.stage.runningTasks++
    set.furthestIndex = Math.max(set.furthestIndex, task.index)
    followers.push(task)
  }
  const tasks = followers.slice(known).map(({ taskId, partition, launches }) => {
    return { taskId: taskId!, stageId: info.stageId, stageAttempt: set.attempt, partition, attempt: launches }
  })
  if (tasks.length > 0) state.out.send({ type: 'send-ahead', executorId: executor.id, core, after, tasks })
}

/** Puts the followers back where they were. Their core must be known to have dropped them. */
export function takeBack(state: State, { set, followers }: TaskAttempt): void {
  if (followers.length === 0) return
  for (let task = followers.pop(); task; task = followers.pop()) {
    task.copies--
    set.stage.runningTasks--
    state.queue.requeue(set, task)
  }
  set.lead = 0
  releaseIfUnused(state, set.stage)
}

export function recallFromSlowAttempts({ attempts, out }: State): void {
  for (const { followers, info, core } of attempts.values())
    if (followers.length > 0 && out.time - info.launchTime >= RECALL_MS) out.send({ type: 'recall', task: info, core })
}
