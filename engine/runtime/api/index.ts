// The module that programs import as 'tallylab'.
export { AccumulatorV2 } from '../accumulators/base'
export { CollectionAccumulator } from '../accumulators/collection'
export { DoubleAccumulator } from '../accumulators/double'
export { LongAccumulator } from '../accumulators/long'
export { Accumulator, type AccumulatorParam } from '../accumulators/param'
export { transient } from '../closures/transient'
export type { CsvOptions, TextOptions } from '../input/options'
export { HashPartitioner, Partitioner } from '../lineage/partitioner'
export { type MappingFunction, State } from '../operators/state'
export * from './streaming'
export { TaskContext } from '../task/context'
export { Broadcast } from '../closures/broadcast'
export { SparkContext } from './context'
export { SparkException } from '../errors'
export type * from './listener'
export { RDD } from './rdd'
export type { Comparator } from './rdd-actions'
export { StorageLevel } from './rdd-base'
export type { Partitioning } from './rdd-pairs'

/** The second argument of `main`: named values from `--input`, the experiment or the window. */
export type Inputs = Record<string, string>
