// Holds the Scala and Python programs to what their lessons say. An application takes long to start, so each runs
// many programs in turn: one on a local cluster, and one for those that need a master or a setting of their own.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, describe, expect, test } from 'vitest'
import { DEFAULT_CLUSTER, type Experiment, languageOf, newExperiment } from '../../model/experiment/experiment'
import { parseFault, formatFault } from '../../model/faults/syntax'
import { metricOf } from '../../model/status/totals'
import { worded } from '../../model/text/testing/worded'
import { newFolder, useSpark } from '../../spark/testing/spark'
import { childProcessLauncher } from '../session/child-process'
import { createLab } from '../session/lab'
import { runToEnd } from '../session/run-to-end'
import { LESSONS } from './course'
import { jsonOrText } from './goal/outcome'
import { applyChange, changesFor, programIn, startOf } from './steps'

useSpark()
const lab = createLab(childProcessLauncher)
afterAll(() => lab.close())

const COUNTRIES = /^Brazil 331\nIndia 662\nJapan 331\nKenya 330\nNorway 330\n/.source
const TOTALS = /sum 18, count 6, avg 3.0\nrevenue 150.0/

/** What each program prints as it starts, and after each of its changes alone. */
const CLAIMS = {
  'global-counter': {
    scala: ['variable 28\naccumulator 28', 'variable 0\naccumulator 28'],
    python: ['variable 0\naccumulator 28', 'variable 0\naccumulator 28'],
  },
  'built-in-accumulators': [TOTALS, TOTALS],
  'why-zero': ['sum 0', 'sum 10'],
  'why-twenty': [/\nsum 20$/, /\nsum 10$/],
  'hidden-jobs': {
    scala: ['before sort 40, before take 3', 'before sort 20, before take 5'],
    python: ['before sort 60, before take 3', 'before sort 20, before take 5'],
  },
  'reset-loop': [/10\n.* 20\n.* 30$/, /10\n.* 10\n.* 10$/],
  'harmless-retries': ['mapped 12', 'mapped 12'],
  'lost-executor': ['in map 24, in foreach 12', 'in map 24, in foreach 12'],
  'cache-undercount': ['records 12\nparsed 9', 'records 12\nparsed 12'],
  'data-quality': [
    new RegExp(`${COUNTRIES}rows 2000, malformed 16\nwith an empty cell 50$`),
    new RegExp(`${COUNTRIES}rows 4000, malformed 32\n`),
    new RegExp(`${COUNTRIES}(\\d+,Bra\n){16}rows 2000, malformed 16\n`),
  ],
  'survives-anything': ['plain 24, keyed 12', 'plain 36, keyed 12'],
  'not-serializable': [
    /large Failure.*Task not serializable.*visited Failure.*not serializable/s,
    'large Success(3)\nvisited Success(10)',
  ],
  'capture-or-broadcast': ['copies 8', 'copies 1'],
  'broadcast-read-only': [/kept news ads ads sport$/, /kept news sport$/],
  'top-films': [/same by broadcast true$/i, /same by broadcast true$/i],
  'custom-accumulators': ['count 8, mean 40, max 35', 'count 8, mean 40, max 95'],
  'capped-sampling': ['examples 400', 'examples 800'],
  'finding-skew': ['guest 18000\nhandled 20000', 'guest 18000\nhandled 41'],
  'system-metrics': ['shuffle records 1000, seen 1000', 'shuffle records 1500, seen 1000'],
  'many-or-one': [/^many: \d+ bytes\none: \d+ bytes$/, /^many: \d+ bytes\none: \d+ bytes$/],
  'udf-twice': ['rows 5, calls 15', 'rows 5, calls 10'],
  'count-then-write': ['writing 9 orders\nchecked 24, priced 9', 'writing 9 orders\nchecked 12, priced 9'],
  'micro-batches': [
    'shared 3, fresh 3\nshared 5, fresh 2\nshared 9, fresh 4',
    'shared 3, fresh 3\nshared 2, fresh 2\nshared 4, fresh 4',
  ],
  'two-sinks': ['parsed 16', 'parsed 8'],
}

/** Faults are aimed by job, so the programs that have some go first. All of those run one job, but for these. */
const JOBS = { 'survives-anything 1': 2 }

type Step = { name: string; experiment: Experiment }

function stepsIn(language): Step[] {
  return LESSONS.flatMap((lesson) => {
    const program = programIn(lesson, language)
    if (!program) return []
    const start = startOf(lesson, program)
    const experiments = [start, ...changesFor(lesson, start).map((change) => applyChange(start, change))]
    return experiments.map((experiment, step) => ({ name: `${lesson.id} ${step}`, experiment }))
  })
}

