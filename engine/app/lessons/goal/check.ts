// Checks a reader's program against a lesson's goal: each case with no fault, and then a search for faults.
import { InputError } from '../../../model/errors'
import type { Experiment, Program } from '../../../model/experiment/experiment'
import { localClusterUrl } from '../../../model/experiment/masters'
import { isApplication, requireConsents } from '../../../model/experiment/source'
import { message } from '../../../model/text/message'
import { explore, searchProgress } from '../../explore/explore'
import type { InvestigationOptions } from '../../investigation/investigation'
import { runToEnd } from '../../session/run-to-end'
import type { Lab } from '../../session/session'
import type { Goal, GoalCase, Lesson } from '../lesson'
import { startOf, withSettings } from '../steps'
import { goalIdOf } from './identity'
import { judgeOverdue, judgeRun, judgeSearch, overallMark } from './judge'
import type { GoalCheck } from './result'

/** Far more runs than an exercise needs. A search that wants more leaves the goal undecided. */
const BUDGET = 500
/** For a run with no fault, unless the goal says otherwise. Spark must first start, and perhaps compile. */
const SECONDS = { lab: 60, application: 600 }

function goalOf({ goal }: Lesson): Goal {
  const asksSomething = ({ result, accumulators }: GoalCase): boolean =>
    result !== undefined || Object.keys(accumulators).length > 0
  if (!goal?.cases.every(asksSomething)) throw new InputError(message('lessons.goal.none'))
  return goal
}

/** Only the program is the reader's. It runs on the lesson's set-up, so that no easier cluster can pass for a fix. */
export function goalExperiment(
  lesson: Lesson,
  program: Program,
  { inputs = {} } = goalOf(lesson).cases[0],
): Experiment {
  const start = { ...startOf(lesson, program), program, faults: [] }
  if (!isApplication(start)) return withSettings(start, { inputs })
  const { cluster, submit } = start
  // Left as `cluster`, the master would give way to one in the source.
  const master = cluster.master === 'cluster' ? localClusterUrl(cluster.executors, cluster.cores) : cluster.master
  const given = Object.values(inputs)
  return {
    ...start,
    cluster: { ...cluster, master },
    ...(given.length > 0 && { submit: { ...submit, arguments: given } }),
  }
}

export async function checkGoal(
  lab: Lab,
  lesson: Lesson,
  program: Program,
  { signal = new AbortController().signal, consents = [], onProgress }: InvestigationOptions<GoalCheck> = {},
): Promise<GoalCheck> {
  const experiment = goalExperiment(lesson, program)
  const { cases, maxJobs, maxSeconds = SECONDS[isApplication(experiment) ? 'application' : 'lab'] } = goalOf(lesson)
  requireConsents(experiment, 'search', consents)
  let check: GoalCheck = { title: lesson.title, goalId: goalIdOf(lesson), requirements: [], tried: [] }
  const marked = (): GoalCheck => ({ ...check, mark: overallMark(check.requirements) })

  for (const [done, one] of cases.entries()) {
    onProgress?.({ done, step: message('lessons.goal.step', { number: done + 1, count: cases.length }) }, check)
    const options = { trial: true, signal, limitMs: maxSeconds * 1000, consents }
    const run = await runToEnd(lab, goalExperiment(lesson, program, one), options)
    if (signal.aborted) return check
    const wasStopped = run.outcome?.status === 'incomplete'
    const found = wasStopped ? [judgeOverdue(one, maxSeconds)] : judgeRun(run, one, done === 0 ? maxJobs : undefined)
    check = { ...check, requirements: [...check.requirements, ...found] }
    if (wasStopped || marked().mark === 'failed') return marked()
  }
  if (Object.keys(cases[0].accumulators).length === 0) return marked()

  const enough = new AbortController()
  let timer: NodeJS.Timeout | undefined
  const search = await explore(lab, experiment, {
    budget: BUDGET,
    consents,
    signal: AbortSignal.any([signal, enough.signal]),
    onProgress(progress) {
      // The search limits its trials by its own first run, which may hang where the cases did not.
      clearTimeout(timer)
      if (progress.phase === 'clean') timer = setTimeout(() => enough.abort(), maxSeconds * 1000)
      if (overallMark(judgeSearch(progress.result, cases[0])) === 'failed') enough.abort()
      else onProgress?.(searchProgress(progress), check)
    },
  }).finally(() => clearTimeout(timer))
  if (signal.aborted) return check
  const requirements = [...check.requirements, ...judgeSearch(search, cases[0])]
  check = { ...check, requirements, tried: search.trials.map(({ faults }) => faults) }
  return marked()
}
