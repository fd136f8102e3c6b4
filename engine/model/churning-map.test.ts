import fc from 'fast-check'
import { expect, test } from 'vitest'
import { ChurningMap } from './churning-map'

test('holds what a Map would, in its order, across renewals', () => {
  const [churning, plain] = [new ChurningMap<number, number>(), new Map<number, number>()]
  const steps = fc.sample(fc.tuple(fc.boolean(), fc.nat(40)), { seed: 1, numRuns: 3000 })
  for (const [step, [adds, key]] of steps.entries()) {
    for (const map of [churning, plain]) {
      if (adds) map.set(key, step)
      else map.delete(key)
    }
    expect([churning.size, churning.has(key), churning.get(key)]).toEqual([plain.size, adds, plain.get(key)])
    expect([...churning.values()]).toEqual([...plain.values()])
  }
})
