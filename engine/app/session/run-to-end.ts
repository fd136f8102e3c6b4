import type { Experiment } from '../../model/experiment/experiment'
import { applyEvent } from '../../model/status/fold'
import { emptyRunState, type RunState } from '../../model/status/state'
import type { Lab, RunOptions } from './session'

const LONGEST_TIMER_MS = 2 ** 31 - 1

export interface RunToEndOptions extends Partial<RunOptions> {
  /** Stops the run, which then ends as `incomplete`. */
  signal?: AbortSignal
  /** Stops it in the same way once it has taken this long. */
  limitMs?: number
}

export async function runToEnd(
  lab: Lab,
  experiment: Experiment,
  { onEvents, signal, limitMs, ...options }: RunToEndOptions = {},
): Promise<RunState> {
  const state = emptyRunState()
  const run = lab.start(experiment, {
    ...options,
    onEvents(events) {
      for (const event of events) applyEvent(state, event)
      onEvents?.(events)
    },
  })
  const stop = (): void => run.stop()
  if (signal?.aborted) stop()
  signal?.addEventListener('abort', stop)
  const timer = limitMs === undefined ? undefined : setTimeout(stop, Math.min(limitMs, LONGEST_TIMER_MS))
  await run.finished
  clearTimeout(timer)
  signal?.removeEventListener('abort', stop)
  return state
}
