// Searches for faults that miscount an accumulator: one clean run, then fault points alone, then pairs.
import { InputError } from '../../model/errors'
import type { Experiment } from '../../model/experiment/experiment'
import { resolveSettings } from '../../model/experiment/settings'
import { requireConsents, sourceOf, type Consent } from '../../model/experiment/source'
import type { Fault } from '../../model/faults/fault'
import { formatFault } from '../../model/faults/syntax'
import type { Progress } from '../investigation/investigation'
import { runToEnd } from '../session/run-to-end'
import type { Lab } from '../session/session'
import type { RunState } from '../../model/status/state'
import { message, type Text } from '../../model/text/message'
import { Grid } from './grid'
import { Guide } from './guide'
import { faultPoints, type FaultPoint } from './points'
import { DEFAULT_BUDGET, type ExploreProgress, type ExploreResult } from './result'
import { isInconclusive, summarizeSearch } from './summary'

export interface ExploreOptions {
  /** The most runs to make, the clean one included. */
  budget?: number
  /** Ends the search, which then resolves with what it has found. */
  signal?: AbortSignal
  onProgress?(progress: ExploreProgress): void
  /** What the user has agreed to; see `consentsNeeded`. */
  consents?: readonly Consent[]
}

/** A trial is stopped once it has taken a minute more than this many clean runs. */
const PATIENCE = 20
const GRACE_MS = 60_000

export async function explore(lab: Lab, experiment: Experiment, options: ExploreOptions = {}): Promise<ExploreResult> {
  const { budget = DEFAULT_BUDGET, signal = new AbortController().signal, onProgress, consents = [] } = options
  requireConsents(experiment, 'search', consents)
  if (!Number.isSafeInteger(budget) || budget < 1)
    throw new InputError(message('explore.badBudget', { budget: String(budget) }))

  let grid = new Grid([])
  let guide: Guide | undefined = undefined
  let runs = 0
  const singles = { tried: 0, total: 0 }
  const pairs = { tried: 0, total: 0 }
  const resultAt = (ending: ExploreResult['ending'], error: Text | null = null): ExploreResult => {
    const result = {
      ...{ runs, budget, complete: ending === 'complete', ending, error, refuted: guide?.refuted ?? false },
      singles: { ...singles, skipped: guide?.skipped.singles.length ?? 0 },
      pairs: { ...pairs, skipped: guide?.skipped.pairs.length ?? 0 },
      accumulators: grid.accumulators,
      trials: [...grid.trials],
    }
    return { ...result, summary: summarizeSearch(result, experiment.faults.length) }
  }
  const run = (phase: ExploreProgress['phase'], plan: Fault[], limitMs?: number): Promise<RunState> => {
    const faults = plan.map(formatFault)
    const plannedRuns = Math.min(
      budget,
      guide?.isTrusted ? runs + 1 + guide.queue.length : 1 + singles.total + pairs.total,
    )
    onProgress?.({ phase, faults, plannedRuns, result: resultAt('running') })
    return runToEnd(lab, { ...experiment, faults, slowMotionMs: 0 }, { trial: true, signal, limitMs, consents })
  }

  const started = Date.now()
  const clean = await run('clean', [])
  if (signal.aborted) return resultAt('cancelled')
  runs++
  if (clean.outcome?.status !== 'succeeded') return resultAt('clean-run-failed', clean.outcome!.error)
  const limitMs = GRACE_MS + PATIENCE * (Date.now() - started)

  grid = new Grid(clean.audit.accumulators)
  const speculation = resolveSettings(experiment)['spark.speculation']
  const points = usablePoints(clean, experiment, speculation)
  guide = new Guide(clean, grid, speculation)
  const partners = points.filter(({ solo }) => !solo)
  singles.total = points.length
  pairs.total = (partners.length * (partners.length - 1)) / 2

  const { executors } = experiment.cluster
  const warms = sourceOf(experiment).labExecutors && points.length > 0
  // One more than a run needs, to replace the executor that a fault kills.
  if (warms) lab.keepWarm(executors + 1)
  try {
    for await (const plan of guide.plans(points, signal)) {
      if (runs >= budget) return resultAt('budget')
      const [phase, coverage] = plan.length === 1 ? (['singles', singles] as const) : (['pairs', pairs] as const)
      const running = run(phase, plan, limitMs)
      // After a fault, much of a small run is spent waiting to resubmit a stage.
      if (warms && guide.queue.length > 0 && runs + 1 < budget) lab.warmNext()
      const state = await running
      if (signal.aborted) return resultAt('cancelled')
      guide.check(plan, grid.record(plan, state))
      runs++
      coverage.tried++
    }
    if (signal.aborted) return resultAt('cancelled')
    return resultAt(
      grid.trials.some(isInconclusive) || grid.accumulators.some(({ cleanVerdict }) => cleanVerdict === 'unknown')
        ? 'inconclusive'
        : 'complete',
    )
  } finally {
    if (warms) lab.keepWarm(executors)
  }
}

function usablePoints(clean: RunState, experiment: Experiment, speculation: boolean): FaultPoint[] {
  // An application may have set a master of its own.
  const master = clean.properties['spark.master'] ?? experiment.cluster.master
  const { faults, retriesTasks } = sourceOf({ ...experiment, cluster: { ...experiment.cluster, master } })
  return faultPoints(clean, speculation).filter(
    // Where no task is retried, a fault that fails one only fails the run.
    ({ fault: { kind } }) =>
      faults.includes(kind) && (retriesTasks || kind === 'evict-block' || kind === 'fetch-failure'),
  )
}

export function searchProgress({
  phase,
  faults,
  plannedRuns: total,
  result: { runs: done },
}: ExploreProgress): Progress {
  if (phase === 'clean') return { done, step: message('explore.cleanRun') }
  return { done, total, step: message('explore.step', { run: done + 1, total, faults: faults.join(' + ') }) }
}
