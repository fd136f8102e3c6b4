// What happened around the accumulators: the evidence that tells one cause from another.
import type { BlockUpdated, EventOf, RddInfo, RunEvent, StageInfo, TaskEndKind } from '../../model/events'
import type { SiteId } from '../../runtime/task/report'
import type { Holder } from '../../runtime/accumulators/auditor'
import { type Action, actionOf, type OutputLoss } from '../evidence'
import { entry } from '../maps'
import { Archive } from './archive'

/** A position in the order that the driver heard things. Clock times can tie, and ticks cannot. */
export type Tick = number

export interface StageRecord {
  info: StageInfo
  attempt: number
  job: Action
  /** Work that only a hidden job needs. Such a job's map stages are not: the program's own job uses their output. */
  hidden: boolean
  submitted: Tick
  /** By the site that its tasks report. */
  holders: ReadonlyMap<SiteId, Holder>
}

/** Compare them by `taskId`: one that has ended may come back from the archive as a copy. */
export class AttemptRecord {
  ended: Tick = STILL_RUNNING
  outcome: TaskEndKind | undefined
  merged = false
  /** The merged attempt that wrote the same map output before this one did. */
  replaces: number | undefined

  constructor(
    readonly taskId: number,
    readonly stage: StageRecord,
    readonly partition: number,
    readonly executorId: string,
    readonly started: Tick,
  ) {}
}

type PackedAttempt = [
  stageId: number,
  stageAttempt: number,
  partition: number,
  executorId: string,
  started: Tick,
  ticks: number,
  outcome: TaskEndKind,
  merged: boolean,
  replaces: number | null,
]

interface Loss extends OutputLoss {
  tick: Tick
}

export interface BlockDrop extends Pick<BlockUpdated, 'executorId'> {
  change: 'evicted' | 'too-large' | 'lost' | 'unpersisted'
  tick: Tick
  injected: boolean
}

/** Later than any tick, and unlike Infinity small enough to take no memory of its own. */
const STILL_RUNNING: Tick = 2 ** 30 - 1
const NO_HOLDERS: ReadonlyMap<SiteId, Holder> = new Map()

export class Timeline {
  now: Tick = 0
  /** In the order that they failed. */
  readonly failedJobs: { job: Action; tick: Tick }[] = []
  /** When a job last had no partitions to run, as an empty micro-batch has. */
  lastEmptyJob: Tick = 0
  private readonly jobs = new Map<number, Action>()
  private readonly attempts = new Archive<AttemptRecord, PackedAttempt>({
    isSettled: ({ outcome }) => outcome !== undefined,
    pack: ({ stage, partition, executorId, started, ended, outcome, merged, replaces }) => [
      stage.info.stageId,
      stage.attempt,
      partition,
      executorId,
      started,
      ended - started,
      outcome!,
      merged,
      replaces ?? null,
    ],
    unpack: ([stageId, stageAttempt, partition, executorId, started, ticks, outcome, merged, replaces], taskId) => {
      const attempt = new AttemptRecord(taskId, this.stage(stageId, stageAttempt)!, partition, executorId, started)
      return Object.assign(attempt, { ended: started + ticks, outcome, merged, replaces: replaces ?? undefined })
    },
  })
  private readonly stages = new Map<number, StageRecord[]>()
  private readonly runningStages = new Set<number>()
  private readonly jobOfStage = new Map<number, Action>()
  private readonly shipped = new Map<number, Holder[]>()
  /** The last call of each action, by its line and RDD. */
  private readonly calls = new Map<string, { call: SiteId; site: SiteId; job: Action }>()
  /** By shuffle and partition, the last merged attempt. */
  private readonly mapOutputs = new Map<number, number[]>()
  private readonly losses = new Map<string, Loss[]>()
  private readonly lostAttempts = new Map<string, number[]>()
  private readonly drops = new Map<number, { latest: BlockDrop; byPartition: BlockDrop[] }>()
  private injectsEvictions = false

  observe(event: RunEvent): void {
    this.now++
    switch (event.type) {
      case 'JobStart':
        return this.jobStarted(event)
      case 'JobEnd':
        return this.jobEnded(event)
      case 'StageSubmitted':
        return this.stageSubmitted(event)
      case 'StageCompleted':
        return void this.runningStages.delete(event.stageId)
      case 'TaskStart':
        return this.taskStarted(event)
      case 'TaskEnd':
        return this.taskEnded(event)
      case 'ExecutorRemoved':
        return this.lose('died', event.executorId, [...this.runningStages].pop(), this.lostOn(event.executorId))
      case 'BlockUpdated':
        return this.blockUpdated(event)
      case 'FaultFired':
        this.injectsEvictions ||= event.fault.startsWith('evict-block')
    }
  }

  ship(stageId: number, holders: Holder[]): void {
    this.shipped.set(stageId, holders)
  }

