import { ChurningMap } from '../churning-map'
import type { FaultFired, TaskInfo } from '../events'
import { causesLoss, DEFAULT_STRAGGLER_MS, type ArmedFault, type TaskFault } from './fault'
import { stageFits, type RunProgress, type StageRecord } from './progress'
import type { Planned } from './planned'
import { whyNotReached } from './unfired'

export interface Launch {
  task: TaskInfo
  /** Earlier launches of its partition in its stage. */
  attempt: number
  carried: Planned<TaskFault>[]
}

export interface Firing {
  fault: TaskFault
  event: FaultFired
}

/** The faults that strike inside a task, and the running attempts that carry them. */
export class TaskFaults {
  readonly all: Planned<TaskFault>[] = []
  /** A drawn plan may hold hundreds of faults, and every launch asks for its own. */
  private readonly byPartition = new Map<number, Planned<TaskFault>[]>()
  private readonly losses: Planned<TaskFault>[] = []
  readonly running = new ChurningMap<number, Launch>()

  /** Attempts whose loss has fired, but has not been felt until they end. */
  private readonly struck = new Set<number>()

  constructor(private readonly progress: RunProgress) {}

  get holdsLoss(): boolean {
    return this.struck.size > 0 || this.losses.some(({ spent }) => !spent)
  }

  add(planned: Planned<TaskFault>): void {
    const { partition = 0 } = planned.fault
    this.all.push(planned)
    this.byPartition.set(partition, [...(this.byPartition.get(partition) ?? []), planned])
    if (causesLoss(planned.fault)) this.losses.push(planned)
  }

  /** A fault settles on the first stage that fits and has a task for its partition. */
  settleOn(record: StageRecord, partitions: readonly number[]): void {
    for (const planned of this.all) {
      const { fault } = planned
      if (planned.stageId !== undefined || !stageFits(record, fault)) continue
      if (fault.kind === 'fetch-failure' && !record.readsShuffle) continue
      if (partitions.includes(fault.partition ?? 0)) planned.stageId = record.stageId
    }
  }

  doomedPartitions(stageId: number): number[] {
    return this.losses
      .filter((planned) => this.awaitsNextLaunch(planned, stageId))
      .map(({ fault }) => fault.partition ?? 0)
  }

  launch(task: TaskInfo): ArmedFault[] {
    const { taskId, stageId, partition } = task
    const carried = this.byPartition.get(partition)?.filter((planned) => this.awaitsNextLaunch(planned, stageId)) ?? []
    for (const planned of carried) planned.carriers++
    const attempt = this.progress.launches(stageId, partition)
    this.progress.stage(stageId).launches[partition] = attempt + 1
    this.running.set(taskId, { task, attempt, carried })
    return carried.flatMap(arm)
  }

  fire(taskId: number, time: number, wanted: (planned: Planned<TaskFault>) => boolean): Firing | undefined {
    const launch = this.running.get(taskId)
    const planned = launch?.carried.find(wanted)
    if (!launch || !planned) return undefined
    launch.carried = launch.carried.filter((other) => other !== planned)
    planned.carriers--
    if (causesLoss(planned.fault)) this.struck.add(taskId)
    const { executorId, stageId } = launch.task
    return { fault: planned.fault, event: planned.fire(time, { executorId, stageId, taskId }) }
  }

  /** What the attempt still carried waits for the next one. */
  end(taskId: number, succeeded: boolean): Launch {
    const launch = this.running.get(taskId)!
    this.running.delete(taskId)
    this.struck.delete(taskId)
    for (const planned of launch.carried) {
      planned.carriers--
      planned.missed = whyNotReached(planned.fault, launch.task, succeeded)
    }
    return launch
  }

  private awaitsNextLaunch(planned: Planned<TaskFault>, stageId: number): boolean {
    const { partition = 0, attempt = 0 } = planned.fault
    return planned.stageId === stageId && planned.pending && this.progress.launches(stageId, partition) >= attempt
  }
}

/** A lost result is the driver's doing, so the task is told nothing of it. */
function arm({ id, fault }: Planned<TaskFault>): ArmedFault[] {
  if (fault.kind === 'lose-result') return []
  if (fault.kind === 'fetch-failure') return [{ id, kind: fault.kind, moment: 'start' }]
  const armed: ArmedFault = { id, kind: fault.kind, moment: fault.records ?? fault.at ?? 'start' }
  return [fault.kind === 'straggler' ? { ...armed, ms: fault.ms ?? DEFAULT_STRAGGLER_MS } : armed]
}