/** Each program stays as it is: in a package of its own, or in a file of its own. */
function joined(steps: Step[], directory: string) {
  const sources = steps.map(({ experiment }) => experiment.program.source)
  if (languageOf(steps[0].experiment.program) === 'python') {
    sources.forEach((source, at) => writeFileSync(join(directory, `step${at}.py`), source))
    const calls = steps.map(
      ({ name }, at) =>
        `print("== ${name}")\nsc.setJobGroup("${name}", "")\nrunpy.run_path(${JSON.stringify(join(directory, `step${at}.py`))}, run_name="__main__")`,
    )
    return {
      program: {
        fileName: 'course.py',
        source: ['import runpy, pyspark', 'sc = pyspark.SparkContext.getOrCreate()', ...calls].join('\n'),
        directory,
      },
    }
  }
  const calls = steps.map(({ name }, at) => {
    const [, object] = /object (\w+) \{\n {2}def main/.exec(sources[at])
    return `println("== ${name}"); sc.setJobGroup("${name}", ""); step${at}.${object}.main(args); drain()`
  })
  const source = [
    ...sources.map((source, at) => `package step${at} {\n${source}}`),
    'object Course { def main(args: Array[String]): Unit = { val sc = org.apache.spark.SparkContext.getOrCreate()',
    // A program's listener must not hear the end of the job before it.
    'val bus = sc.getClass.getMethod("listenerBus").invoke(sc)',
    'def drain(): Unit = bus.getClass.getMethod("waitUntilEmpty").invoke(bus)',
    ...calls,
    '}}',
  ].join('\n')
  return { program: { fileName: 'course.scala', source, directory }, submit: { mainClass: 'Course' } }
}

async function runTogether(steps: Step[], master: string) {
  const ordered = steps.toSorted(
    (a, b) => Math.sign(b.experiment.faults.length) - Math.sign(a.experiment.faults.length),
  )
  let job = 0
  const faults = ordered.flatMap(({ name, experiment }) => {
    const aimed = experiment.faults.map((fault) => formatFault({ ...parseFault(fault), job }))
    job += JOBS[name] ?? 1
    return aimed
  })
  const { program, submit } = joined(ordered, newFolder())
  const conf = Object.assign({}, ...steps.map(({ experiment }) => experiment.conf))
  const cluster = { ...DEFAULT_CLUSTER, executors: 1, master }
  const state = worded(await runToEnd(lab, newExperiment(program, { submit, cluster, conf, faults })))
  expect([state.outcome.error, state.unfiredFaults]).toEqual([null, []])
  const printed = state.console.filter(({ process, stream }) => process === 'driver' && stream === 'stdout')
  const parts = printed
    .map(({ text }) => text)
    .join('')
    .split(/^== (.*)\n/m)
  const outputs = parts.flatMap((name, at) => (at % 2 ? [[name, parts[at + 1].trimEnd()]] : []))
  return { state, outputs }
}

describe.each(['scala', 'python'])('in %s', (language) => {
  const steps = stepsIn(language)
  let printed: Record<string, string>
  let state

  test('every program runs', async () => {
    const isApart = ({ experiment }) =>
      experiment.cluster.master !== 'cluster' || Object.keys(experiment.conf).length > 0
    const together = await runTogether(
      steps.filter((step) => !isApart(step)),
      'cluster',
    )
    const apart = await runTogether(steps.filter(isApart), 'local[1,4]')
    printed = Object.fromEntries([...together.outputs, ...apart.outputs])
    state = together.state
    expect(Object.keys(printed).sort()).toEqual(steps.map(({ name }) => name).sort())
  })

  test.each(steps)('$name', ({ name }) => {
    const [id, step] = name.split(' ')
    const { goal } = LESSONS.find((lesson) => lesson.id === id)
    if (goal) return expect(jsonOrText(printed[name].split('\n').at(-1))).toEqual(goal.cases[0].result)
    const claim = (CLAIMS[id][language] ?? CLAIMS[id])[step]
    expect(printed[name]).toEqual(typeof claim === 'string' ? claim : expect.stringMatching(claim))
  })

  test('top-films: a broadcast saves most of the shuffle, which then hardly grows', () => {
    const [before, after] = ['top-films 0', 'top-films 1'].map((name) => {
      const written = [...state.jobs.values()]
        .filter(({ group }) => group === name)
        .map(({ stageIds }) => [...state.tasks.values()].filter(({ stageId }) => stageIds.includes(stageId)))
        .map((tasks) => tasks.reduce((sum, task) => sum + metricOf(task, 'shuffle.write.bytesWritten'), 0))
      return { join: written[0], broadcast: written.at(-1) }
    })
    expect(before.broadcast / before.join, JSON.stringify([before, after])).toBeLessThan(0.25)
    expect(after.join / before.join, JSON.stringify([before, after])).toBeGreaterThan(2)
    expect(after.broadcast / before.broadcast).toBeLessThan(1.2)
  })

  if (language === 'scala')
    test('many-or-one: one accumulator sends less, and four times the tasks send four times as much', () => {
      const [[many, one], more] = [0, 1].map((step) => printed[`many-or-one ${step}`].match(/\d+/g).map(Number))
      expect(one, `${[many, one, more]}`).toBeLessThan(many * 0.75)
      expect(more[0] / many).toBeCloseTo(4, 0)
      expect(more[1] / one).toBeCloseTo(4, 0)
    })

  test('the exercises’ accumulators have the names that their goals ask for, and their flaws', () => {
    const last = (name) => state.audit.accumulators.findLast((accumulator) => accumulator.name === name)
    expect(['rows', 'fastest', 'refunds', 'rejected'].map(last)).toMatchObject([
      { value: 240, once: 120 },
      { value: 0 },
      { verdict: 'over' },
      { value: 12, verdict: 'exact' },
    ])
  })
})