  /** Undefined for an attempt that has ended before, as a `Resubmitted` one has. */
  end(taskId: number, outcome: TaskEndKind, merged: boolean): AttemptRecord | undefined {
    const attempt = this.attempt(taskId)
    if (attempt.outcome) return undefined
    attempt.ended = ++this.now
    attempt.outcome = outcome
    attempt.merged = merged
    const { shuffleId } = attempt.stage.info
    if (merged && shuffleId !== undefined) {
      const outputs = entry(this.mapOutputs, shuffleId, () => new Array<number>(attempt.stage.info.numTasks))
      attempt.replaces = outputs[attempt.partition]
      outputs[attempt.partition] = taskId
    }
    return attempt
  }

  attempt(taskId: number): AttemptRecord {
    return this.attempts.at(taskId)
  }

  job(jobId: number): Action | undefined {
    return this.jobs.get(jobId)
  }

  stage(stageId: number, number: number): StageRecord | undefined {
    return this.stages.get(stageId)?.[number]
  }

  /** What took an attempt's map output before `until`. A death explains the fetch failures around it. */
  lossOf({ executorId, started }: AttemptRecord, until: Tick): Loss | undefined {
    const losses = this.losses.get(executorId)?.filter(({ tick }) => tick > started && tick < until)
    return losses?.find(({ kind }) => kind === 'died') ?? losses?.[0]
  }

  /** The last time that a block of this RDD was dropped: this partition's, or else any. */
  lastDrop(rdd: RddInfo, partition?: number): BlockDrop | undefined {
    const drops = this.drops.get(rdd.id)
    return partition === undefined ? drops?.latest : drops?.byPartition[partition]
  }

  /** The attempts that died with an executor. */
  lostOn(executorId: string): number[] {
    return entry(this.lostAttempts, executorId, () => [])
  }

  private jobStarted(event: EventOf<'JobStart'>): void {
    const { jobId, stages } = event
    const job = actionOf(event)
    this.jobs.set(jobId, job)
    if (stages.length === 0) this.lastEmptyJob = this.now
    for (const { stageId } of stages) this.jobOfStage.set(stageId, job)
  }

  private jobEnded({ jobId, error }: EventOf<'JobEnd'>): void {
    const job = this.jobs.get(jobId)!
    job.state = error === undefined ? 'succeeded' : 'failed'
    if (job.state === 'failed') this.failedJobs.push({ job, tick: this.now })
  }

  private stageSubmitted({ stage: info, attempt: number, jobId }: EventOf<'StageSubmitted'>): void {
    const job = (jobId === undefined ? this.jobOfStage.get(info.stageId) : this.jobs.get(jobId))!
    const hidden = job.purpose !== 'action' && info.shuffleId === undefined
    const stage = { info, attempt: number, job, hidden, submitted: this.now, holders: NO_HOLDERS }
    entry(this.stages, info.stageId, () => new Array<StageRecord>(number + 1))[number] = stage
    this.runningStages.add(info.stageId)
  }

  private taskStarted({ task: { taskId, stageId, stageAttempt, partition, executorId } }: EventOf<'TaskStart'>): void {
    const stage = this.stage(stageId, stageAttempt)!
    const holders = stage.holders === NO_HOLDERS && this.shipped.get(stageId)
    if (holders) stage.holders = new Map(holders.map((holder) => [holder.site, this.resumed(holder, stage.job)]))
    this.attempts.set(taskId, new AttemptRecord(taskId, stage, partition, executorId, this.now))
  }

  /** An action that is called again from the same line on the same RDD, after its job failed, has that job's pieces. */
  private resumed(holder: Holder, job: Action): Holder {
    const { site: call, operation, rddId, location } = holder
    if (!call.startsWith('action:') || !location) return holder
    const key = `${operation} ${rddId} ${location.file}:${location.line}`
    const last = this.calls.get(key)
    const site = last && (last.call === call || last.job.state === 'failed') ? last.site : call
    this.calls.set(key, { call, site, job })
    return site === call ? holder : { ...holder, site }
  }

  private taskEnded({ taskId, reason }: EventOf<'TaskEnd'>): void {
    const { executorId, stage } = this.attempt(taskId)
    if (!['Success', 'TaskKilled', 'Resubmitted'].includes(reason.kind) && stage.job.state === 'running')
      stage.job.failedTask = taskId
    if (reason.kind === 'ExecutorLostFailure') this.lostOn(executorId).push(taskId)
    if (reason.fetch?.executorId) this.lose('fetch-failed', reason.fetch.executorId, stage.info.stageId, [taskId])
  }

  private blockUpdated({ rddId, partition, executorId, change }: BlockUpdated): void {
    if (change === 'stored' || change === 'spilled') return
    const drop = { change, executorId, tick: this.now, injected: this.injectsEvictions && change === 'evicted' }
    const drops = entry(this.drops, rddId, () => ({ latest: drop, byPartition: [] as BlockDrop[] }))
    drops.latest = drops.byPartition[partition] = drop
  }

  private lose(kind: Loss['kind'], executorId: string, stageId: number | undefined, failures: number[]): void {
    entry(this.losses, executorId, () => []).push({ kind, tick: this.now, stageId, failures })
  }
}
