// What follows from each way that an attempt can end.
import type { TaskEndReason } from '../../model/events'
import { message, type Text } from '../../model/text/message'
import { withEnglish } from '../../model/text/say'
import { abortJobsWithResults } from './indeterminate'
import { abortStage, endJob, killAttempt } from './job-ends'
import { forgetExecutorData } from './executor-data'
import { takeBack } from './followers'
import { shouldMerge } from './merge-rule'
import type { TaskOutcome } from '../../runtime/task/outcome'
import { isForgotten, isIndeterminate, oldestJob, stageTitle } from './stage-graph'
import { endStageAttempt, releaseIfUnused, resubmitLater } from './stage-ends'
import { finishStage } from './stages'
import type { State } from './state'
import type { TaskAttempt } from './task-set'

interface Failure {
  kind: TaskEndReason['kind']
  message?: Text
}

const TWIN_WON = message('cluster.anotherSucceeded')

export function taskEnded(state: State, attempt: TaskAttempt, outcome: TaskOutcome): void {
  switch (outcome.kind) {
    case 'Success':
      return succeed(state, attempt)
    case 'FetchFailed':
      return failFetch(state, attempt, outcome)
    case 'ExceptionFailure':
      return fail(state, attempt, { kind: outcome.kind, message: outcome.message }, outcome.fatal)
    case 'TaskKilled':
      return fail(state, attempt, { kind: outcome.kind, message: attempt.killReason })
    case 'TaskCommitDenied':
      return fail(state, attempt, outcome)
  }
}

/** Frees the attempt's core and tells the driver, exactly once, what to do with its updates. Returns `merge`. */
export function settle(state: State, attempt: TaskAttempt, reason: TaskEndReason): boolean {
  const { info, set, task, executor } = attempt
  const { stage } = set
  takeBack(state, attempt)
  state.attempts.delete(info.taskId)
  set.running.delete(info.taskId)
  task.copies--
  stage.runningTasks--
  executor.cores[attempt.core] = undefined
  executor.lastProgress = state.out.time
  executor.stuck = false

  const merge = shouldMerge(attempt, reason.kind)
  const resultFor = merge && stage.shuffleId === undefined ? oldestJob(stage).id : undefined
  state.out.send({ type: 'task-settled', task: info, reason, merge, resultFor })
  releaseIfUnused(state, stage)
  state.faultsDue(state.faults.afterTask(info.taskId, reason.kind === 'Success'), info)
  return merge
}

export function fail(state: State, attempt: TaskAttempt, reason: Failure, fatal = false): void {
  const { info, set, task } = attempt
  const { kind, message: cause = '' } = reason
  settle(state, attempt, { kind, ...withEnglish('message', reason.message) })
  if (set.zombie) return
  const counted = kind !== 'TaskKilled' && kind !== 'TaskCommitDenied'
  if (counted && (++task.failures >= state.config.maxTaskFailures || fatal)) {
    const error = kind === 'ExceptionFailure' ? cause : message('cluster.endedBy', { kind, reason: cause })
    const { index, attempt: number, taskId, host, executorId: executor } = info
    const facts = { index, stage: set.id, attempt: number, taskId, host, executor, failures: task.failures }
    abortStage(state, set.stage, message('cluster.taskFailed', { ...facts, fatal: String(fatal), error }))
  } else if (!task.done) state.queue.requeue(set, task)
}

function succeed(state: State, attempt: TaskAttempt): void {
  const { info, set, task } = attempt
  const { stage } = set
  if (task.done && attempt.killReason?.code === TWIN_WON.code) {
    return fail(state, attempt, { kind: 'TaskKilled', message: message('cluster.notCommitted') })
  }
  const lostResult = state.faults.loseResult(info.taskId, state.out.time)
  if (lostResult) {
    state.out.emit(lostResult)
    state.pause.faultFired(false)
    return fail(state, attempt, { kind: 'TaskResultLost', message: message('cluster.resultLost') })
  }

  const merged = settle(state, attempt, { kind: 'Success' })
  if (isForgotten(stage)) return
  for (const block of attempt.computed ?? []) block.visible = true
  if (state.config.speculation.enabled) set.durations.add(state.out.time - info.launchTime)
  if (task.copies > 0)
    for (const twin of set.running.values()) if (twin.task === task) killAttempt(state, twin, TWIN_WON)
  // Only a map task can be resubmitted, and a million attempts are much to keep.
  if (stage.shuffleId !== undefined) task.winner = attempt
  set.markDone(task)
  if (!merged || set.attempt <= stage.staleThrough) return

  // A zombie's success counts for the newer attempt too, but a copy that runs there is not killed.
  const latest = stage.latest!
  const newer = latest === set ? undefined : latest.taskFor(task.partition)
  if (newer) latest.markDone(newer)
  if (stage.shuffleId === undefined) takeResult(state, attempt)
  else takeMapOutput(state, attempt, stage.shuffleId)
}

function takeResult(state: State, { set: { stage }, task }: TaskAttempt): void {
  const job = oldestJob(stage)
  job.finished.add(task.partition)
  if (job.finished.size < job.partitions.length) return
  if (stage.state === 'running') finishStage(state, stage)
  endJob(state, job)
}

function takeMapOutput(state: State, { set, task, executor, info }: TaskAttempt, shuffleId: number): void {
  const { stage } = set
  if (set.epoch > executor.failureEpoch) {
    state.mapOutputs.register(shuffleId, task.partition, { executorId: executor.id, taskId: info.taskId })
  }
  if (stage.state === 'running' && stage.latest!.complete) finishStage(state, stage)
}

function failFetch(state: State, attempt: TaskAttempt, outcome: Extract<TaskOutcome, { kind: 'FetchFailed' }>): void {
  const { kind, message: reason, executorId, shuffleId, mapIndex } = outcome
  const { set } = attempt
  const { stage } = set
  settle(state, attempt, { kind, ...withEnglish('message', reason), fetch: { executorId, shuffleId, mapIndex } })
  if (isForgotten(stage) || set !== stage.latest) return

  if (stage.state === 'running') endStageAttempt(state, stage, reason)
  state.mapOutputs.forgetOne(shuffleId, mapIndex, executorId)
  const limit = state.config.maxConsecutiveStageAttempts
  if (stage.failedAttempts.add(set.attempt).size >= limit) {
    abortStage(
      state,
      stage,
      message('cluster.tooManyFailures', { stage: stageTitle(stage), name: stage.info.name, limit, reason }),
    )
  } else {
    resubmitLater(state, stage)
    const writer = state.graph.writerOf(shuffleId)
    if (writer) resubmitLater(state, writer)
    if (writer && isIndeterminate(writer)) abortJobsWithResults(state, writer)
  }
  const source = executorId === null ? undefined : state.executors.get(executorId)
  if (source) forgetExecutorData(state, source, set.epoch, true)
}
