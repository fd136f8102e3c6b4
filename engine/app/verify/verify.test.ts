import { expect, onTestFinished, test, vi } from 'vitest'
import { withLab } from '../cli/with-lab'
import { worded } from '../../model/text/testing/worded'
import { experimentOf, mainOf, runProgram } from '../testing/run'
import { compareRuns } from './compare'
import { renderVerification } from './verification-text'
import { pairUp, verify } from './verify'

const COUNTING = mainOf(`
  const seen = sc.longAccumulator('seen')
  const keys = await sc.range(0, 6, 1, 2).map((n) => (seen.add(1), [n % 2, n])).groupByKey(1).keys().collect()
  return inputs.reverse ? keys.reverse() : keys`)

test('two runs are set side by side, down to the task that differs', async () => {
  const run = (changes = {}) => runProgram(COUNTING, { cluster: { executors: 1 }, ...changes })
  const [plain, reversed, faulty] = await Promise.all([
    run(),
    run({ inputs: { reverse: 'yes' } }),
    run({ faults: ['kill-executor:stage=map,partition=1'] }),
  ])
  const against = (other) => compareRuns(plain, { ...other, properties: { 'spark.version': '4' } })
  expect([plain, reversed, faulty].map((other) => against(other).conclusion)).toEqual([
    'same',
    'equivalent',
    'different',
  ])

  const text = renderVerification({ master: 'local[1]', ...against(faulty) })
  expect(text).toMatch(/^seen +6 +9 +DIFFERENT$/m)
  expect(text).toMatch(/^ {2}job 0, map at program.ts:3, partition 0 +3 +3 \+ 3 +DIFFERENT$/m)
  expect(text).toMatch(/partition 1 +3 +3$/m)
})

test('a missing Spark, or a fault that Spark refuses, stops both runs', async () => {
  vi.stubEnv('SPARK_HOME', '').stubEnv('PATH', '')
  onTestFinished(() => void vi.unstubAllEnvs())
  await withLab(async (lab) => {
    const onProgress = vi.fn()
    await expect(verify(lab, experimentOf(COUNTING), { onProgress })).rejects.toThrow(/set SPARK_HOME/)
    const refused = verify(lab, experimentOf(COUNTING, { faults: ['fetch-failure'] }), { onProgress })
    await expect(refused).rejects.toThrow(/fetch-failure cannot be injected into Apache Spark/)
    expect(onProgress).not.toHaveBeenCalled()
  })
})

test('two runs that fail verify nothing, and a run without jobs is not blamed for its faults', async () => {
  const faults = ['task-error']
  const failed = await runProgram(mainOf('throw new Error("at once")'), { faults })
  expect(compareRuns(failed, failed).conclusion).toBe('unverified')
  expect(worded(compareRuns(await runProgram(COUNTING, { faults }), failed)).notes.join()).not.toContain('did not fire')
})

test("Spark gets the lab's shape, or else both get the same parallelism", () => {
  const conf = { 'spark.executor.memory': '2g' }
  const own = pairUp(experimentOf('', { cluster: { executors: 3, cores: 2 }, conf }))
  expect([own.onSpark.cluster.master, own.notes]).toEqual(['local-cluster[3,2,2048]', []])

  const { inLab, onSpark } = pairUp(
    experimentOf('', { cluster: { master: 'yarn' }, conf: { ...conf, 'spark.yarn.queue': 'q' } }),
  )
  expect([inLab.cluster, onSpark.cluster]).toMatchObject([
    { master: 'cluster', partitions: 2 },
    { master: 'yarn', partitions: 2 },
  ])
  expect([inLab.conf, onSpark.conf['spark.yarn.queue']]).toEqual([conf, 'q'])
})
