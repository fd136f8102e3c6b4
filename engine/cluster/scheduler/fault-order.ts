// What a loss costs depends on which tasks had finished, so that must not be left to timing. While a plan still holds
// a kill, freeze, fetch failure or eviction, tasks keep to one of the orders that Spark allows:
// - stages run one at a time, oldest first;
// - a doomed task runs alone, after the others of its own and earlier rounds (a round is one task for each seat).
// Nothing waits for a lingering attempt, so this delays a run by at most the locality wait at each step.
import { roundOf } from './pause'
import type { State } from './state'
import type { Task, TaskSet } from './task-set'

export function fitsFaultOrder(state: State, set: TaskSet, task: Task): boolean {
  if (state.precedent?.seats || !state.faults.holdsLoss) return true
  if (state.failedStages.size > 0) return false
  const leader = state.queue.firstActive((other) => other === set || isUnderWay(state, other))
  return leader === set && fitsWithinStage(state, set, task)
}

function isUnderWay(state: State, set: TaskSet): boolean {
  return [...set.running.values()].some(({ lingering }) => !lingering) || nextTasks(state, set).length > 0
}

/** The first task of each seat that will be free without waiting for a lingering attempt. */
function nextTasks({ executors }: State, set: TaskSet): Task[] {
  return executors.seats.flatMap(({ seat, state, cores }) => {
    const blocked = state === 'frozen' || cores.every((attempt) => attempt?.lingering)
    return (!blocked && set.peek(seat)) || []
  })
}

function fitsWithinStage(state: State, set: TaskSet, task: Task): boolean {
  const awaited = [...set.running.values()].filter(({ lingering }) => !lingering)
  if (awaited.some(({ doomed }) => doomed)) return false

  const doomed = state.faults
    .doomedPartitions(set.stage.id)
    .flatMap((partition) => set.taskFor(partition) ?? [])
    .filter(({ done, copies }) => !done && copies === 0)
    .sort((a, b) => a.index - b.index)
  if (doomed.length === 0) return true

  // A task that has run before is ahead of the doomed one in its queue, wherever its index puts it.
  const goesBefore = (other: Task): boolean =>
    !doomed.includes(other) && (other.launches > 0 || roundOf(state, other) <= roundOf(state, doomed[0]))
  if (!doomed.includes(task)) return goesBefore(task)

  const next = nextTasks(state, set)
  const firstDoomed = doomed.find((other) => other === task || next.includes(other))
  return task === firstDoomed && awaited.length === 0 && !next.some(goesBefore)
}
