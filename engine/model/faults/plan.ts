import type { EventOf, FaultFired, StageInfo, TaskInfo } from '../events'
import { message } from '../text/message'
import { Chaos, type Tolerance } from './chaos'
import { causesLoss, taskPartition, type AfterFault, type ArmedFault, type Fault, type TaskFault } from './fault'
import { RunProgress } from './progress'
import { Planned } from './planned'
import { pointFits, taskPoint, type Point } from './points'
import { formatFault } from './syntax'
import { TaskFaults, type Firing } from './task-faults'
import { whyPointNeverCame } from './unfired'

export type ManualTarget =
  { kind: 'kill-executor'; executor: number } | { kind: 'evict-block'; rdd: number; partition: number }

/**
 * Matches faults to the points of a run. A backend tells it what happens, and carries out what it answers.
 * The `after...` methods return the faults that are due: pass each to `fireDueFault`.
 */
export class FaultPlan {
  private readonly progress = new RunProgress()
  private readonly inTasks = new TaskFaults(this.progress)
  private readonly afterPoints: Planned<AfterFault>[] = []
  /** The few of those that every task's end has to ask. */
  private readonly afterTasks: Planned<AfterFault>[] = []
  private readonly chaos: Chaos[] = []
  private activeJobs = 0
  /** Drawn since the last time that no job ran. */
  private drawnLosses = 0
  /** For the Kill button: the latest stage or job to finish, and each executor's latest task since. */
  private lastPoint: Point = { after: 'start' }
  private readonly lastTasks = new Map<string, Point>()
  /** For a pause: how far each stage has come, since the last time that no job ran. */
  private readonly stagePoints = new Map<number, Point>()
  /** The stages that have had to go back since their point was noted. */
  private readonly setBack = new Set<number>()
  private latest: Point = this.lastPoint

  constructor(faults: readonly Fault[], seed: number) {
    for (const fault of faults) {
      if (fault.kind === 'chaos') this.chaos.push(new Chaos(fault, seed))
      else this.add(fault, 'plan')
    }
  }

  get isEmpty(): boolean {
    return this.chaos.length + this.afterPoints.length + this.inTasks.all.length === 0
  }

  get mayDraw(): boolean {
    return this.chaos.some(({ remaining }) => remaining > 0)
  }

  /** Whether a fault may yet take finished work away. */
  get holdsLoss(): boolean {
    return this.mayDraw || this.afterPoints.some(({ spent }) => !spent) || this.inTasks.holdsLoss
  }

  /** An executor that an earlier job left `frozen` is yet to be lost, at this job's cost. */
  jobStarted(jobId: number, stages: readonly StageInfo[], frozen = 0): void {
    if (this.activeJobs++ === 0) this.drawnLosses = frozen
    this.progress.jobStarted(jobId, stages)
  }

  /** A running job has gained stages, or one of its stages its parents. */
  stagesAdded(jobId: number, stages: readonly StageInfo[]): void {
    this.progress.jobStarted(jobId, stages)
  }

  /** Chaos draws nothing without `tolerance`. */
  stageSubmitted(stage: StageInfo, partitions: readonly number[], tolerance?: Tolerance): void {
    const record = this.progress.stage(stage.stageId)
    if (!record.ran && tolerance) {
      for (const chaos of this.chaos) chaos.draw(stage, partitions, tolerance, (drawn) => this.admit(drawn, tolerance))
    }
    if (!record.ran) record.launches = new Array(partitions.length)
    record.ran = true
    if (this.stagePoints.has(stage.stageId)) this.setBack.add(stage.stageId)
    this.inTasks.settleOn(record, partitions)
  }

  /** The partitions of a stage whose next attempt brings a kill, a freeze or a fetch failure. */
  doomedPartitions(stageId: number): number[] {
    const killedAfter = this.afterTasks.flatMap(({ fault, pending }) => {
      const partition = taskPartition(fault)
      const point = taskPoint({ stageId, partition }, this.progress.launches(stageId, partition))
      return pending && pointFits(point, fault, this.progress) ? partition : []
    })
    return [...this.inTasks.doomedPartitions(stageId), ...killedAfter]
  }

  taskLaunched(task: TaskInfo): ArmedFault[] {
    return this.inTasks.launch(task)
  }

  /** Undefined when the attempt has ended or does not carry that fault. */
  reached(taskId: number, faultId: number, time: number): Firing | undefined {
    return this.inTasks.fire(taskId, time, ({ id }) => id === faultId)
  }

  /** Ask when an attempt reports success. */
  loseResult(taskId: number, time: number): FaultFired | undefined {
    return this.inTasks.fire(taskId, time, ({ fault }) => fault.kind === 'lose-result')?.event
  }

