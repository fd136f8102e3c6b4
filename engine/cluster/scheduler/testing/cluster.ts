// Executors that exist only as data: they hold blocks and shuffle files, take time, and die.
import assert from 'node:assert/strict'
import type { Lineage } from '../../../runtime/lineage/graph'
import type { Evaluation } from '../../../runtime/task/report'
import type { Instruction, InstructionOf, SchedulerQueries, Stimulus } from '../protocol'
import type { Clock } from './clock'
import { SimulatedCore } from './core'
import type { Random } from './random'
import type { Scenario } from './scenario'
import type { SimulatedTask } from './task'

export type Prepared = InstructionOf<'prepare-stage'>

/** An evaluation whose only update is its count of records. */
export type Counted = Omit<Evaluation, 'updates' | 'ranToEnd'>

export interface Process {
  id: string
  /** False once it is dead or frozen. */
  responsive: boolean
  dead: boolean
  /** When its latest message reaches the driver; later ones cannot overtake it. */
  deliveredAt: number
  blocks: Map<string, { records: number[]; madeBy: Counted[] }>
  /** By the id of the map task. */
  files: Map<number, number[][]>
}

export class SimulatedCluster {
  readonly processes = new Map<string, Process>()
  readonly tasks = new Map<number, SimulatedTask>()
  readonly lineage: Lineage
  private readonly cores = new Map<string, SimulatedCore>()
  private readonly stages = new Map<number, Prepared>()

  constructor(
    readonly scenario: Scenario,
    readonly clock: Clock,
    readonly random: Random,
    readonly queries: SchedulerQueries,
    readonly deliver: (stimulus: Stimulus) => void,
  ) {
    this.lineage = scenario.lineage
  }

  follow(instruction: Instruction) {
    switch (instruction.type) {
      case 'start-executor':
        return this.start(instruction.executorId)
      case 'remove-executor':
        return this.crash(this.processes.get(instruction.executorId)!)
      case 'drop-shuffle-files':
        return this.processes.get(instruction.executorId)!.files.clear()
      case 'remove-block':
        return this.processes
          .get(instruction.executorId)!
          .blocks.delete(`${instruction.rddId}:${instruction.partition}`)
      case 'prepare-stage':
        return this.stages.set(instruction.stageId, instruction)
      case 'launch-task': {
        const { task, core, faults, sentAhead } = instruction
        if (sentAhead) return assert(this.tasks.has(task.taskId), 'a core dropped a task that was taken for begun')
        return this.core(task.executorId, core).launch(task, this.stages.get(task.stageId)!, faults)
      }
      case 'send-ahead':
        return this.core(instruction.executorId, instruction.core).receive(instruction.after, instruction.tasks)
      case 'recall': {
        const { task, core } = instruction
        return this.clock.after(this.random.int(0, 5), () => this.core(task.executorId, core).recall(task.taskId))
      }
      case 'kill-task':
        return this.tasks.get(instruction.task.taskId)!.kill()
    }
  }

  send(process: Process, stimulus: Stimulus) {
    process.deliveredAt = Math.max(process.deliveredAt, this.clock.now + this.random.int(0, 5))
    this.clock.after(process.deliveredAt - this.clock.now, () => this.deliver(stimulus))
  }

  crash(process: Process) {
    if (process.dead) return
    Object.assign(process, { dead: true, responsive: false })
    process.blocks.clear()
    // The news may come before the process's last messages, or long after another task has failed to fetch from it.
    const lost: Stimulus = { type: 'executor-lost', executorId: process.id, reason: 'signal SIGKILL' }
    this.clock.after(this.random.pick([0, 3, 60]), () => this.deliver(lost))
  }

  private core(executorId: string, index: number) {
    const key = `${executorId}:${index}`
    if (!this.cores.has(key)) this.cores.set(key, new SimulatedCore(this, this.processes.get(executorId)!))
    return this.cores.get(key)!
  }

  private start(id: string) {
    const process: Process = { id, responsive: true, dead: false, deliveredAt: 0, blocks: new Map(), files: new Map() }
    this.processes.set(id, process)
    const beat = () => {
      if (!process.responsive) return
      this.send(process, { type: 'heartbeat', executorId: id })
      this.clock.after(400, beat)
    }
    this.clock.after(this.random.pick([10, 100, 1200]), () => {
      if (this.random.chance(this.scenario.accidents.failedStart)) return this.crash(process)
      this.send(process, { type: 'executor-registered', executorId: id })
      beat()
    })
  }
}
