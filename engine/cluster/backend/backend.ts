import { rmSync } from 'node:fs'
import { ChurningMap } from '../../model/churning-map'
import { textOf } from '../../model/errors'
import type { TaskEnd, TaskInfo } from '../../model/events'
import { message, type Text } from '../../model/text/message'
import { shuffleFolder } from '../executor/paths'
import type { ArmedFault, Fault } from '../../model/faults/fault'
import { FaultPlan } from '../../model/faults/plan'
import type { Steering } from '../../model/faults/steering'
import { planCsv } from '../../runtime/input/csv'
import type { CsvOptions } from '../../runtime/input/options'
import { planText } from '../../runtime/input/text'
import type { CorePace, Instruction, Stimulus, TaskSettled } from '../scheduler/protocol'
import { Scheduler } from '../scheduler/scheduler'
import type { TaskIdentity } from '../../runtime/task/context'
import type { TaskResult, TaskSpec } from '../../runtime/task/spec'
import type {
  Backend,
  BackendContext,
  SubmittedJob,
  JobOutcome,
  OutputFolder,
  ShippedStage,
} from '../../runtime/context/backend'
import type { FromDriver } from '../driver/protocol'
import { JobWaiter } from './job-waiter'
import type { Cluster, ClusterOwner } from './cluster'
import { schedulerConfig } from './config'
import { LocalCluster } from './local-cluster'
import { createOutputFolder } from './output-folder'
import { ProcessCluster } from './process-cluster'

const TICK_MS = 50
/** A tick this late means that the program had the thread, and that heartbeats are waiting unread. */
const STALL_MS = 500

type InstructionOf<Type extends Instruction['type']> = Extract<Instruction, { type: Type }>

const isLaunch = ({ type }: Instruction): boolean => type === 'launch-task' || type === 'send-ahead'
const isBookkeeping = ({ type }: Instruction): boolean => type === 'emit' || type === 'task-settled'

/** A core need not idle while its last attempt is merged and audited. Any other instruction keeps its place. */
function launchesFirst(instructions: Instruction[]): Instruction[] {
  const [launches, bookkeeping] = [instructions.filter(isLaunch), instructions.filter(isBookkeeping)]
  return launches.length + bookkeeping.length === instructions.length ? [...launches, ...bookkeeping] : instructions
}

/** Carries out the scheduler's instructions, and feeds it what then happens. */
export class LabBackend implements Backend, ClusterOwner {
  readonly defaultParallelism: number
  readonly scheduler: Scheduler
  readonly broadcasts = new Map<number, { bytes: Uint8Array; value: unknown }>()
  private readonly cluster: Cluster
  private readonly jobs = new Map<number, JobWaiter>()
  /** Each stage's latest attempt; an older one launches nothing more. */
  private readonly stages = new Map<number, ShippedStage & { resultOf?: JobWaiter }>()
  /** Attempts that have not settled, with their result once it has come. */
  private readonly attempts = new ChurningMap<
    number,
    { task: TaskInfo; core: number; resultOf?: JobWaiter; result?: TaskResult }
  >()
  private readonly queue: Stimulus[] = []
  private readonly ticker: NodeJS.Timeout
  private stopped = false

  constructor(
    private readonly context: BackendContext,
    faults: Fault[],
    tellHost: (message: FromDriver) => void,
  ) {
    const config = schedulerConfig(context)
    this.defaultParallelism = config.local ? 1 : Math.max(config.executors * config.cores, 2)
    this.scheduler = new Scheduler(config, new FaultPlan(faults, context.experiment.seed))
    this.cluster = config.local ? new LocalCluster(context, this) : new ProcessCluster(context, this, tellHost)

    let lastTick = Date.now()
    this.ticker = setInterval(() => {
      const stalled = Date.now() - lastTick > STALL_MS
      lastTick = Date.now()
      this.post({ type: 'tick', stalled })
    }, TICK_MS)
    this.post({ type: 'start' })
  }

  planInput(format: 'text' | 'csv', paths: string, partitions: number, options: CsvOptions): unknown[] {
    return (format === 'text' ? planText : planCsv)(paths, partitions, options, this.context.workingDirectory)
  }

  createOutput(path: string): Promise<OutputFolder> {
    return createOutputFolder(path, this.context.workingDirectory)
  }

  runJob(job: SubmittedJob): Promise<JobOutcome> {
    return new Promise((finish) => {
      this.jobs.set(job.spec.jobId, new JobWaiter(job, this.context.settings['spark.driver.maxResultSize'], finish))
      this.post({ type: 'job-submitted', job: job.spec })
    })
  }

  unpersist(rddId: number): void {
    this.cluster.removeRdd(rddId)
    this.post({ type: 'rdd-unpersisted', rddId })
  }

  addBroadcast(id: number, bytes: Uint8Array, value: unknown): void {
    this.broadcasts.set(id, { bytes, value })
  }

  removeBroadcast(id: number, destroy: boolean): void {
    if (destroy) this.broadcasts.delete(id)
    this.cluster.removeBroadcast(id)
  }

  killExecutor(executorId: string): void {
    this.post({ type: 'kill-requested', executorId })
  }

  steer(steering: Steering): void {
    this.post({ type: 'steered', steering })
  }

  executorLost(executorId: string, reason: Text): void {
    // A replacement would meet the same disk.
    if (typeof reason !== 'string' && reason.code === 'common.diskFull')
      for (const jobId of [...this.jobs.keys()])
        this.post({ type: 'job-aborted', jobId, reason: message('cluster.jobAbortedBy', { reason }) })
    this.post({ type: 'executor-lost', executorId, reason })
  }

  async stop(): Promise<void> {
    clearInterval(this.ticker)
    // The program must not carry on from a job that only ended because the run did.
    this.jobs.clear()
    this.post({ type: 'stop' })
    this.stopped = true
    this.cluster.close()
  }

