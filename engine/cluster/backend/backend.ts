import { rmSync } from 'node:fs'
import { textOf } from '../../model/errors'
import { message, type Text } from '../../model/text/message'
import { shuffleFolder } from '../executor/paths'
import type { Fault } from '../../model/faults/fault'
import { FaultPlan } from '../../model/faults/plan'
import type { Steering } from '../../model/faults/steering'
import { planCsv } from '../../runtime/input/csv'
import type { CsvOptions } from '../../runtime/input/options'
import { planText } from '../../runtime/input/text'
import type { Instruction, InstructionOf, Stimulus } from '../scheduler/protocol'
import { Scheduler } from '../scheduler/scheduler'
import type { Backend, BackendContext, SubmittedJob, JobOutcome, OutputFolder } from '../../runtime/context/backend'
import type { FromDriver } from '../driver/protocol'
import { Attempts, type PreparedStage } from './attempts'
import { JobWaiter } from './job-waiter'
import type { Cluster, ClusterOwner } from './cluster'
import { schedulerConfig } from './config'
import { LocalCluster } from './local-cluster'
import { createOutputFolder } from './output-folder'
import { ProcessCluster } from './process-cluster'

const TICK_MS = 50
/** A tick this late means that the program had the thread, and that heartbeats are waiting unread. */
const STALL_MS = 500

const isLaunch = ({ type }: Instruction): boolean => type === 'launch-task' || type === 'send-ahead'
const isBookkeeping = ({ type }: Instruction): boolean => type === 'emit' || type === 'task-settled'

/** A core need not idle while its last attempt is merged and audited. Any other instruction keeps its place. */
function launchesFirst(instructions: Instruction[]): Instruction[] {
  const [launches, bookkeeping] = [instructions.filter(isLaunch), instructions.filter(isBookkeeping)]
  return launches.length + bookkeeping.length === instructions.length ? [...launches, ...bookkeeping] : instructions
}

/** The first turn may end the present pass over the sockets, and the second follows a whole one. */
function afterPolling(): Promise<void> {
  return new Promise((resolve) => setImmediate(() => setImmediate(resolve)))
}

/** Carries out the scheduler's instructions, and feeds it what then happens. */
export class LabBackend implements Backend, ClusterOwner {
  readonly defaultParallelism: number
  readonly scheduler: Scheduler
  readonly broadcasts = new Map<number, { bytes: Uint8Array; value: unknown }>()
  readonly attempts: Attempts
  private readonly cluster: Cluster
  private readonly jobs = new Map<number, JobWaiter>()
  /** Each stage's latest attempt; an older one launches nothing more. */
  private readonly stages = new Map<number, PreparedStage>()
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
    this.attempts = new Attempts(context, this.cluster, this.stages, (stimulus) => this.post(stimulus))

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

  async executorLost(executorId: string, reason: Text): Promise<void> {
    // The news can overtake results that wait in a socket, and would then blame a task that had succeeded.
    await afterPolling()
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
    const { attempts, cluster, context } = this
    switch (instruction.type) {
      case 'emit':
        return context.emit(instruction.event)
      case 'launch-task':
        return attempts.launch(instruction)
      case 'task-settled':
        return attempts.settle(instruction, time, this.jobs.get(instruction.resultFor ?? NaN))
      case 'send-ahead':
        return attempts.sendAhead(instruction)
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
      this.stages.set(stageId, { resultOf: shuffleId === undefined ? active : undefined, ...shipped })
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
}
