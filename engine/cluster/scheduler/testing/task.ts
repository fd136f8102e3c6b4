// One attempt on a simulated executor. It finds its input only where the scheduler says that it is.
import type { ArmedFault } from '../../../model/faults/fault'
import { parentPartitions, stageNodes } from '../../../runtime/lineage/graph'
import type { TaskIdentity } from '../../../runtime/task/context'
import type { TaskOutcome } from '../../../runtime/task/outcome'
import type { Counted, Prepared, Process, SimulatedCluster } from './cluster'
import { isCounted, transform } from './model'
import { range } from './random'

class FetchFailure extends Error {
  constructor(readonly outcome: TaskOutcome) {
    super()
  }
}

export class SimulatedTask {
  records: number[] = []
  readonly evaluations: Counted[] = []
  readonly blocksRead: { rddId: number; partition: number; madeBy: Counted[] }[] = []
  private recordsRead = 0
  private ended = false

  constructor(
    private readonly cluster: SimulatedCluster,
    private readonly process: Process,
    private readonly info: TaskIdentity,
    readonly stage: Prepared,
    private readonly faults: ArmedFault[],
    private readonly onEnd: (outcome: TaskOutcome) => void,
  ) {
    this.resume(this.run(), this.duration())
  }

  kill() {
    this.cluster.clock.after(this.cluster.random.pick([0, 20, 400]), () => this.end({ kind: 'TaskKilled' }))
  }

  private duration() {
    const { random, scenario } = this.cluster
    if (random.chance(scenario.accidents.slowTask)) return random.int(200, 700)
    return random.int(0, scenario.config.followers ? 2 : 20)
  }

  private resume(steps: Generator<number, TaskOutcome | undefined>, delay: number) {
    this.cluster.clock.after(delay, () => {
      if (this.ended || !this.process.responsive) return
      const step = steps.next()
      if (!step.done) this.resume(steps, step.value)
      else if (step.value) this.end(step.value)
    })
  }

  private end(outcome: TaskOutcome) {
    if (this.ended || !this.process.responsive) return
    this.ended = true
    this.onEnd(outcome)
  }

  /** Yields how long each step takes. It returns no outcome when its executor is about to die. */
  private *run(): Generator<number, TaskOutcome | undefined> {
    const { random, scenario } = this.cluster
    for (const phase of ['before', 'after']) {
      const due = this.faults.filter(({ moment }) =>
        phase === 'before'
          ? moment === 'start'
          : moment === 'end' || (moment !== 'start' && moment <= this.recordsRead),
      )
      for (const { id, kind, ms } of due) {
        this.cluster.send(this.process, { type: 'fault-reached', taskId: this.info.taskId, faultId: id })
        if (kind === 'task-error') return { kind: 'ExceptionFailure', message: 'Error: injected' }
        if (kind === 'fetch-failure') return this.injectedFetchFailure()
        if (kind === 'freeze-executor') this.process.responsive = false
        if (kind !== 'straggler') return undefined
        yield ms!
      }
      if (phase === 'after') break
      try {
        this.records = this.compute(this.stage.rddId, this.info.partition, [])
      } catch (error) {
        if (error instanceof FetchFailure) return error.outcome
        throw error
      }
      yield this.duration()
    }
    if (random.chance(scenario.accidents.crash)) return void this.cluster.crash(this.process)
    if (random.chance(scenario.accidents.exception)) {
      return random.chance(0.1) ? { kind: 'TaskCommitDenied' } : { kind: 'ExceptionFailure', message: 'Error: flaky' }
    }
    if (this.stage.shuffleId !== undefined) this.writeShuffle(this.stage.shuffleId)
    return { kind: 'Success' }
  }

  /** `madeBy` collects the evaluations that the records came from. */
  private compute(rddId: number, partition: number, madeBy: Counted[]): number[] {
    const { lineage, queries, processes, random, scenario } = this.cluster
    const node = lineage.get(rddId)!
    const key = `${rddId}:${partition}`
    const holders = node.storage === 'NONE' ? [] : queries.blockLocations(rddId, partition)
    const block = holders.map((id) => processes.get(id)!.blocks.get(key)).find((copy) => copy !== undefined)
    if (block) {
      this.recordsRead += block.records.length
      this.blocksRead.push({ rddId, partition, madeBy: block.madeBy })
      madeBy.push(...block.madeBy)
      return block.records
    }

    const own: Counted[] = []
    const inputs = node.dependencies.map((dependency) =>
      dependency.kind === 'narrow'
        ? parentPartitions(dependency.mapping, partition).flatMap((index) => this.compute(dependency.rddId, index, own))
        : this.fetch(dependency.shuffleId, partition),
    )
    const records = transform(node, partition, inputs)
    if (inputs.length === 0) this.recordsRead += records.length
    if (isCounted(node)) {
      const { taskId } = this.info
      own.push({ taskId, sequence: this.evaluations.length, site: `rdd:${rddId}`, partition, records: records.length })
      this.evaluations.push(own.at(-1)!)
    }
    madeBy.push(...own)
    if (node.storage === 'NONE') return records

    const fits = this.process.blocks.has(key) || !random.chance(scenario.accidents.noRoom)
    if (fits) this.process.blocks.set(key, { records, madeBy: own })
    this.cluster.send(this.process, {
      type: 'block-updated',
      executorId: this.process.id,
      rddId,
      partition,
      memoryBytes: fits ? 8 : 0,
      diskBytes: 0,
      change: fits ? 'stored' : 'too-large',
      taskId: this.info.taskId,
    })
    return records
  }

  private fetch(shuffleId: number, partition: number): number[] {
    const { queries, processes, scenario } = this.cluster
    const outputs = queries.mapOutputs(shuffleId)
    if (outputs.includes(undefined)) throw new FetchFailure(fetchFailed(shuffleId, -1, null))
    const records = outputs.flatMap((output, mapIndex) => {
      const { files, dead } = processes.get(output!.executorId)!
      const file = dead && !scenario.config.shuffleService ? undefined : files.get(output!.taskId)
      if (!file) throw new FetchFailure(fetchFailed(shuffleId, mapIndex, output!.executorId))
      return file[partition]
    })
    this.recordsRead += records.length
    return records
  }

  private injectedFetchFailure(): TaskOutcome {
    const dependencies = stageNodes(this.cluster.lineage, this.stage.rddId).flatMap((node) => node.dependencies)
    const { shuffleId } = dependencies.find((dependency) => dependency.kind === 'shuffle')!
    const [first] = this.cluster.queries.mapOutputs(shuffleId)
    return fetchFailed(shuffleId, first ? 0 : -1, first?.executorId ?? null)
  }

  private writeShuffle(shuffleId: number) {
    const { lineage } = this.cluster
    const { numPartitions } = [...lineage.values()].find(({ dependencies }) =>
      dependencies.some((dependency) => dependency.kind === 'shuffle' && dependency.shuffleId === shuffleId),
    )!
    // An indeterminate RDD deals its records out differently in every attempt.
    const offset = lineage.get(this.stage.rddId)!.determinism === 'indeterminate' ? this.info.taskId : 0
    const buckets = range(numPartitions).map((bucket) =>
      this.records.filter((record) => (record + offset) % numPartitions === bucket),
    )
    this.process.files.set(this.info.taskId, buckets)
  }
}

function fetchFailed(shuffleId: number, mapIndex: number, executorId: string | null): TaskOutcome {
  return { kind: 'FetchFailed', message: `Cannot fetch shuffle ${shuffleId}`, executorId, shuffleId, mapIndex }
}
