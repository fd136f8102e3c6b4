// Judges a run from the scheduler's instructions alone, and marks the rare paths that it took.
import assert from 'node:assert/strict'
import { say } from '../../../model/text/say'
import type { RunEvent, StageInfo, TaskInfo } from '../../../model/events'
import type { Instruction, SchedulerConfig, TaskSettled } from '../protocol'

const COUNTED = ['ExceptionFailure', 'ExecutorLostFailure', 'TaskResultLost']

const JOB_ERRORS = {
  'abort: task failures': /^Job aborted due to stage failure: Task \d+ in stage [\d.]+ failed \d+ times, most recent/,
  'abort: fetch failures': /has failed the maximum allowable number of times/,
  'abort: no rollback': /indeterminate output was failed and retried/,
  'abort: not serializable': /^Task not serializable$/,
  'abort: no executors': /died before they could register/,
  'abort: stopped': /SparkContext was shut down/,
}

export const MARKS = [
  ...Object.keys(JOB_ERRORS),
  ...['ExceptionFailure', 'FetchFailed', 'ExecutorLostFailure', 'TaskResultLost', 'TaskKilled', 'TaskCommitDenied'],
  ...['task-error', 'kill-executor', 'freeze-executor', 'fetch-failure', 'lose-result', 'evict-block', 'straggler'],
  ...['Resubmitted', 'origin: chaos', 'origin: manual', 'unfired fault', 'heartbeat timeout', 'task left its cache'],
  ...['skipped stage', 'shared stage', 'empty job', 'empty stage attempt', 'rolled back while running'],
  ...['speculative copy won', 'late twin', 'zombie result taken', 'result refused', 'map output merged twice'],
  ...['block lost', 'block evicted', 'block unpersisted', 'fetch failure of an old attempt', 'unlisted stage'],
  ...['follower', 'follower of a zombie', 'follower taken back', 'recall'],
]

export class Checker {
  readonly marks = new Set<string>()
  private readonly executors = new Set<string>()
  private readonly busyCores = new Set<string>()
  private readonly running = new Map<number, { task: TaskInfo; core: string }>()
  private readonly mapSuccesses = new Set<number>()
  private readonly mergedPieces = new Set<string>()
  private readonly jobs = new Map<number, StageInfo[]>()
  private readonly stages = new Map<number, { info: StageInfo; attempt: number; open: boolean }>()
  private readonly prepared = new Set<number>()
  private readonly failures = new Map<string, number>()
  /** Every task id that was given out, and whether an attempt has had it. */
  private readonly ids: boolean[] = []

  constructor(private readonly config: SchedulerConfig) {}

  check(instructions: Instruction[]) {
    const preparedNow = new Set<number>()
    for (const instruction of instructions) {
      if (instruction.type === 'emit') this.event(instruction.event)
      if (instruction.type === 'remove-executor') this.executors.delete(instruction.executorId)
      if (instruction.type === 'task-settled') this.settled(instruction)
      if (instruction.type === 'kill-task') assert(this.running.has(instruction.task.taskId), 'killed an ended task')
      if (instruction.type === 'release-stage') assert(this.prepared.delete(instruction.stageId), 'nothing to release')
      if (instruction.type === 'prepare-stage') {
        this.prepared.add(instruction.stageId)
        preparedNow.add(instruction.stageId)
      }
      if (instruction.type === 'launch-task') {
        assert(!preparedNow.has(instruction.task.stageId), 'launched before the stage could be refused')
        this.launched(instruction.task, instruction.core, instruction.sentAhead)
      }
      if (instruction.type === 'send-ahead') for (const { taskId } of instruction.tasks) this.giveOut(taskId, false)
      this.mark('recall', instruction.type === 'recall')
    }
  }

  finish() {
    assert.deepEqual([...this.running.keys()], [], 'attempts that never settled')
    assert.deepEqual([...this.jobs.keys()], [], 'jobs that never ended')
    assert.deepEqual([...this.prepared], [], 'stages that were never released')
    assert(![...this.stages.values()].some(({ open }) => open), 'a stage attempt never completed')
  }

  private mark(name: string, when = true) {
    if (when) this.marks.add(name)
  }

  private giveOut(taskId: number, used: boolean) {
    assert(taskId <= this.ids.length && !this.ids[taskId], 'a task id was skipped, or used twice')
    this.ids[taskId] = used
  }

  private launched(task: TaskInfo, index: number, sentAhead: boolean) {
    const core = `${task.executorId}:${index}`
    const stage = this.stages.get(task.stageId)!
    const current = stage.open && stage.attempt === task.stageAttempt
    this.mark('follower', sentAhead)
    this.mark('follower of a zombie', sentAhead && !current)
    this.mark('follower taken back', !sentAhead && task.taskId < this.ids.length)
    this.giveOut(task.taskId, true)
    assert(this.executors.has(task.executorId), 'launched on an executor that is not there')
    assert(index >= 0 && index < this.config.cores && !this.busyCores.has(core), 'launched on a busy core')
    assert(this.prepared.has(task.stageId) && (current || sentAhead), 'a zombie launched')
    assert(!current || task.index < stage.info.numTasks)
    const twins = [...this.running.values()].filter((other) => keyOf(other.task) === keyOf(task))
    assert.equal(twins.length, task.speculative ? 1 : 0, 'wrong number of copies')
    assert(!task.speculative || (this.config.speculation.enabled && twins[0].task.host !== task.host))
    this.mark('task left its cache', task.locality === 'ANY')
    this.busyCores.add(core)
    this.running.set(task.taskId, { task, core })
  }

