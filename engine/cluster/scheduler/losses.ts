// What goes when an executor does.
import { message, type Text } from '../../model/text/message'
import { forgetExecutorData } from './executor-data'
import type { Executor } from './executors'
import { failAllJobs } from './job-ends'
import type { State } from './state'
import { fail } from './task-ends'
import type { TaskSet } from './task-set'

export function loseExecutor(state: State, executor: Executor, reason: Text): void {
  const { executors, config } = state
  if (executor.state === 'lost' || config.local) return
  executors.replace(executor, reason)
  state.faults.executorLost()
  forgetExecutorData(state, executor, state.mapOutputs.epoch, !config.shuffleService)
  for (const stage of config.shuffleService ? [] : state.graph.stages.values()) {
    if (stage.shuffleId !== undefined && stage.state === 'running') resubmitFinished(state, stage.latest!, executor)
  }
  const exited = message('cluster.executorExited', { executor: executor.id, reason })
  // A retry goes to the front of the queue, so the earliest task is failed last.
  const running = executor.cores.filter((attempt) => attempt !== undefined)
  for (const attempt of running.sort((a, b) => b.info.taskId - a.info.taskId)) {
    // Some may have begun unheard, and no two attempts may see one id.
    for (const follower of attempt.followers) follower.taskId = undefined
    fail(state, attempt, { kind: 'ExecutorLostFailure', message: exited })
  }
  if (executors.failure !== undefined) failAllJobs(state, executors.failure)
}

/** Their updates stay merged, and will be merged again. */
function resubmitFinished(state: State, set: TaskSet, executor: Executor): void {
  const lost = set.wonBy(executor)
  for (const { winner } of lost) {
    state.out.send({ type: 'task-settled', task: winner!.info, reason: { kind: 'Resubmitted' }, merge: false })
  }
  for (const task of lost.reverse()) {
    set.reopen(task)
    state.queue.requeue(set, task)
  }
}
