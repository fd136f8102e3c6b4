import { message } from '../../../model/text/message'
import { errorOf } from '../../errors'
import { SparkContext } from '../context'
import { RDD } from '../rdd'
import { brief } from '../../operators/checks'
import { DStream } from './dstream'
import { type Duration, durationFor } from './duration'
import { Stream, StreamGraph } from './graph'
import { BatchLoop } from './loop'

/** Runs a job graph once for each micro-batch. */
export class StreamingContext {
  /** @internal */
  static readonly notSerializable = message('api.streamingContextStays')
  private readonly graph: StreamGraph
  private loop: BatchLoop | undefined
  private stopped = false

  /** Batches run back to back while a queue has data; only an empty batch waits for `batchDuration`. */
  constructor(
    readonly sparkContext: SparkContext,
    batchDuration: Duration = 1000,
  ) {
    // In Scala, this is how a context is read from its checkpoint.
    if (typeof sparkContext === 'string') StreamingContext.getOrCreate()
    if (!(sparkContext instanceof SparkContext)) {
      throw errorOf(TypeError, message('api.needsContext', { got: brief(sparkContext) }))
    }
    this.graph = new StreamGraph(sparkContext, durationFor('StreamingContext', batchDuration))
  }

  /** @internal */
  static getOrCreate(): never {
    throw errorOf(Error, message('api.noRestart'))
  }

  /** @internal */
  static getActiveOrCreate(): never {
    return StreamingContext.getOrCreate()
  }

  /**
   * Takes RDDs from the front of `queue`, which may be added to while the context runs: one for each batch, or without
   * `oneAtATime` all that are waiting. An array of records stands for `sc.parallelize` of it.
   */
  queueStream<T>(queue: (RDD<T> | T[])[], oneAtATime = true, defaultRDD?: RDD<T>): DStream<T> {
    const { graph, sparkContext: sc } = this
    graph.assertOpen()
    if (!Array.isArray(queue)) throw errorOf(TypeError, message('api.needsQueue', { got: brief(queue) }))
    const toRdd = (item: RDD<T> | T[]): RDD<T> => {
      if (item instanceof RDD) return item
      if (Array.isArray(item)) return sc.parallelize(item)
      throw errorOf(TypeError, message('api.badQueueItem', { got: brief(item) }))
    }
    const pinned = graph.pin()
    const stream = new Stream(graph, [], () =>
      pinned(() => {
        const rdds = queue.splice(0, oneAtATime ? 1 : queue.length).map(toRdd)
        if (rdds.length === 0) return defaultRDD ?? sc.emptyRDD<T>()
        return oneAtATime ? rdds[0] : sc.union(rdds)
      }),
    )
    graph.inputs.push({ stream, queue })
    return new DStream(stream)
  }

  /** Where stateful streams checkpoint. Without it they use a temporary folder. No later run starts from there. */
  checkpoint(directory: string): void {
    this.sparkContext.setCheckpointDir(directory)
  }

  getState(): 'INITIALIZED' | 'ACTIVE' | 'STOPPED' {
    if (this.stopped || this.loop?.hasEnded) return 'STOPPED'
    return this.loop ? 'ACTIVE' : 'INITIALIZED'
  }

  start(): void {
    if (this.getState() === 'STOPPED') throw errorOf(Error, message('api.streamStopped'))
    if (this.graph.outputs.length === 0) {
      throw errorOf(Error, message('api.noOutputs'))
    }
    this.graph.started = true
    this.loop ??= new BatchLoop(this.graph)
  }

  /** Starts, runs a batch for all that the queues hold, and stops. */
  async runUntilDrained(): Promise<void> {
    this.start()
    await this.stop(false, true)
  }

  /** Resolves once the queues are empty and their last batch has run. The context stays active. */
  async processAllAvailable(): Promise<void> {
    await this.running('processAllAvailable').drained()
  }

  /** Resolves after `stop`, and rejects with the error of a batch that fails. An empty queue does not end the stream. */
  async awaitTermination(): Promise<void> {
    await this.running('awaitTermination').ended
  }

  /** Resolves to whether the context stopped in time. */
  async awaitTerminationOrTimeout(timeout: Duration): Promise<boolean> {
    const { ended } = this.running('awaitTerminationOrTimeout')
    let timer: NodeJS.Timeout | undefined
    const late = new Promise<boolean>((resolve) => (timer = setTimeout(resolve, timeout, false)))
    return Promise.race([ended.then(() => true), late]).finally(() => clearTimeout(timer))
  }

  /** Ends after the running batch, or with `stopGracefully` once the queues are empty. `sc` always stays usable. */
  async stop(_stopSparkContext = true, stopGracefully = false): Promise<void> {
    this.stopped = true
    this.loop?.stop(stopGracefully)
    // A batch that waited for its own end would wait for ever.
    if (this.sparkContext.driver.jobs.batch.getStore() === undefined) await this.loop?.ended
  }

  private running(operation: string): BatchLoop {
    if (this.loop) return this.loop
    throw errorOf(Error, message('api.notStarted', { operation }))
  }
}