  /** Call it for every attempt, however it ended. */
  afterTask(taskId: number, succeeded: boolean): Planned<AfterFault>[] {
    const { task, attempt } = this.inTasks.end(taskId, succeeded)
    const point = taskPoint(task, attempt)
    this.lastTasks.set(task.executorId, point)
    return this.due(point)
  }

  /** Finished tasks may now run again. */
  executorLost(): void {
    for (const stageId of this.stagePoints.keys()) this.setBack.add(stageId)
  }

  afterStart(): Planned<AfterFault>[] {
    return this.due({ after: 'start' })
  }

  /** Call it when an attempt of the stage has finished all its tasks. */
  afterStage(stageId: number): Planned<AfterFault>[] {
    return this.pass({ after: 'stage', stage: stageId, attempt: this.progress.stage(stageId).finishes++ || undefined })
  }

  afterJob(jobId: number): Planned<AfterFault>[] {
    if (--this.activeJobs === 0) this.stagePoints.clear()
    return this.pass({ after: 'job', job: jobId })
  }

  /** The Kill button, as the fault that comes closest: in a task that the executor runs, or after what it last saw. */
  manualKill(executorId: string, time: number): FaultFired {
    const kind = 'kill-executor'
    const busy = [...this.inTasks.running.values()].find(({ task }) => task.executorId === executorId)
    if (busy) {
      const { stageId, partition, taskId } = busy.task
      const fault: TaskFault = { kind, stage: stageId, partition, attempt: busy.attempt || undefined }
      return new Planned(-1, fault, 'manual').fire(time, { executorId, stageId, taskId })
    }
    const point = this.lastTasks.get(executorId) ?? { ...this.lastPoint, executor: Number(executorId) }
    return new Planned(-1, { kind, ...point }, 'manual').fire(time, { executorId })
  }

  /** A fault that the user makes while the run is paused in that stage, at the point where a replay stands as it does. */
  manual(target: ManualTarget, stageId: number | undefined): Planned<AfterFault> {
    const { partition, ...point } = this.stagePoints.get(stageId ?? -1) ?? this.latest
    const task = target.kind === 'evict-block' ? { task: partition } : { partition }
    return new Planned(-1, { ...point, ...task, ...target }, 'manual')
  }

  /** Reports the faults that never fired. None is due after this. */
  close(time: number): EventOf<'FaultNotFired'>[] {
    this.afterTasks.length = 0
    const planned = [...this.inTasks.all, ...this.afterPoints.splice(0)].sort((a, b) => a.id - b.id)
    const unfired = planned
      .filter(({ firings }) => firings === 0)
      .map(({ fault, origin, missed, stageId }) => {
        const reason = missed ?? whyPointNeverCame(fault, this.progress, stageId)
        return { fault, reason: origin === 'chaos' ? message('faults.missed.drawn', { reason }) : reason }
      })
    const idle = this.chaos
      .filter(({ drewAny }) => !drewAny)
      .map(({ fault }) => ({ fault, reason: message('faults.missed.nothingDrawn') }))
    return [...unfired, ...idle].map(({ fault, reason }) => ({
      type: 'FaultNotFired',
      time,
      fault: formatFault(fault),
      reason,
    }))
  }

  private add(fault: TaskFault | AfterFault, origin: FaultFired['origin']): void {
    const id = this.inTasks.all.length + this.afterPoints.length
    if (!('after' in fault)) return this.inTasks.add(new Planned(id, fault, origin))
    const planned = new Planned(id, fault, origin)
    this.afterPoints.push(planned)
    if (fault.after === 'task') this.afterTasks.push(planned)
  }

  /** Keeps chaos survivable: one drawn fault for a point, and no more losses than its job can take. */
  private admit(fault: TaskFault | AfterFault, tolerance: Tolerance): boolean {
    const rivals = 'after' in fault ? this.afterPoints : this.inTasks.all
    if (rivals.some(({ fault: rival }) => rival.stage === fault.stage && rival.partition === fault.partition))
      return false
    if (causesLoss(fault) && this.drawnLosses++ >= tolerance.losses) return false
    this.add(fault, 'chaos')
    return true
  }

  private pass(point: Point): Planned<AfterFault>[] {
    this.lastPoint = point
    this.lastTasks.clear()
    return this.due(point)
  }

  /** A slow task may end after later ones, and a replay that stopped at it would not have run those. */
  private advance(stageId: number, point: Point): void {
    const isBehind = (point.partition ?? Infinity) < (this.stagePoints.get(stageId)?.partition ?? 0)
    if (this.setBack.delete(stageId) || !isBehind) this.stagePoints.set(stageId, point)
  }

  private due(point: Point): Planned<AfterFault>[] {
    this.latest = point
    if (point.stage !== undefined) this.advance(point.stage, point)
    return (point.after === 'task' ? this.afterTasks : this.afterPoints).filter(
      ({ fault, pending }) => pending && pointFits(point, fault, this.progress),
    )
  }
}
