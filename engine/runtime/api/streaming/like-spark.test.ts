import { testTwins } from '../testing/twins'

testTwins([
  {
    title: 'each batch gives the same counts, in as many partitions',
    changes: { cluster: { master: 'local', partitions: 2 } },
    body: `
      const [a, b, log, ssc] = [sc.longAccumulator(), sc.longAccumulator(), [], new StreamingContext(sc)]
      const words = ssc.queueStream([['a', 'b', 'a'], ['b'], [], ['a', 'c']].map((batch) => sc.parallelize(batch, 2)))
      const [plain, cached] = [tap(words, a), tap(words, b).cache()]
      for (const counts of [plain.count(), plain.countByValue()])
        counts.foreachRDD(async (r) => log.push([(await r.collect()).sort(), r.getNumPartitions()]))
      cached
        .map((word) => word.length)
        .reduce(add)
        .foreachRDD(async (r) => log.push(await r.collect()))
      cached.foreachRDD(async (r) => log.push(await r.count()))
      await ssc.runUntilDrained()
      return [log, a.value, b.value]`,
    spark:
      '[[[[3],2],[[["a",2],["b",1]],2],[3],3,[[1],2],[[["b",1]],2],[1],1,[[0],2],[[],2],[],0,[[2],2],[[["a",1],["c",1]],2],[2],2],12,6]',
  },
  {
    title: 'keyed state and its accumulators agree through a checkpoint',
    changes: { cluster: { master: 'local', partitions: 2 } },
    body: `
      const [[a, b, c], log, ssc] = [to(3).map(() => sc.longAccumulator()), [], new StreamingContext(sc)]
      const batches = to(3).flatMap(() => [['a', 'b', 'a'], ['b'], [], ['a', 'c']])
      const pairs = ssc
        .queueStream(batches.map((batch) => sc.parallelize(batch, 2)))
        .map((word) => (a.add(1), [word, 1]))
      const updated = pairs.updateStateByKey(
        (ones, n = 0) => (b.add(1), n + ones.length < 5 ? n + ones.length : undefined),
      )
      const mapped = pairs.mapWithState(
        StateSpec.function((word, one, state) => {
          c.add(1)
          state.update((state.getOption() ?? 0) + one)
          return [word, state.get()]
        }),
      )
      for (const stream of [updated, mapped, mapped.stateSnapshots()])
        stream.foreachRDD(async (r) => log.push((await r.collect()).sort()))
      pairs.foreachRDD(() => log.push([a.value, b.value, c.value]))
      await ssc.runUntilDrained()
      return log`,
    spark:
      '[[["a",2],["b",1]],[["a",1],["a",2],["b",1]],[["a",2],["b",1]],[6,2,3],[["a",2],["b",2]],[["b",2]],[["a",2],["b",2]],[8,4,4],[["a",2],["b",2]],[],[["a",2],["b",2]],[8,6,4],[["a",3],["b",2],["c",1]],[["a",3],["c",1]],[["a",3],["b",2],["c",1]],[12,9,6],[["b",3],["c",1]],[["a",4],["a",5],["b",3]],[["a",5],["b",3],["c",1]],[18,12,9],[["b",4],["c",1]],[["b",4]],[["a",5],["b",4],["c",1]],[20,14,10],[["b",4],["c",1]],[],[["a",5],["b",4],["c",1]],[20,16,10],[["a",1],["b",4],["c",2]],[["a",6],["c",2]],[["a",6],["b",4],["c",2]],[24,19,12],[["a",3],["c",2]],[["a",7],["a",8],["b",5]],[["a",8],["b",5],["c",2]],[30,22,15],[["a",3],["b",1],["c",2]],[["b",6]],[["a",8],["b",6],["c",2]],[32,25,16],[["a",3],["b",1],["c",2]],[],[["a",8],["b",6],["c",2]],[32,28,16],[["a",4],["b",1],["c",3]],[["a",9],["c",3]],[["a",9],["b",6],["c",3]],[36,31,18]]',
  },
])
