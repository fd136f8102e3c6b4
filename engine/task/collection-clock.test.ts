import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'
import { expect, onTestFinished, test } from 'vitest'
import { CollectionClock } from './collection-clock'

setFlagsFromString('--expose-gc')
const gc = runInNewContext('gc')

function collectMuch() {
  const live = Array.from({ length: 200_000 }, (_, n) => ({ n }))
  for (let round = 0; round < 5; round++) gc()
  return live
}

function startedClock() {
  const clock = new CollectionClock()
  onTestFinished(() => clock.rest())
  clock.begin(0)
  return clock
}

test('an attempt is booked its collections, also after a tiny one', () => {
  const clock = startedClock()
  expect(clock.end(0.1)).toBe(0)
  clock.begin(0.2)
  collectMuch()
  expect(clock.end(60_000)).toBeGreaterThan(0)
})

test('collections while the thread waited are not booked', () => {
  const clock = startedClock()
  clock.end(0.1)
  collectMuch()
  clock.begin(1000)
  expect(clock.end(2000)).toBe(0)
})

test('GC time never exceeds the attempt', () => {
  const clock = startedClock()
  collectMuch()
  expect(clock.end(1)).toBe(1)
})
