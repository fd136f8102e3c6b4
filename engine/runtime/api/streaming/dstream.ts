import { message } from '../../../model/text/message'
import { errorOf } from '../../errors'
import { functionFor, refuseExtra } from '../arguments'
import type { RDD } from '../rdd'
import type { Partitioning } from '../rdd-pairs'
import { transform, union } from '../../lineage/plans/narrow'
import { choosePartitioner, combine } from '../../lineage/plans/shuffles'
import { collection } from '../../lineage/plans/sources'
import { call, type Call } from '../../operators'
import { brief } from '../../operators/checks'
import { DStreamBase } from './dstream-base'
import type { Stream } from './graph'
import { StateSpec } from './state'
import { keepState, mappedWithState, updatedStates } from './stateful'

type Pairs<K, V> = DStream<[K, V]>

/** What `mapWithState` returns: the stream of its function's results. */
export interface MapWithStateDStream<K, S, M> extends DStream<M> {
  /** Every key's state after each batch. */
  stateSnapshots(): Pairs<K, S>
}

/**
 * One RDD for each batch. A transformation applies the RDD method of the same name to each; unlike on an RDD, a
 * shuffle makes `sc.defaultParallelism` partitions by default.
 */
export class DStream<T> extends DStreamBase<T> {
  /** @internal */
  wrap<U>(stream: Stream): DStream<U> {
    return new DStream(stream)
  }

  map<K, V>(change: (record: T) => [K, V]): Pairs<K, V>
  map<U>(change: (record: T) => U): DStream<U>
  map<U>(change: (record: T) => U): DStream<U> {
    return this.each((rdd) => rdd.map(change))
  }

  flatMap<U>(expand: (record: T) => Iterable<U>): DStream<U> {
    return this.each((rdd) => rdd.flatMap(expand))
  }

  filter(keep: (record: T) => unknown): DStream<T> {
    return this.each((rdd) => rdd.filter(keep))
  }

  mapPartitions<U>(change: (records: IterableIterator<T>) => Iterable<U>, preservesPartitioning = false): DStream<U> {
    return this.each((rdd) => rdd.mapPartitions(change, preservesPartitioning))
  }

  glom(): DStream<T[]> {
    return this.each((rdd) => rdd.glom())
  }

  repartition(numPartitions: number): DStream<T> {
    return this.each((rdd) => rdd.repartition(numPartitions))
  }

  union(other: DStream<T>): DStream<T> {
    refuseExtra({ callSite: 'union' }, arguments.length, 'other')
    return this.derive(([left, right]: RDD<T>[]) => left.union(right), other)
  }

  /** Each batch as one record, or none if it is empty. */
  reduce(combine: (a: T, b: T) => T): DStream<T> {
    refuseExtra({ callSite: 'reduce' }, arguments.length, 'function')
    return this.each((rdd) =>
      apply<[number, T]>(rdd, 'reduce', call('keyByPartition', 1)).reduceByKey(combine, 1).values(),
    )
  }

  /** Each batch as one number. */
  count(): DStream<number> {
    refuseExtra({ callSite: 'count' }, arguments.length, 'nothing')
    const { sc } = this.stream.graph
    return this.each((rdd) =>
      rdd.derive('count', (site, parent) => {
        const ones = transform(transform(parent, site, call('keyByPartition', 1)), site, call('replaceValues', 1))
        // The zero gives an empty batch a count too.
        const all = union(sc.driver, site, [ones, collection(sc.driver, site, [[0, 0]], 1, sc.driver.runtime)])
        const total = combine(all, site, choosePartitioner(site, sc.defaultParallelism, [all]), ['sum'])
        return transform(total, site, call('values'))
      }),
    )
  }

  countByValue(numPartitions?: number): Pairs<T, number> {
    return this.each((rdd) =>
      rdd.derive('countByValue', (site, parent) => {
        const keyed = transform(parent, site, call('keyByItself', 1))
        return combine(keyed, site, choosePartitioner(site, this.placed(numPartitions), [keyed]), ['sum'])
      }),
    )
  }

  mapValues<K, V, U>(this: Pairs<K, V>, change: (value: V) => U): Pairs<K, U> {
    return this.each((rdd) => rdd.mapValues(change))
  }

  flatMapValues<K, V, U>(this: Pairs<K, V>, expand: (value: V) => Iterable<U>): Pairs<K, U> {
    return this.each((rdd) => rdd.flatMapValues(expand))
  }

