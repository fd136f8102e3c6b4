import fc from 'fast-check'
import { expect, test } from 'vitest'
import { MOST_POSITIONS, positionOf, windowAt } from './row-window'

test('a short table has room for every row', () => {
  expect(windowAt(0, 3, 12)).toEqual({ first: 0, count: 3, above: 0, below: 0 })
  expect(windowAt(50, 100, 12)).toEqual({ first: 42, count: 28, above: 42, below: 30 })
  expect(windowAt(50, 20, 12)).toEqual({ first: 0, count: 20, above: 0, below: 0 })
})

test('any row of any table can be brought into view, in a height that browsers allow', () => {
  const height = 12
  const property = fc.property(fc.integer({ min: 1, max: 2_000_000 }), fc.nat(), (rows, anywhere) => {
    const room = Math.min(rows, MOST_POSITIONS)
    for (const row of [0, anywhere % rows, rows - 1]) {
      const position = Math.max(0, Math.min(Math.floor(positionOf(row, rows, height)), room - height))
      const { first, count, above, below } = windowAt(position, rows, height)
      const top = first + position - above
      expect([top <= row, row < top + height, row < first + count]).toEqual([true, true, true])
      expect(above + count + below).toBe(room)
    }
  })
  fc.assert(property, { seed: 1 })
})
