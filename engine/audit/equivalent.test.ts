import { expect, test } from 'vitest'
import { equivalent } from './equivalent'

const nested = (innermost) => Array.from({ length: 200 }).reduce((inner) => ['item', inner], innermost)

test.each([
  ['rounding', 0.1 + 0.2 + 0.3, 0.3 + 0.2 + 0.1, 0],
  ['a sum that cancels out', 0, 1, 1e16],
  [
    'the order of a list',
    [
      [2, 'b'],
      [1, 'a'],
    ],
    [
      [1, 'a'],
      [2, 'b'],
    ],
    0,
  ],
  ['order and rounding, deep down', { a: [[0.1 + 0.2, 1], [2]] }, { a: [[2], [1, 0.3]] }, 0],
  ['the order of numbers that are close together', [1234.56, 1234.78], [1234.78, 1234.56], 0],
  ['order, where rounding crosses a whole number', [12345, 12341], [12341, 12344.999999999998], 0],
  [
    'the order of keys, within a list in another order',
    [
      { a: 1, b: 2 },
      { b: 1, a: 2 },
    ],
    [
      { a: 2, b: 1 },
      { b: 2, a: 1 },
    ],
    0,
  ],
  ['the order of keys', { a: 1, b: 2 }, { b: 2, a: 1 }, 0],
])('overlooks %s', (_, a, b, scale) => {
  expect(equivalent(a, b, scale)).toBe(true)
})

test.each([
  ['timestamps a millisecond apart', 1_700_000_000_000, 1_700_000_000_001],
  ['different averages', 2.5, 2.75],
  ['large totals ten cents apart', 1_000_000.25, 1_000_000.35],
  ['lists that differ only far down', nested(1), nested(2)],
  ['text in another order', 'ab', 'ba'],
  ['a repeated item', [1, 1, 2], [1, 2, 2]],
  ['a missing key', { a: null }, { b: null }],
  ['a list and an object', [], {}],
])('tells apart %s', (_, a, b) => {
  expect(equivalent(a, b, 1_700_000_000_001)).toBe(false)
})
