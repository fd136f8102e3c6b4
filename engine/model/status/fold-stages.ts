import type { EventOf, RddInfo, StageCompleted, StageInfo } from '../events'
import type { JobState, RunState, StageAttemptState, StageState } from './state'

export function findAttempt(state: RunState, stageId: number, attempt: number): StageAttemptState | undefined {
  return state.stages.get(stageId)?.attempts.findLast((candidate) => candidate.attempt === attempt)
}

/** An array's first push makes room for seventeen, and a loop leaves tens of thousands that hold one or two. */
function snug<Item>(items: Item[]): Item[] {
  return items.length < 16 ? items.slice() : items
}

function registerStage(state: RunState, info: StageInfo): StageState {
  for (const rdd of info.rdds) state.rdds.set(rdd.id, rdd)
  let stage = state.stages.get(info.stageId)
  if (!stage) {
    const pending: StageAttemptState = { attempt: 0, status: 'PENDING', numTasks: info.numTasks, jobIds: [], tasks: [] }
    stage = { info, partitions: info.numTasks, jobIds: [], attempts: [pending] }
    state.stages.set(info.stageId, stage)
  }
  return stage
}

/** Each job of a loop lists the RDDs before it again, and one copy of each is enough. */
function withKnownRdds(state: RunState, info: StageInfo): StageInfo {
  const shared = (rdd: RddInfo): RddInfo => {
    const known = state.rdds.get(rdd.id)
    return known && JSON.stringify(known) === JSON.stringify(rdd) ? known : rdd
  }
  return { ...info, rdds: info.rdds.map(shared) }
}

export function startJob(state: RunState, { type: _, time, stages, ...description }: EventOf<'JobStart'>): void {
  const { jobId } = description
  const stageIds = stages.map(({ stageId }) => stageId)
  state.jobs.set(jobId, {
    status: 'RUNNING',
    submissionTime: time,
    stageIds,
    skippedStageIds: [],
    unreachedStageIds: [],
    ...description,
  })
  state.queries.get(description.executionId!)?.jobIds.push(jobId)
  for (const info of stages) {
    const stage = registerStage(state, withKnownRdds(state, info))
    stage.jobIds.push(jobId)
    stage.jobIds = snug(stage.jobIds)
    const latest = stage.attempts.at(-1)!
    if (latest.status === 'ACTIVE') latest.jobIds.push(jobId)
  }
}

export function endJob(state: RunState, event: EventOf<'JobEnd'>): void {
  const job = state.jobs.get(event.jobId)
  if (!job) return
  closeJob(state, job, event.time, event.error === undefined ? 'SUCCEEDED' : 'FAILED', event.error)
  if (event.text) job.errorText = event.text
}

/** The stages that a stopped job had got past: a stage starts only once all before it have their output. */
function passedStages(state: RunState, { stageIds }: JobState, ran: (stageId: number) => boolean): Set<number> {
  const hasOutput = (stageId: number): boolean => state.stages.get(stageId)!.attempts.at(-1)!.status === 'COMPLETE'
  const passed = new Set(stageIds.filter((stageId) => ran(stageId) || hasOutput(stageId)))
  for (const stageId of passed)
    for (const parentId of state.stages.get(stageId)?.info.parentIds ?? []) passed.add(parentId)
  return passed
}

function closeJob(state: RunState, job: JobState, time: number, status: JobState['status'], error?: string): void {
  Object.assign(job, { status, completionTime: time, error, skippedStageIds: [], unreachedStageIds: [] })
  const ran = (stageId: number): boolean =>
    state.stages.get(stageId)!.attempts.some(({ status, jobIds }) => status !== 'SKIPPED' && jobIds.includes(job.jobId))
  const passed = status === 'FAILED' ? passedStages(state, job, ran) : undefined
  for (const stageId of job.stageIds) {
    const unreached = passed !== undefined && !passed.has(stageId)
    const [first] = state.stages.get(stageId)!.attempts
    if (first.status === 'PENDING') Object.assign(first, { status: 'SKIPPED' }, unreached && { unreached })
    if (!ran(stageId)) job[unreached ? 'unreachedStageIds' : 'skippedStageIds'].push(stageId)
  }
  job.skippedStageIds = snug(job.skippedStageIds)
}

export function submitStage(state: RunState, event: Omit<EventOf<'StageSubmitted'>, 'type'>): void {
  const stage = registerStage(state, event.stage)
  const job = state.jobs.get(event.jobId!)
  // A job in the lab does not list the stages far back in a long chain of shuffles, which a loss may yet bring back.
  if (job && !stage.jobIds.includes(job.jobId)) {
    job.stageIds.unshift(event.stage.stageId)
    stage.jobIds.push(job.jobId)
  }
  const isFirst = stage.attempts[0].submissionTime === undefined
  if (isFirst) stage.info = withKnownRdds(state, event.stage)
  stage.attempts[isFirst ? 0 : stage.attempts.length] = {
    attempt: event.attempt,
    status: 'ACTIVE',
    numTasks: event.stage.numTasks,
    submissionTime: event.time,
    jobIds: snug(stage.jobIds.filter((jobId) => state.jobs.get(jobId)!.status === 'RUNNING')),
    tasks: [],
  }
}

export function completeStage(state: RunState, event: StageCompleted): void {
  const attempt = findAttempt(state, event.stageId, event.attempt)
  if (!attempt) return
  attempt.status = event.failureReason !== undefined ? 'FAILED' : event.skipped ? 'SKIPPED' : 'COMPLETE'
  attempt.submissionTime = event.submissionTime ?? attempt.submissionTime
  attempt.completionTime = event.time
  attempt.tasks = snug(attempt.tasks)
  attempt.endOrder = state.endedTasks
  attempt.failureReason = event.failureReason
  if (event.text) attempt.failureText = event.text
}

export function endUnfinishedStages(state: RunState, time: number): void {
  for (const job of state.jobs.values()) {
    if (job.status !== 'RUNNING') continue
    for (const stageId of job.stageIds) {
      const [first] = state.stages.get(stageId)!.attempts
      if (first.status === 'PENDING') first.unfinished = true
    }
    closeJob(state, job, time, 'FAILED')
    job.unfinished = true
  }
  for (const stage of state.stages.values()) {
    for (const attempt of stage.attempts) {
      if (attempt.status !== 'ACTIVE') continue
      Object.assign(attempt, { status: 'FAILED', completionTime: time, unfinished: true })
    }
  }
}
