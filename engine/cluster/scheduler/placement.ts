// Gives free cores their next task. A task waits for its home seat, so that the same plan loses the same work.
import { message } from '../../model/text/message'
import { freeCore, type Executor } from './executors'
import { fitsFaultOrder } from './fault-order'
import { sendAhead } from './followers'
import { killAttempt } from './job-ends'
import type { Choice } from './run-queue'
import { isForgotten } from './stage-graph'
import type { State } from './state'
import type { Task, TaskAttempt } from './task-set'

/** Speculation is there to get round slow tasks, so with it a task waits only this part of the locality wait. */
const SPECULATIVE_WAIT = 0.1

export function launchTasks(state: State): void {
  const { executors } = state
  if (!executors.ready) return
  const fill = (choose: (executor: Executor) => Choice | undefined): void => {
    // One task for each executor in turn, so that task ids follow partitions.
    for (let launched = true; launched;) {
      launched = false
      for (const executor of executors.seats) {
        const choice = freeCore(executor) < 0 ? undefined : choose(executor)
        if (choice) launch(state, executor, choice, freeCore(executor))
        launched ||= choice !== undefined
      }
    }
  }
  fill(({ seat }) => nextAt(state, seat))
  for (const { seat, stuck, state: life } of executors.seats) {
    if (stuck && life === 'alive') fill(() => nextAt(state, seat))
  }
  if (state.speculatable.length > 0) fill((executor) => takeSpeculatable(state, executor))
}

/** The core of an attempt that has just ended has gone on to the first of these. */
export function startFollower(state: State, { set, executor, core }: TaskAttempt, followers: Task[]): void {
  const task = followers.shift()!
  task.copies--
  set.stage.runningTasks--
  const attempt = launch(state, executor, { set, task }, core, followers)
  if (isForgotten(set.stage)) killAttempt(state, attempt, message('cluster.stageCancelled'))
}

/** Called on ticks only: a driver that was busy has not yet heard which tasks have ended. */
export function noteLongWaits({ config, executors, attempts, out }: State): void {
  const wait = config.localityWaitMs * (config.speculation.enabled ? SPECULATIVE_WAIT : 1)
  for (const executor of executors.seats) {
    executor.stuck = !executor.cores.includes(undefined) && out.time - executor.lastProgress >= wait
  }
  for (const attempt of attempts.values())
    attempt.lingering ||= out.time - attempt.info.launchTime >= config.localityWaitMs
}

function nextAt(state: State, seat: number): Choice | undefined {
  const choice = state.queue.next(seat)
  if (!choice || !state.pause.allows(choice.set, choice.task)) return undefined
  return fitsFaultOrder(state, choice.set, choice.task) ? choice : undefined
}

function takeSpeculatable(state: State, executor: Executor): Choice | undefined {
  return state.speculatable.find(
    ({ set, task, original }) =>
      !set.zombie &&
      !task.done &&
      task.copies === 1 &&
      set.running.has(original.info.taskId) &&
      original.executor !== executor,
  )
}

/** `followers` are given for a task that was itself sent ahead. */
function launch(
  state: State,
  executor: Executor,
  { set, task }: Choice,
  core: number,
  followers?: Task[],
): TaskAttempt {
  const { out } = state
  const info = {
    taskId: task.taskId ?? state.nextTaskId++,
    stageId: set.stage.id,
    stageAttempt: set.attempt,
    index: task.index,
    partition: task.partition,
    attempt: task.launches++,
    executorId: executor.id,
    host: executor.host,
    locality: task.home.cached && task.home.seat !== executor.seat ? 'ANY' : 'PROCESS_LOCAL',
    speculative: task.copies++ > 0,
    launchTime: out.time,
  }
  task.taskId = undefined
  const doomed = state.faults.holdsLoss && state.faults.doomedPartitions(info.stageId).includes(info.partition)
  const faults = state.faults.taskLaunched(info)
  const attempt: TaskAttempt = { info, set, task, executor, core, followers: followers ?? [], lingering: false, doomed }
  state.attempts.set(info.taskId, attempt)
  set.running.set(info.taskId, attempt)
  set.furthestIndex = Math.max(set.furthestIndex, task.index)
  set.stage.runningTasks++
  executor.cores[core] = attempt
  executor.lastProgress = out.time
  out.emit({ type: 'TaskStart', time: out.time, task: info })
  out.send({ type: 'launch-task', task: info, core, faults, sentAhead: followers !== undefined })
  sendAhead(state, attempt, () => nextAt(state, executor.seat))
  return attempt
}
