// Plays the driver's part by hand, so that a test can put messages in any order.
import type { EventOf, RunEvent, TaskInfo } from '../../../model/events'
import { FaultPlan } from '../../../model/faults/plan'
import { parseFault } from '../../../model/faults/syntax'
import type { LineageNode } from '../../../runtime/lineage/graph'
import { say } from '../../../model/text/say'
import type { Instruction, InstructionOf, SchedulerConfig, Stimulus } from '../protocol'
import type { TaskOutcome } from '../../../runtime/task/outcome'
import { Scheduler } from '../scheduler'
import { Checker } from './checker'
import { CONFIG, LineageBuilder } from './lineage'
import { range } from './random'

export type Launch = InstructionOf<'launch-task'>

/** `stage.stageAttempt:partition@executor` */
export function nameOf({ stageId, stageAttempt, partition, executorId }: TaskInfo): string {
  return `${stageId}.${stageAttempt}:${partition}@${executorId}`
}

export class Script {
  readonly rdd = new LineageBuilder()
  readonly scheduler: Scheduler
  readonly log: Instruction[] = []
  /** Whether a new executor registers at once. */
  registers = true
  private readonly checker: Checker
  private readonly launches = new Map<number, Launch>()
  private time = 0
  private jobs = 0

  constructor(config: Partial<SchedulerConfig> = {}, ...faults: string[]) {
    this.scheduler = new Scheduler({ ...CONFIG, ...config }, new FaultPlan(faults.map(parseFault), 0))
    this.checker = new Checker({ ...CONFIG, ...config })
    this.tell({ type: 'start' })
  }

  tell(stimulus: Stimulus) {
    const instructions = this.scheduler.handle(stimulus, this.time)
    this.checker.check(instructions)
    for (const instruction of instructions) {
      this.log.push(instruction)
      if (instruction.type === 'launch-task') this.launches.set(instruction.task.taskId, instruction)
      if (instruction.type === 'task-settled') this.launches.delete(instruction.task.taskId)
    }
    for (const instruction of instructions) {
      if (instruction.type !== 'start-executor' || !this.registers) continue
      this.tell({ type: 'executor-registered', executorId: instruction.executorId })
    }
    if (instructions.some(({ type }) => type === 'prepare-stage')) this.tell({ type: 'tick' })
    return instructions
  }

  submit({ id, numPartitions }: LineageNode, partitions = range(numPartitions)) {
    const description = { name: 'count at program.ts:9', purpose: 'action' } as const
    this.tell({
      type: 'job-submitted',
      job: { jobId: this.jobs++, description, lineage: this.rdd.nodes, rddId: id, partitions },
    })
  }

  /** Lets time pass with every executor but the `silent` ones sending heartbeats. */
  wait(ms: number, ...silent: string[]) {
    this.time += ms
    for (const { executorId } of this.events('ExecutorAdded')) {
      if (!silent.includes(executorId)) this.tell({ type: 'heartbeat', executorId })
    }
    this.tell({ type: 'tick' })
  }

  get running(): string[] {
    return [...this.launches.values()].map(({ task }) => nameOf(task))
  }

  launch(name: string): Launch {
    const launch = [...this.launches.values()].find(({ task }) => nameOf(task) === name)
    if (!launch) throw new Error(`${name} is not running, only ${this.running.join(' ')}`)
    return launch
  }

  /** Returns the attempt's settlement. */
  end(name: string, outcome: TaskOutcome = { kind: 'Success' }) {
    const instructions = this.tell({ type: 'task-ended', taskId: this.launch(name).task.taskId, outcome })
    return instructions.find((instruction) => instruction.type === 'task-settled')!
  }

  throwIn(name: string) {
    return this.end(name, { kind: 'ExceptionFailure', message: 'Error: boom' })
  }

  failFetch(name: string, executorId: string | null, mapIndex = -1, shuffleId = 0) {
    return this.end(name, { kind: 'FetchFailed', message: 'no file', executorId, shuffleId, mapIndex })
  }

  reach(name: string) {
    const { task, faults } = this.launch(name)
    this.tell({ type: 'fault-reached', taskId: task.taskId, faultId: faults[0].id })
  }

  cache(name: string, { id: rddId }: LineageNode) {
    const { executorId, partition, taskId } = this.launch(name).task
    const sizes = { memoryBytes: 1, diskBytes: 0 }
    this.tell({ type: 'block-updated', executorId, rddId, partition, taskId, change: 'stored', ...sizes })
  }

  lose(executorId: string) {
    this.tell({ type: 'executor-lost', executorId, reason: 'exit code 1' })
  }

  /** Lets the oldest attempt succeed, over and over, until none runs or the oldest is in stage `until`. */
  finish(until?: number, before: (name: string) => void = () => {}) {
    for (const { task } of this.launches.values()) {
      if (task.stageId === until) return
      before(nameOf(task))
      this.end(nameOf(task))
    }
  }

  sent<Type extends Instruction['type']>(type: Type) {
    return this.log.filter((instruction): instruction is InstructionOf<Type> => instruction.type === type)
  }

  events<Type extends RunEvent['type']>(type: Type) {
    return this.sent('emit').flatMap(({ event }) => (event.type === type ? (event as EventOf<Type>) : []))
  }

  /** `stage.attempt×tasks` */
  get submitted(): string[] {
    return this.events('StageSubmitted').map(({ stage, attempt }) => `${stage.stageId}.${attempt}×${stage.numTasks}`)
  }

  get errors(): (string | undefined)[] {
    return this.sent('job-ended').map(({ error }) => error && say(error))
  }
}
