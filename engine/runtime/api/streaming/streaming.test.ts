import { expect, test } from 'vitest'
import { mainOf, resultOf, runProgram } from '../../../app/testing/run'

const local = { cluster: { master: 'local' } }
const HELPERS = `
const { StreamingContext, StateSpec } = tallylab
function gather(stream) {
  const batches = []
  stream.foreachRDD(async (rdd) => batches.push((await rdd.collect()).sort()))
  return batches
}
const thrown = async (act) => { try { await act() } catch (error) { return error.message } }`
const run = (body: string) => resultOf(`const ssc = new StreamingContext(sc, 1000)\n${body}`, local, HELPERS)

test('transformations apply to each batch, an empty one too', async () => {
  const result = await run(`
    const numbers = ssc.queueStream([sc.parallelize([1, 2, 2], 2), sc.emptyRDD(), [3]])
    const pairs = numbers.map((n) => [n, 10 * n])
    const others = ssc.queueStream([[[1, 'a']]])
    const result = {
      count: gather(numbers.count()),
      reduce: gather(numbers.reduce((a, b) => a + b)),
      countByValue: gather(numbers.countByValue()),
      reduceByKey: gather(pairs.reduceByKey((a, b) => a + b)),
      join: gather(pairs.join(others)),
      union: gather(numbers.filter((n) => n !== 2).union(numbers.flatMap((n) => (n > 2 ? [7] : [])))),
      transform: gather(numbers.transform((rdd, time) => rdd.distinct().map((n) => n + time))),
    }
    await ssc.runUntilDrained()
    return result`)
  expect(result).toEqual({
    count: [[3], [0], [1]],
    reduce: [[5], [], [3]],
    countByValue: [
      [
        [1, 1],
        [2, 2],
      ],
      [],
      [[3, 1]],
    ],
    reduceByKey: [
      [
        [1, 10],
        [2, 40],
      ],
      [],
      [[3, 30]],
    ],
    join: [[[1, [10, 'a']]], [], []],
    union: [[1], [], [3, 7]],
    transform: [[1001, 1002], [], [3003]],
  })
})

test('jobs carry their batch, RDDs the line of their stream, and two outputs count twice unless it is cached', async () => {
  const state = await runProgram(
    mainOf(
      `const ssc = new StreamingContext(sc), plain = sc.longAccumulator('plain'), cached = sc.longAccumulator('cached')
       const numbers = ssc.queueStream([[1, 2], [3]])
       const a = numbers.map(() => plain.add(1))
       const b = numbers.map(() => cached.add(1)).cache()
       for (const stream of [a, a, b, b]) stream.foreachRDD((rdd) => rdd.count())
       await ssc.runUntilDrained()
       await sc.range(0, 1).count()`,
      HELPERS,
    ),
    local,
  )
  expect([...state.jobs.values()].map((job) => job.batch)).toEqual([1, 1, 1, 1, 2, 2, 2, 2, undefined])
  expect([...state.rdds.values()].map((rdd) => rdd.callSite)).toContain('map at program.ts:4')
  expect(state.audit.accumulators).toMatchObject([
    { name: 'plain', value: 6, once: 3, verdict: 'over' },
    { name: 'cached', value: 3, verdict: 'exact' },
  ])
})

test('updateStateByKey starts from an initial RDD, visits idle keys and drops those without a state', async () => {
  const result = await run(`
    const update = (values, left = 0) => (left + values.reduce((a, b) => a + b, 0) - 1) || undefined
    const pairs = ssc.queueStream([[['a', 2]], [['b', 3], ['b', 1]], []])
    const result = [gather(pairs.updateStateByKey(update, 2, sc.parallelize([['z', 3]]))), gather(pairs.updateStateByKey(update))]
    await ssc.runUntilDrained()
    return result`)
  expect(result).toEqual([
    [
      [
        ['a', 1],
        ['z', 2],
      ],
      [
        ['b', 3],
        ['z', 1],
      ],
      [['b', 2]],
    ],
    [[['a', 1]], [['b', 3]], [['b', 2]]],
  ])
})

