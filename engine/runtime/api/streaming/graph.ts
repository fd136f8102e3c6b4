import type { SparkContext } from '../context'
import { inBatch } from '../internals'
import type { RDD } from '../rdd'
import type { StorageLevel } from '../../../model/events'
import { message } from '../../../model/text/message'
import { errorOf } from '../../errors'
import type { Duration } from './duration'

export interface Batch {
  /** From 1. */
  number: number
  /** Its number times the batch duration, so that runs repeat. */
  time: number
}

type Awaitable<T> = T | Promise<T>

/** Makes a batch's RDD from its parents' RDDs for that batch, and from its own for the one before. */
export type Compute<T> = (parents: RDD<never>[], batch: Batch, self: Stream) => Awaitable<RDD<T>>

/** The driver's side of a DStream: one RDD for each batch. */
export class Stream {
  storage: StorageLevel = 'NONE'
  /** In batches. */
  checkpointEvery: number | undefined
  latest: { batch: Batch; rdd: RDD<unknown> } | undefined
  private readonly persisted: RDD<unknown>[] = []

  constructor(
    readonly graph: StreamGraph,
    private readonly parents: Stream[],
    private readonly compute: Compute<unknown>,
  ) {}

  async rddFor(batch: Batch): Promise<RDD<unknown>> {
    if (this.latest?.batch === batch) return this.latest.rdd
    const parents: RDD<unknown>[] = []
    for (const parent of this.parents) parents.push(await parent.rddFor(batch))
    const rdd = await this.compute(parents as RDD<never>[], batch, this)
    if (this.storage !== 'NONE' && rdd.getStorageLevel() === 'NONE') this.persisted.push(rdd.persist(this.storage))
    if (this.checkpoints(batch)) this.graph.checkpoint(rdd)
    // Spark's retention: the batch before, or two checkpoint intervals.
    if (this.persisted.length > 1 + (this.checkpointEvery ? 2 * this.checkpointEvery : 1))
      this.persisted.shift()!.unpersist()
    this.latest = { batch, rdd }
    return rdd
  }

  checkpoints(batch: Batch): boolean {
    return this.checkpointEvery !== undefined && batch.number % this.checkpointEvery === 0
  }

  /** Whether it is `other`, or is computed from it. */
  reads(other: Stream): boolean {
    const reached = new Set<Stream>([this])
    for (const stream of reached) for (const parent of stream.parents) reached.add(parent)
    return reached.has(other)
  }
}

interface Output {
  stream: Stream
  run(rdd: RDD<unknown>, batch: Batch): unknown
}

/** A context's streams and output operations, and the running of one batch through them. */
export class StreamGraph {
  readonly inputs: { stream: Stream; queue: unknown[] }[] = []
  readonly outputs: Output[] = []
  started = false
  private batches = 0

  constructor(
    readonly sc: SparkContext,
    readonly batchDuration: Duration,
  ) {}

  assertOpen(): void {
    if (!this.started) return
    throw errorOf(Error, message('api.alreadyStarted'))
  }

  /** Returns a function that runs the engine's later RDD calls as if from the program's present line. */
  pin(): <T>(body: () => T) => T {
    const { runtime } = this.sc.driver
    const place = runtime.callSite()
    return (body) => runtime.asIfCalledAt(place, body)
  }

  checkpoint({ dataset }: RDD<unknown>): void {
    const { checkpoints } = this.sc.driver
    checkpoints.useTemporaryDirectory()
    checkpoints.request(dataset, dataset.site)
  }

  /** A queue that no output reads is never taken from, so it does not count. */
  hasInput(): boolean {
    return this.inputs.some(
      ({ stream, queue }) => queue.length > 0 && this.outputs.some((output) => output.stream.reads(stream)),
    )
  }

  /** As in Spark, all of a batch's RDDs are made first, and then its outputs run in the order of their definition. */
  runBatch(): Promise<void> {
    const batch = { number: ++this.batches, time: this.batches * this.batchDuration }
    return inBatch(this.sc, batch.number, async () => {
      for (const { stream } of this.outputs) await stream.rddFor(batch)
      for (const { stream, run } of this.outputs) await run(await stream.rddFor(batch), batch)
    })
  }
}
