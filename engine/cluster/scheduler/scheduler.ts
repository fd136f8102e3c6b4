import type { FaultPlan } from '../../model/faults/plan'
import type { Steering } from '../../model/faults/steering'
import { message } from '../../model/text/message'
import { withEnglish } from '../../model/text/say'
import { isRegistered } from './executors'
import { notePace, recallFromSlowAttempts, takeBack } from './followers'
import { applyFault, evictOnRequest, faultReached, killOnRequest } from './inject'
import { endJob, failAllJobs } from './job-ends'
import { loseExecutor } from './losses'
import { launchTasks, noteLongWaits, startFollower } from './placement'
import type { Instruction, MapOutput, Precedent, SchedulerConfig, SchedulerQueries, Stimulus } from './protocol'
import { findSpeculatable } from './speculation'
import { stageNodes } from '../../runtime/lineage/graph'
import { resubmitFailedStages, submitJob } from './stages'
import { State } from './state'
import { settle, taskEnded } from './task-ends'

type StimulusOf<Type extends Stimulus['type']> = Extract<Stimulus, { type: Type }>

/** Spark's scheduling and recovery as a pure state machine: it has no clock, does no I/O and draws no random number. */
export class Scheduler implements SchedulerQueries {
  private readonly state: State
  private stopped = false

  constructor(config: SchedulerConfig, faults: FaultPlan, precedent?: Precedent) {
    this.state = new State(config, faults, applyFault, precedent)
  }

  handle(stimulus: Stimulus, time: number): Instruction[] {
    const { out } = this.state
    out.time = time
    if (!this.stopped) {
      this.dispatch(stimulus)
      out.runSteps()
      if (stimulus.type !== 'heartbeat') launchTasks(this.state)
      if (!this.stopped) this.state.pause.announce()
    } else if (stimulus.type === 'job-submitted') {
      out.send({ type: 'job-ended', jobId: stimulus.job.jobId, error: message('cluster.stoppedContext') })
    }
    return out.take()
  }

  get epoch(): number {
    return this.state.mapOutputs.epoch
  }

  mapOutputs(shuffleId: number): readonly (MapOutput | undefined)[] {
    return this.state.mapOutputs.of(shuffleId)
  }

  blockLocations(rddId: number, partition: number): string[] {
    return this.state.blocks.readableAt(rddId, partition)
  }

  hasAllOutputs(shuffleId: number): boolean {
    return this.state.mapOutputs.isComplete(shuffleId)
  }

  /** The one that an injected fetch failure strikes. */
  firstShuffleRead(stageId: number): number {
    const { lineage, rdd } = this.state.graph.stages.get(stageId)!
    const dependencies = stageNodes(lineage, rdd.id).flatMap((node) => node.dependencies)
    return dependencies.find((dependency) => dependency.kind === 'shuffle')!.shuffleId
  }

  private dispatch(stimulus: Stimulus): void {
    const { state } = this
    const { executors, attempts, out } = state
    switch (stimulus.type) {
      case 'start':
        return executors.start()
      case 'executor-registered': {
        const wasReady = executors.ready
        executors.register(stimulus.executorId, stimulus.pid, stimulus.maxMemory)
        return wasReady || !executors.ready ? undefined : state.faultsDue(state.faults.afterStart(), {})
      }
      case 'executor-lost': {
        const executor = executors.get(stimulus.executorId)
        return executor && loseExecutor(state, executor, stimulus.reason)
      }
      case 'heartbeat': {
        const executor = executors.registered(stimulus.executorId)
        if (executor) executor.lastHeard = out.time
        return
      }
      case 'job-submitted':
        return state.pause.unlessPaused(() => submitJob(state, stimulus.job))
      case 'job-aborted':
        return this.abortJob(stimulus)
      case 'task-ended':
        return this.endAttempt(stimulus)
      case 'recalled': {
        const attempt = attempts.get(stimulus.taskId)
        return attempt && takeBack(state, attempt)
      }
      case 'fault-reached': {
        const attempt = attempts.get(stimulus.taskId)
        return attempt && faultReached(state, attempt, stimulus.faultId)
      }
      case 'block-updated':
        return this.updateBlock(stimulus)
      case 'rdd-unpersisted':
        state.blocks.removeEverywhere(state.blocks.find(stimulus.rddId), 'unpersisted')
        return out.emit({ type: 'UnpersistRDD', time: out.time, rddId: stimulus.rddId })
      case 'kill-requested':
        return killOnRequest(state, stimulus.executorId)
      case 'steered':
        return this.steer(stimulus.steering)
      case 'tick':
        return this.tick(stimulus.stalled ?? false)
      case 'stop':
        return this.stop()
    }
  }

  private endAttempt({ taskId, outcome, brief = false, goesOn }: StimulusOf<'task-ended'>): void {
    const { state } = this
    const attempt = state.attempts.get(taskId)
    if (!attempt) return
    const { followers } = attempt
    if (goesOn) attempt.followers = []
    notePace(state, attempt.set, brief)
    taskEnded(state, attempt, outcome)
    if (goesOn && followers.length > 0) startFollower(state, attempt, followers)
  }

  private steer(steering: Steering): void {
    const { pause } = this.state
    switch (steering.action) {
      case 'pause':
        return pause.request()
      case 'step':
        return pause.step()
      case 'resume':
      case 'resume-to-fault':
        return pause.resume(steering.action === 'resume-to-fault')
      case 'evict':
        return evictOnRequest(this.state, steering)
    }
  }

  private abortJob({ jobId, stageId, reason }: StimulusOf<'job-aborted'>): void {
    const { jobs, stages } = this.state.graph
    const sharing = stageId === undefined ? [] : (stages.get(stageId)?.jobs ?? [])
    for (const job of new Set([jobs.get(jobId), ...sharing])) if (job) endJob(this.state, job, reason)
  }

  private updateBlock({ type, ...update }: StimulusOf<'block-updated'>): void {
    const { executors, blocks, attempts, out } = this.state
    if (!executors.registered(update.executorId)) return
    const block = blocks.update({ type: 'BlockUpdated', time: out.time, ...update })
    const maker = update.taskId === undefined ? undefined : attempts.get(update.taskId)
    if (block && maker && !block.visible) (maker.computed ??= []).push(block)
  }

  private tick(stalled: boolean): void {
    const { state } = this
    const { executors, config, out } = state
    state.queue.openPrepared()
    for (const executor of executors.seats.filter(isRegistered)) {
      if (stalled) executor.lastHeard = executor.lastProgress = out.time
      const silence = Math.round(out.time - executor.lastHeard)
      if (silence <= config.heartbeatTimeoutMs) continue
      loseExecutor(state, executor, message('cluster.heartbeatTimeout', { ms: silence }))
    }
    resubmitFailedStages(state)
    if (stalled) return
    noteLongWaits(state)
    recallFromSlowAttempts(state)
    state.speculatable = findSpeculatable(state)
  }

  private stop(): void {
    const { state } = this
    this.stopped = true
    const unfired = state.faults.close(state.out.time)
    const reason = message('cluster.shutDown')
    for (const attempt of state.attempts.values()) {
      settle(state, attempt, { kind: 'TaskKilled', ...withEnglish('message', attempt.killReason ?? reason) })
    }
    failAllJobs(state, reason)
    state.out.later(() => unfired.forEach((event) => state.out.emit(event)))
  }
}
