import { datasetFor } from '../arguments'
import type { RDD } from '../rdd'
import type { Partitioning } from '../rdd-pairs'
import { Dataset } from '../../lineage/dataset'
import { transformInPlace } from '../../lineage/plans/narrow'
import { choosePartitioner, cogroup, combine, partitionBy } from '../../lineage/plans/shuffles'
import { call } from '../../operators'
import type { Batch, Stream } from './graph'
import type { StateClock } from '../../operators/stateful'
import type { StateSpec } from './state'

/** Spark's interval for `mapWithState`, and for `updateStateByKey` at one batch a second. */
const CHECKPOINT_EVERY = 10

/** Each batch's state is computed from the one before, so it is kept in memory and its lineage is cut now and then. */
export function keepState(stream: Stream): void {
  stream.storage = 'MEMORY_ONLY'
  stream.checkpointEvery = CHECKPOINT_EVERY
}

export function updatedStates<T>(
  pairs: RDD<unknown>,
  previous: RDD<unknown> | undefined,
  update: unknown,
  partitioning: Partitioning,
): RDD<T> {
  return pairs.derive('updateStateByKey', (site, parent) => {
    const partitioner = choosePartitioner(site, partitioning, [parent])
    const groups = previous
      ? cogroup([parent, datasetFor(site, previous)], site, partitioner)
      : combine(parent, site, partitioner, ['group'], false)
    return transformInPlace(groups, site, call('updateState', update, previous !== undefined))
  })
}

export function mappedWithState<K, V, S, M>(
  pairs: RDD<unknown>,
  { mapping, options }: StateSpec<K, V, S, M>,
  batch: Batch,
  stream: Stream,
): RDD<unknown> {
  const { sc } = stream.graph
  const { timeout, initial, partitioning = sc.defaultParallelism } = options
  const expiry = timeout !== undefined && stream.checkpoints(batch) ? batch.time - timeout : 0
  const clock: StateClock = { time: batch.time, hasTimeout: timeout !== undefined, expiry }
  return pairs.derive('mapWithState', (site, parent) => {
    const partitioner = stream.latest?.rdd.partitioner ?? choosePartitioner(site, partitioning, [parent])
    const first = (): Dataset => {
      const placed = partitionBy(datasetFor(site, initial ?? sc.emptyRDD()), site, partitioner)
      return transformInPlace(placed, site, call('initialStates', batch.time))
    }
    const parents = [stream.latest?.rdd.dataset ?? first(), partitionBy(parent, site, partitioner)]
    return new Dataset(parent.owner, site, {
      className: 'MapWithStateRDD',
      edges: parents.map((dataset) => ({ kind: 'narrow', parent: dataset })),
      compute: call('mapWithState', mapping, clock),
      partitioner,
    })
  })
}
