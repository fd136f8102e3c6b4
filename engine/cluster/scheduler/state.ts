import { ChurningMap } from '../../model/churning-map'
import type { AfterFault } from '../../model/faults/fault'
import type { FaultPlan } from '../../model/faults/plan'
import type { FaultPlace, Planned } from '../../model/faults/planned'
import { BlockLocations } from './block-locations'
import { Executors, seatCount } from './executors'
import { MapOutputs } from './map-outputs'
import { InstructionBuffer } from './instruction-buffer'
import { Pause } from './pause'
import type { Precedent, SchedulerConfig } from './protocol'
import { RunQueue } from './run-queue'
import { StageGraph, type Stage } from './stage-graph'
import type { TaskAttempt, Task, TaskSet } from './task-set'

/** All that the scheduler knows. The functions in the files beside this one are its transitions. */
export class State {
  readonly out = new InstructionBuffer()
  readonly graph: StageGraph
  readonly mapOutputs = new MapOutputs()
  readonly blocks: BlockLocations
  readonly executors: Executors
  readonly queue: RunQueue
  readonly pause: Pause = new Pause(this)
  /** The attempts that have not ended, by task id. */
  readonly attempts = new ChurningMap<number, TaskAttempt>()
  nextTaskId = 0
  /** Stages that a fetch failure has set aside until `resubmitAt`. */
  readonly failedStages = new Set<Stage>()
  resubmitAt = Infinity
  /** Slow tasks that may get a speculative copy, as of the last tick. */
  speculatable: { set: TaskSet; task: Task; original: TaskAttempt }[] = []

  constructor(
    readonly config: SchedulerConfig,
    readonly faults: FaultPlan,
    private readonly applyFault: (state: State, planned: Planned<AfterFault>, place: FaultPlace) => void,
    readonly precedent?: Precedent,
  ) {
    this.graph = new StageGraph(precedent, config.listedShuffleDepth)
    this.blocks = new BlockLocations(this.out, config.cacheVisibilityTracking)
    this.executors = new Executors(config, this.out)
    this.queue = new RunQueue(seatCount(config))
  }

  /** They strike once the present change is whole. `place` is the task or stage that has just finished. */
  faultsDue(due: readonly Planned<AfterFault>[], place: FaultPlace): void {
    for (const planned of due) this.out.later(() => planned.pending && this.applyFault(this, planned, place))
  }
}
