import { inspect } from 'node:util'
import { message } from '../../../model/text/message'
import { errorOf } from '../../errors'
import { functionFor, pathFor } from '../arguments'
import { RDD } from '../rdd'
import { storageLevelOf, type StorageLevel } from '../rdd-base'
import { brief } from '../../operators/checks'
import type { DStream } from './dstream'
import { type Duration, durationFor } from './duration'
import { type Batch, type Compute, Stream } from './graph'

/** A stream's storage, its output operations, and the means to derive other streams from it. */
export abstract class DStreamBase<T> {
  /** @internal */
  static readonly notSerializable = message('api.streamStays')

  /** @internal */
  constructor(/** @internal */ readonly stream: Stream) {}

  /** @internal */
  abstract wrap<U>(stream: Stream): DStream<U>

  cache(): this {
    return this.persist()
  }

  /** Persists each batch's RDD, so that two outputs do not both compute it. */
  persist(...args: [level?: StorageLevel]): this {
    this.stream.graph.assertOpen()
    this.stream.storage = storageLevelOf(args)
    return this
  }

  /** Persists each batch's RDD, and checkpoints one in every `interval`. */
  checkpoint(interval: Duration): this {
    const { batchDuration } = this.stream.graph
    const batches = durationFor('checkpoint', interval) / batchDuration
    if (!Number.isInteger(batches)) {
      throw errorOf(
        RangeError,
        message('api.checkpointInterval', { interval: String(interval), batch: String(batchDuration) }),
      )
    }
    this.persist(this.stream.storage === 'NONE' ? 'MEMORY_ONLY' : this.stream.storage)
    this.stream.checkpointEvery = batches
    return this
  }

  /** `change` runs on the driver, once for each batch. */
  transform<U>(change: (rdd: RDD<T>, time: number) => RDD<U> | Promise<RDD<U>>): DStream<U> {
    functionFor({ callSite: 'transform' }, change)
    return this.combine([], async ([rdd], { time }) => requireRdd('transform', await change(rdd, time)))
  }

  transformWith<W, U>(
    other: DStream<W>,
    change: (rdd: RDD<T>, other: RDD<W>, time: number) => RDD<U> | Promise<RDD<U>>,
  ): DStream<U> {
    functionFor({ callSite: 'transformWith' }, change)
    return this.combine([other], async ([rdd, second], { time }) =>
      requireRdd('transformWith', await change(rdd, second, time)),
    )
  }

  /** `visit` runs on the driver, once for each batch. It must await or return the actions that it starts. */
  foreachRDD(visit: (rdd: RDD<T>, time: number) => unknown): void {
    functionFor({ callSite: 'foreachRDD' }, visit)
    this.output((rdd, { time }) => visit(rdd, time))
  }

  /** Prints the first records of each batch. */
  print(count = 10): void {
    const pinned = this.stream.graph.pin()
    this.output(async (rdd, { time }) => {
      const records = await pinned(() => rdd.take(count + 1))
      const lines = records.map((record, index) =>
        index === count ? '...' : typeof record === 'string' ? record : inspect(record),
      )
      const rule = '-'.repeat(43)
      console.log([rule, `Time: ${time} ms`, rule, ...lines, ''].join('\n'))
    })
  }

  /** Saves each batch in a folder named `prefix-TIME` or `prefix-TIME.suffix`. */
  saveAsTextFiles(prefix: string, suffix = ''): void {
    pathFor({ callSite: 'saveAsTextFiles' }, prefix)
    const pinned = this.stream.graph.pin()
    this.output((rdd, { time }) => pinned(() => rdd.saveAsTextFile(`${prefix}-${time}${suffix && `.${suffix}`}`)))
  }

  /** @internal The RDDs that `compute` makes carry the line of the program that is calling now. */
  derive<U>(compute: Compute<U>, ...others: unknown[]): DStream<U> {
    const pinned = this.stream.graph.pin()
    return this.combine(others, (...args) => pinned(() => compute(...args)))
  }

  private combine<U>(others: unknown[], compute: Compute<U>): DStream<U> {
    const { graph } = this.stream
    graph.assertOpen()
    const parents = [this, ...others].map((parent) => {
      if (parent instanceof DStreamBase && parent.stream.graph === graph) return parent.stream
      throw errorOf(TypeError, message('api.needsStream', { got: brief(parent) }))
    })
    return this.wrap(new Stream(graph, parents, compute))
  }

  private output(run: (rdd: RDD<T>, batch: Batch) => unknown): void {
    this.stream.graph.assertOpen()
    this.stream.graph.outputs.push({ stream: this.stream, run: (rdd, batch) => run(rdd as RDD<T>, batch) })
  }

  /** @internal What `console.log` prints. */
  [Symbol.for('nodejs.util.inspect.custom')](): string {
    return 'DStream'
  }
}

function requireRdd<U>(operation: string, result: RDD<U>): RDD<U> {
  if (result instanceof RDD) return result
  throw errorOf(TypeError, message('api.returnedNoRdd', { operation, got: brief(result) }))
}
