import { message } from '../../../model/text/message'
import { errorOf } from '../../errors'
import { brief } from '../../operators/checks'

/** A length of time in milliseconds. */
export type Duration = number

export const Milliseconds = (count: number): Duration => count
export const Seconds = (count: number): Duration => count * 1000
export const Minutes = (count: number): Duration => count * 60_000

/** The longest that a timer can wait. */
const LONGEST = 2 ** 31 - 1

/** @internal */
export function durationFor(what: string, given: unknown): Duration {
  if (typeof given === 'number' && given > 0 && given <= LONGEST) return given
  throw errorOf(RangeError, message('api.needsDuration', { what, got: brief(given) }))
}