  taskEnded(result: TaskResult, pace?: CorePace): void {
    const attempt = this.attempts.get(result.taskId)
    if (!attempt) return
    attempt.result = result
    const outcome = attempt.resultOf?.judge(result) ?? result.outcome
    this.post({ type: 'task-ended', taskId: result.taskId, outcome, brief: pace?.brief, goesOn: pace?.goesOn })
  }

  coreRestarted(executorId: string, index: number): void {
    const killed = [...this.attempts.values()].find(
      ({ task, core }) => task.executorId === executorId && core === index,
    )
    if (killed) this.post({ type: 'task-ended', taskId: killed.task.taskId, outcome: { kind: 'TaskKilled' } })
  }

  /** Instructions may cause stimuli of their own, which wait their turn. */
  post(stimulus: Stimulus): void {
    if (this.stopped || this.queue.push(stimulus) > 1) return
    try {
      for (const next of this.queue) {
        const time = Date.now()
        const instructions = this.scheduler.handle(next, time)
        for (const instruction of launchesFirst(instructions)) this.carryOut(instruction, time)
        if (instructions.some(({ type }) => type === 'prepare-stage')) this.queue.push({ type: 'tick' })
      }
    } catch (error) {
      // Instructions were lost, so no job can be trusted to end. The caller may be the program, which could catch this.
      queueMicrotask(() => {
        throw error
      })
    } finally {
      this.queue.length = 0
    }
  }

  private carryOut(instruction: Instruction, time: number): void {
    const { cluster, context } = this
    switch (instruction.type) {
      case 'emit':
        return context.emit(instruction.event)
      case 'launch-task':
        return this.launch(instruction)
      case 'task-settled':
        return this.settle(instruction, time)
      case 'send-ahead':
        return this.sendAhead(instruction)
      case 'recall':
        return cluster.recall?.(instruction.task, instruction.core)
      case 'kill-task':
        return cluster.kill(instruction.task, instruction.core)
      case 'prepare-stage':
        return this.prepare(instruction)
      case 'release-stage':
        this.stages.delete(instruction.stageId)
        return cluster.releaseStage(instruction.stageId)
      case 'start-executor':
        return cluster.start(instruction.executorId)
      case 'remove-executor':
        return cluster.remove(instruction.executorId)
      case 'drop-shuffle-files':
        return rmSync(shuffleFolder(context.scratch, instruction.executorId), {
          recursive: true,
          force: true,
          maxRetries: 5,
        })
      case 'remove-block':
        return cluster.removeBlock(instruction.executorId, {
          rddId: instruction.rddId,
          partition: instruction.partition,
        })
      case 'job-ended':
        this.jobs.get(instruction.jobId)?.end(instruction.error)
        return void this.jobs.delete(instruction.jobId)
    }
  }

  private prepare({ jobId, stageId, rddId, shuffleId }: InstructionOf<'prepare-stage'>): void {
    const active = this.jobs.get(jobId)
    if (!active) return
    try {
      const shipped = active.job.ship({ stageId, rddId, shuffleId })
      this.stages.set(stageId, { ...shipped, resultOf: shuffleId === undefined ? active : undefined })
    } catch (error) {
      this.stages.delete(stageId)
      this.post({
        type: 'job-aborted',
        jobId,
        stageId,
        reason: message('cluster.jobAborted', { reason: textOf(error) }),
      })
    }
  }

  private launch({ task, core, faults, sentAhead }: InstructionOf<'launch-task'>): void {
    const { taskId, stageId } = task
    const stage = this.stages.get(stageId)
    this.attempts.set(taskId, { task, core, resultOf: stage?.resultOf, result: undefined })
    if (sentAhead) return
    try {
      const spec = this.specOf(task, faults)
      this.cluster.launch(task, core, stage!.code, spec)
    } catch (error) {
      this.post({
        type: 'task-ended',
        taskId,
        outcome: { kind: 'ExceptionFailure', message: textOf(error), fatal: true },
      })
    }
  }

  private sendAhead({ executorId, core, after, tasks }: InstructionOf<'send-ahead'>): void {
    const followers = tasks.map((task) => {
      try {
        return this.specOf(task, [])
      } catch (error) {
        return { taskId: task.taskId, failure: textOf(error) }
      }
    })
    this.cluster.sendAhead?.(executorId, core, after, followers)
  }

  private specOf({ taskId, stageId, stageAttempt, partition, attempt }: TaskIdentity, faults: ArmedFault[]): TaskSpec {
    const stage = this.stages.get(stageId)
    if (!stage) throw new Error(`Stage ${stageId} could not be serialized`)
    return { taskId, stageId, stageAttempt, partition, attempt, faults, splits: stage.splitsFor(partition) }
  }

  private settle({ task, reason, merge, resultFor }: TaskSettled, time: number): void {
    const { taskId, partition } = task
    const received = this.attempts.get(taskId)?.result
    this.attempts.delete(taskId)
    if (received && resultFor !== undefined) this.jobs.get(resultFor)?.keep(partition, received)
    const updates = this.context.auditor.settle(taskId, reason, merge, received?.report)
    const event: TaskEnd = { type: 'TaskEnd', time, taskId, reason, metrics: received?.metrics, updates }
    const read = received?.report.blocksRead ?? []
    // A cartesian product reads one block once for each record.
    const blocks = new Map(read.map(({ rddId, partition }) => [`${rddId}:${partition}`, { rddId, partition }]))
    if (blocks.size > 0) event.blocksRead = [...blocks.values()]
    const writes = received?.report.writes ?? []
    if (writes.length > 0) event.writes = writes.map(({ name, value }) => ({ name, value }))
    this.context.emit(event)
  }
}