test('mapWithState updates, removes and times out', async () => {
  const result = await run(`
    const spec = StateSpec.function((key, value, state) => {
      if (state.isTimingOut()) return key + ' left with ' + state.get()
      if (value === 0) state.remove()
      else state.update((state.getOption() ?? 0) + value)
      return key + state.getOption()
    })
    const queue = [[['a', 1], ['a', 2], ['b', 1]], [['b', 0]], [], [], [], [], [], [], [['c', 1]], []]
    const mapped = ssc.queueStream(queue).mapWithState(spec.initialState(sc.parallelize([['a', 10]])).timeout(3000))
    const [records, snapshots] = [gather(mapped), gather(mapped.stateSnapshots())]
    await ssc.runUntilDrained()
    return { records: records.flat(), snapshots: [snapshots[0], snapshots[1], snapshots[9]] }`)
  expect(result).toEqual({
    records: ['a11', 'a13', 'b1', 'bundefined', 'c1', 'a left with 13'],
    snapshots: [
      [
        ['a', 13],
        ['b', 1],
      ],
      [['a', 13]],
      [['c', 1]],
    ],
  })
})

test('state keeps a bounded lineage and a bounded cache', async () => {
  const result = (await run(`
    const states = ssc.queueStream(Array.from({ length: 45 }, () => [['k', 1]])).updateStateByKey((ones, n = 0) => n + ones.length, 1)
    const rdds = [], depths = []
    states.foreachRDD(async (rdd) => { rdds.push(rdd); await rdd.count(); depths.push(rdd.toDebugString().split('\\n').length) })
    await ssc.runUntilDrained()
    return { depths, cached: rdds.filter((rdd) => rdd.getStorageLevel() !== 'NONE').length, last: await rdds.at(-1).collect() }`)) as {
    depths: number[]
  }
  expect(result).toMatchObject({ cached: 21, last: [['k', 45]] })
  expect(result.depths.slice(30, 40)).toEqual(result.depths.slice(10, 20))
})

test('state survives a lost executor, while an accumulator in its function counts again', async () => {
  const state = await runProgram(
    mainOf(
      `const ssc = new StreamingContext(sc), seen = sc.longAccumulator('seen')
       const queue = Array.from({ length: 3 }, () => [0, 1, 2, 3].map((key) => [key, 1]))
       const totals = gather(ssc.queueStream(queue).updateStateByKey((ones, n = 0) => (seen.add(ones.length), n + ones.length), 4))
       await ssc.runUntilDrained()
       return totals.at(-1)`,
      HELPERS,
    ),
    { faults: ['kill-executor:job=2,partition=0'] },
  )
  expect(state.outcome?.result).toEqual([0, 1, 2, 3].map((key) => [key, 3]))
  expect(state.audit.accumulators).toMatchObject([{ once: 12, verdict: 'over' }])
})

test('a running context takes what is pushed later, and can be stopped from a batch', async () => {
  const result = await resultOf(
    `const ssc = new StreamingContext(sc, tallylab.Minutes(60)), queue = [[1], [2]]
     const numbers = ssc.queueStream(queue, false), batches = gather(numbers)
     numbers.foreachRDD(async (rdd) => (await rdd.first()) === 9 && ssc.stop())
     ssc.start()
     await ssc.processAllAvailable()
     const early = [ssc.getState(), await ssc.awaitTerminationOrTimeout(1)]
     queue.push([9])
     await ssc.processAllAvailable()
     await ssc.awaitTermination()
     return [batches, early, ssc.getState()]`,
    local,
    HELPERS,
  )
  expect(result).toEqual([[[1, 2], [9]], ['ACTIVE', false], 'STOPPED'])
})

test('an empty queue gives batches of the default RDD', async () => {
  const result = await resultOf(
    `const ssc = new StreamingContext(sc, 1), numbers = ssc.queueStream([[1]], true, sc.parallelize([0])), batches = gather(numbers)
     numbers.foreachRDD((_, time) => time === 3 && ssc.stop())
     ssc.start()
     await ssc.awaitTermination()
     return batches`,
    local,
    HELPERS,
  )
  expect(result).toEqual([[1], [0], [0]])
})

test('misuse and failed batches are reported', async () => {
  const result = await run(`
    const numbers = ssc.queueStream([[1]])
    const messages = [await thrown(() => ssc.start()), await thrown(() => new StreamingContext(sc, 0)), await thrown(() => numbers.union(sc.range(0, 1)))]
    numbers.map(() => numbers).print()
    ssc.start()
    return [...messages, await thrown(() => numbers.count()), await thrown(() => ssc.awaitTermination()), await thrown(() => ssc.start())]`)
  expect(result).toEqual(
    [
      /No output operations/,
      /duration above 0/,
      /only with a DStream/,
      /after starting/,
      /not serializable: `numbers`/,
      /already been stopped/,
    ].map((text) => expect.stringMatching(text)),
  )
})
