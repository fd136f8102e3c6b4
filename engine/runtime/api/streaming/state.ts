import { functionFor } from '../arguments'
import type { RDD } from '../rdd'
import type { Partitioner } from '../../lineage/partitioner'
import type { MappingFunction } from '../../operators/state'
import { type Duration, durationFor } from './duration'

/** The function and the options of a `mapWithState`. */
export class StateSpec<K, V, S, M> {
  /** @internal */
  readonly options: { initial?: RDD<[K, S]>; partitioning?: Partitioner | number; timeout?: Duration } = {}

  private constructor(/** @internal */ readonly mapping: MappingFunction<K, V, S, M>) {}

  static function<K, V, S, M>(mapping: MappingFunction<K, V, S, M>): StateSpec<K, V, S, M> {
    functionFor({ callSite: 'StateSpec.function' }, mapping)
    return new StateSpec(mapping)
  }

  initialState(states: RDD<[K, S]>): this {
    this.options.initial = states
    return this
  }

  numPartitions(count: number): this {
    this.options.partitioning = count
    return this
  }

  partitioner(partitioner: Partitioner): this {
    this.options.partitioning = partitioner
    return this
  }

  /** As in Spark, idle keys are looked for only in the batches whose state is checkpointed. */
  timeout(idle: Duration): this {
    this.options.timeout = durationFor('timeout', idle)
    return this
  }
}