  private settled({ task, reason, merge, resultFor }: TaskSettled) {
    const stage = this.stages.get(task.stageId)!
    const current = stage.open && stage.attempt === task.stageAttempt
    const isMap = stage.info.shuffleId !== undefined
    this.mark(reason.kind, reason.kind !== 'Success')
    if (reason.kind === 'Resubmitted') {
      assert(this.mapSuccesses.delete(task.taskId) && current && !merge && !this.config.shuffleService)
      return assert(!this.executors.has(task.executorId))
    }
    assert(this.busyCores.delete(this.running.get(task.taskId)?.core ?? ''), 'settled twice')
    this.running.delete(task.taskId)
    if (current && COUNTED.includes(reason.kind))
      this.failures.set(keyOf(task), (this.failures.get(keyOf(task)) ?? 0) + 1)
    this.mark('late twin', reason.message?.startsWith('Finish but did not commit') ?? false)
    this.mark('fetch failure of an old attempt', reason.kind === 'FetchFailed' && task.stageAttempt < stage.attempt)
    if (reason.kind !== 'Success') return assert(!merge && resultFor === undefined, 'merged a failure')

    this.failures.delete(keyOf(task))
    const wanted = [...this.jobs.values()].some((stages) => stages.some(({ stageId }) => stageId === task.stageId))
    const piece = `${task.stageId}:${task.partition}`
    // No event says which jobs share a stage that none of them listed.
    const isKnown = wanted || this.config.listedShuffleDepth === undefined
    if (isMap) assert.equal(merge, isKnown ? wanted : merge, 'a map task is merged for as long as a job has its stage')
    else assert(!merge || (wanted && !this.mergedPieces.has(piece)), 'a result was merged twice, or too late')
    assert.equal(resultFor !== undefined, merge && !isMap)
    this.mark('map output merged twice', merge && this.mergedPieces.has(piece))
    this.mark('speculative copy won', merge && task.speculative)
    this.mark('zombie result taken', merge && !isMap && !current)
    this.mark('result refused', !merge && !isMap && wanted)
    if (merge) this.mergedPieces.add(piece)
    if (isMap) this.mapSuccesses.add(task.taskId)
  }

  private event(event: RunEvent) {
    switch (event.type) {
      case 'ExecutorAdded':
        return this.executors.add(event.executorId)
      case 'ExecutorRemoved':
        return this.mark('heartbeat timeout', event.reason.includes('heartbeat'))
      case 'JobStart': {
        const active = new Set([...this.jobs.values()].flat().map(({ stageId }) => stageId))
        for (const { stageId, parentIds } of event.stages) {
          if (this.config.listedShuffleDepth === undefined)
            assert(parentIds.every((id) => id < stageId) && (active.has(stageId) || !this.stages.has(stageId)))
          this.mark('shared stage', active.has(stageId))
        }
        this.mark('empty job', event.stages.length === 0)
        return this.jobs.set(event.jobId, event.stages)
      }
      case 'JobEnd':
        return this.jobEnded(event.jobId, event.error)
      case 'StageSubmitted': {
        const before = this.stages.get(event.stage.stageId)
        assert(!before?.open && event.attempt === (before?.attempt ?? -1) + 1, 'stage attempts overlap or skip')
        const listed = this.jobs.get(event.jobId!)!
        if (!listed.some(({ stageId }) => stageId === event.stage.stageId)) {
          assert(this.config.listedShuffleDepth !== undefined, 'ran a stage of no job')
          this.mark('unlisted stage')
          this.jobs.set(event.jobId!, [...listed, event.stage])
        }
        this.mark('empty stage attempt', event.stage.numTasks === 0)
        return this.stages.set(event.stage.stageId, { info: event.stage, attempt: event.attempt, open: true })
      }
      case 'StageCompleted': {
        const stage = this.stages.get(event.stageId)!
        assert(stage.open && stage.attempt === event.attempt, 'completed a stage attempt that was not running')
        this.mark('rolled back while running', event.failureReason?.endsWith('is running again.') ?? false)
        return (stage.open = false)
      }
      case 'BlockUpdated':
        return this.mark(`block ${event.change}`, ['lost', 'evicted', 'unpersisted'].includes(event.change))
      case 'FaultFired':
        this.mark(`origin: ${event.origin}`, event.origin !== 'plan')
        return this.mark(event.fault.split(':')[0])
      case 'FaultNotFired':
        assert.doesNotMatch(say(event.reason), /undefined|NaN/)
        return this.mark('unfired fault')
    }
  }

  private jobEnded(jobId: number, error?: string) {
    const stages = this.jobs.get(jobId)!
    assert(this.jobs.delete(jobId), 'a job ended twice')
    if (error === undefined)
      return this.mark(
        'skipped stage',
        stages.some(({ stageId }) => !this.stages.has(stageId)),
      )
    const cause = Object.entries(JOB_ERRORS).find(([, pattern]) => pattern.test(error))
    assert(cause, `a job failed for no known reason: ${error}`)
    this.mark(cause[0])
    const [, index, stage] = /Task (\d+) in stage ([\d.]+) failed/.exec(error) ?? []
    if (stage) assert.equal(this.failures.get(`${stage}:${index}`), this.config.maxTaskFailures, error)
  }
}

function keyOf({ stageId, stageAttempt, index }: TaskInfo): string {
  return `${stageId}.${stageAttempt}:${index}`
}
