import type { BlockUpdated, EventOf, RunEvent } from '../events'
import { addTaskUpdates, endQuery, endUnfinishedQueries, startQuery } from './fold-queries'
import { completeStage, endJob, endUnfinishedStages, startJob, submitStage } from './fold-stages'
import { endTask, endUnfinishedTasks, forgetSuccesses, startTask } from './fold-tasks'
import { markRepeats } from './repeats'
import { addMilestone, noteMilestones } from './milestones'
import { emptyRunState, type RunState } from './state'

/** Changes `state` in place. An event about something unknown is ignored: Spark drops events under load. */
export function applyEvent(state: RunState, event: RunEvent): void {
  if (event.time > state.lastTime) state.lastTime = event.time
  noteMilestones(state, event)
  switch (event.type) {
    case 'TaskStart':
      return startTask(state, event.task)
    case 'TaskEnd':
      addTaskUpdates(state, event)
      return endTask(state, event)
    case 'JobStart':
      return startJob(state, event)
    case 'JobEnd':
      return endJob(state, event)
    case 'StageSubmitted':
      return submitStage(state, event)
    case 'StageCompleted':
      forgetSuccesses(state, event.stageId)
      return completeStage(state, event)
    case 'ApplicationStart':
      state.application = event
      return
    case 'ApplicationEnd':
      state.endTime = event.time
      return
    case 'EnvironmentUpdate':
      state.properties = event.properties
      state.environment = event.environment
      return
    case 'ExecutorAdded':
      return addExecutor(state, event)
    case 'ExecutorRemoved':
      return removeExecutor(state, event)
    case 'ExecutorSample':
      state.executors.get(event.executorId)?.samples.push(event)
      return
    case 'BlockUpdated':
      return updateBlock(state, event)
    case 'UnpersistRDD':
      return dropBlocks(state, event.time, 'unpersisted', ({ rddId }) => rddId === event.rddId)
    case 'ProgramStart':
      state.experiment = event.experiment
      return
    case 'ProgramEnd':
      state.outcome = event
      endUnfinishedTasks(state, event.time)
      endUnfinishedQueries(state, event.time)
      return endUnfinishedStages(state, event.time)
    case 'AccumulatorRegistered':
      state.accumulators.set(event.id, event)
      return
    case 'AccumulatorReset':
      state.resets.push({ ...event, jobs: state.jobs.size })
      delete state.totals[event.id]
      return
    case 'Audit':
      markRepeats(state, false)
      state.audit = event.audit
      state.audited = true
      return markRepeats(state, true)
    case 'FaultFired':
      state.faults.push(event)
      return
    case 'PaceChanged':
      state.pace = event.pace
      return
    case 'FaultNotFired':
      state.unfiredFaults.push(event)
      return
    case 'OverrideUnused':
      state.unusedOverrides.push(event)
      return
    case 'ConsoleOutput':
      state.console.push(event)
      return
    case 'BroadcastCreated':
      state.broadcasts.set(event.id, { ...event, fetches: [], destroyed: false })
      return
    case 'BroadcastFetched':
      state.broadcasts.get(event.id)?.fetches.push(event)
      return
    case 'BroadcastRemoved': {
      const broadcast = state.broadcasts.get(event.id)
      if (broadcast) Object.assign(broadcast, { dropped: broadcast.fetches.length, destroyed: event.destroyed })
      return
    }
    case 'StageShipped':
      state.shipments[event.stageId] = event
      return
    case 'SqlExecutionStart':
      return startQuery(state, event)
    case 'SqlPlanUpdate': {
      const query = state.queries.get(event.executionId)
      if (query) query.plan = event.plan
      return
    }
    case 'SqlDriverMetrics':
      for (const value of event.values) state.queries.get(event.executionId)?.updates?.driver.push(value)
      return
    case 'SqlExecutionEnd':
      return endQuery(state, event)
    // Only the audit needs these.
    case 'SqlMetricsAdded':
    case 'StreamStart':
    case 'StreamProgress':
    case 'StreamEnd':
      return
    default:
      event satisfies never
  }
}

export function foldEvents(events: Iterable<RunEvent>, state: RunState = emptyRunState()): RunState {
  for (const event of events) applyEvent(state, event)
  return state
}

/** Spark announces an executor and its block manager apart, so a second event adds to the first. */
function addExecutor(state: RunState, { type: _, time, ...executor }: EventOf<'ExecutorAdded'>): void {
  const known = state.executors.get(executor.executorId)
  state.executors.set(executor.executorId, {
    samples: [],
    ...known,
    ...executor,
    addTime: time,
    removeTime: undefined,
    removeReason: undefined,
    removeText: undefined,
  })
}

function removeExecutor(state: RunState, event: EventOf<'ExecutorRemoved'>): void {
  const executor = state.executors.get(event.executorId)
  if (executor && executor.removeTime === undefined) {
    executor.removeTime = event.time
    executor.removeReason = event.reason
    executor.removeText = event.text ?? event.reason
  }
  dropBlocks(state, event.time, 'lost', ({ executorId }) => executorId === event.executorId)
}

export function blockKey({ rddId, partition, executorId }: BlockUpdated): string {
  return `${rddId}:${partition}:${executorId}`
}

function updateBlock(state: RunState, event: BlockUpdated): void {
  const held = event.memoryBytes + event.diskBytes > 0 || event.change === 'stored' || event.change === 'spilled'
  if (held) state.blocks.set(blockKey(event), event)
  // A loss that `dropBlocks` has already recorded is not recorded twice.
  else if (!state.blocks.delete(blockKey(event)) && (event.change === 'lost' || event.change === 'unpersisted')) return
  addMilestone(state, { kind: 'block', index: state.blockHistory.length }, event.time)
  state.blockHistory.push(event)
}

function dropBlocks(
  state: RunState,
  time: number,
  change: BlockUpdated['change'],
  matches: (block: BlockUpdated) => boolean,
): void {
  for (const block of state.blocks.values()) {
    if (matches(block)) updateBlock(state, { ...block, time, change, memoryBytes: 0, diskBytes: 0 })
  }
}