  groupByKey<K, V>(this: Pairs<K, V>, partitioning?: Partitioning): Pairs<K, V[]> {
    return this.each((rdd) => rdd.groupByKey(this.placed(partitioning)))
  }

  reduceByKey<K, V>(this: Pairs<K, V>, combine: (a: V, b: V) => V, partitioning?: Partitioning): Pairs<K, V> {
    return this.each((rdd) => rdd.reduceByKey(combine, this.placed(partitioning)))
  }

  combineByKey<K, V, C>(
    this: Pairs<K, V>,
    createCombiner: (value: V) => C,
    mergeValue: (combined: C, value: V) => C,
    mergeCombiners: (a: C, b: C) => C,
    partitioning?: Partitioning,
    mapSideCombine = true,
  ): Pairs<K, C> {
    return this.each((rdd) =>
      rdd.combineByKey(createCombiner, mergeValue, mergeCombiners, this.placed(partitioning), mapSideCombine),
    )
  }

  cogroup<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning): Pairs<K, [V[], W[]]> {
    return this.both(other, (left, right) => left.cogroup(right, this.placed(partitioning)))
  }

  join<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning): Pairs<K, [V, W]> {
    return this.both(other, (left, right) => left.join(right, this.placed(partitioning)))
  }

  leftOuterJoin<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning): Pairs<K, [V, W | null]> {
    return this.both(other, (left, right) => left.leftOuterJoin(right, this.placed(partitioning)))
  }

  rightOuterJoin<K, V, W>(this: Pairs<K, V>, other: Pairs<K, W>, partitioning?: Partitioning): Pairs<K, [V | null, W]> {
    return this.both(other, (left, right) => left.rightOuterJoin(right, this.placed(partitioning)))
  }

  fullOuterJoin<K, V, W>(
    this: Pairs<K, V>,
    other: Pairs<K, W>,
    partitioning?: Partitioning,
  ): Pairs<K, [V | null, W | null]> {
    return this.both(other, (left, right) => left.fullOuterJoin(right, this.placed(partitioning)))
  }

  /** Calls `update` in every batch for every key that has new values or a state. Undefined or null drops the key. */
  updateStateByKey<K, V, S>(
    this: Pairs<K, V>,
    update: (values: V[], state: S | undefined) => S | undefined | null,
    partitioning?: Partitioning,
    initial?: RDD<[K, S]>,
  ): Pairs<K, S> {
    functionFor({ callSite: 'updateStateByKey' }, update)
    const states = this.derive<[K, S]>(([pairs], _, self) =>
      updatedStates(pairs, self.latest?.rdd ?? initial, update, this.placed(partitioning)),
    )
    keepState(states.stream)
    return states
  }

  /** Calls the spec's function once for each pair, with that key's state. */
  mapWithState<K, V, S, M>(this: Pairs<K, V>, spec: StateSpec<K, V, S, M>): MapWithStateDStream<K, S, M> {
    if (!(spec instanceof StateSpec)) throw errorOf(TypeError, message('api.needsStateSpec', { got: brief(spec) }))
    const entries = this.derive<unknown>(([pairs], batch, self) => mappedWithState(pairs, spec, batch, self))
    keepState(entries.stream)
    const results = entries.each((rdd) => apply<M>(rdd, 'mapWithState', call('mappedRecords')))
    return Object.assign(results, {
      stateSnapshots: () => entries.each((rdd) => apply<[K, S]>(rdd, 'stateSnapshots', call('stateSnapshots'))),
      // It is the state whose lineage grows.
      checkpoint: (interval: number) => entries.checkpoint(interval) && results,
    })
  }

  private each<U>(change: (rdd: RDD<T>) => RDD<U>): DStream<U> {
    return this.derive(([rdd]) => change(rdd))
  }

  private both<W, U>(other: DStream<W>, combine: (left: RDD<T>, right: RDD<W>) => RDD<U>): DStream<U> {
    return this.derive(([left, right]) => combine(left, right), other)
  }

  private placed(given: Partitioning | undefined): Partitioning {
    return given ?? this.stream.graph.sc.defaultParallelism
  }
}

function apply<U>(rdd: RDD<unknown>, operation: string, compute: Call): RDD<U> {
  return rdd.derive(operation, (site, parent) => transform(parent, site, compute))
}
