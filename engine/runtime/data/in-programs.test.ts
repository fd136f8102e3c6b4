import { join } from 'node:path'
import { expect, test } from 'vitest'
import { writeWholeFile } from './files'
import { temporaryFolder } from './testing/workspace'
import { resultOf } from '../../app/testing/run'

const smallHeap = { cluster: { executors: 1, cores: 1 }, conf: { 'spark.executor.memory': '64m' } }

test('a few cells kept from a file larger than the heap do not keep the file', async () => {
  const path = join(temporaryFolder(), 'large.csv')
  writeWholeFile(path, (file) => {
    file.write(Buffer.from('key,text\n'))
    for (let row = 0; row < 2000; row++) file.write(Buffer.from(`a rather long key ${row},${'x'.repeat(50_000)}\n`))
  })
  const program = `
    const path = ${JSON.stringify(path)}
    const cells = sc.csvFile(path, 1).map((row) => row.key).glom()
    const keys = sc.textFile(path).coalesce(1).map((line) => line.split(',')[0]).distinct(1)
    return [(await cells.first()).length, await keys.count()]`
  expect(await resultOf(program, smallHeap)).toEqual([2000, 2001])
})

test('a shuffle of twice the heap is grouped and sorted', async () => {
  const program = `
    return sc
      .range(0, 6400, 1, 2)
      .map((n) => [(n * 7) % 800, String(n).padStart(10_000, '累')])
      .groupByKey(1)
      .sortByKey(false, 1)
      .map(([key, texts]) => [key, texts.length])
      .collect()`
  expect(await resultOf(program, smallHeap)).toEqual(Array.from({ length: 800 }, (_, at) => [799 - at, 8]))
})

test('instances of a class that each task declares are keys by their private fields', async () => {
  const program = `
    return sc
      .range(0, 10, 1, 2)
      .mapPartitions(function* (numbers) {
        class Parity { #bit; constructor(n) { this.#bit = n % 2 } }
        for (const n of numbers) yield [new Parity(n), n]
      })
      .reduceByKey((a, b) => a + b, 3)
      .values()
      .takeOrdered(9)`
  expect(await resultOf(program, { cluster: { master: 'local' } })).toEqual([20, 25])
})

test('text keys that arrive packed are told apart as any others are', async () => {
  // "Aa" and "BB" have one hash. One block holds a number too, so its keys arrive one by one.
  const program = `
    const keys = ['', '\\ud800', '7', ...Array.from({ length: 20_000 }, (_, n) => ['Aa', 'BB', '累'].map((end) => n + end)).flat()]
    const sums = await sc
      .parallelize([keys, keys.toReversed(), keys.flatMap((key, n) => (n % 500 ? [key] : [key, 7]))], 3)
      .flatMap((own) => own.map((key) => [key, 1]))
      .reduceByKey((a, b) => a + b, 2)
      .collectAsMap()
    return [sums.size, keys.filter((key) => sums.get(key) !== 3), sums.get(7)]`
  expect(await resultOf(program)).toEqual([60_004, [], 121])
})
