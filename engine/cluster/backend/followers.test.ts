// Stages of many brief tasks, whose cores are sent tasks ahead.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { mainOf, runProgram } from '../../app/testing/run'
import { groupBy } from '../../model/status/group-by'

const folder = mkdtempSync(join(tmpdir(), 'followers-'))
afterAll(() => rmSync(folder, { recursive: true }))

const FILES = "import { appendFileSync, existsSync, writeFileSync } from 'node:fs'"

test('each attempt runs once under the id that its events give, in its own seat and in order', async () => {
  const log = join(folder, 'ran')
  const { tasks, audit } = await runProgram(
    mainOf(
      `const total = sc.longAccumulator('total'), { log } = inputs
      await sc.range(0, 1500, 1, 1500).foreach((n) => {
        const task = tallylab.TaskContext.get()
        appendFileSync(log, task.taskAttemptId() + ' ' + n + '\\n')
        if (n % 400 === 399 && task.attemptNumber() === 0) throw new Error('once')
        total.add(1)
      })`,
      FILES,
    ),
    { inputs: { log }, cluster: { executors: 2, cores: 1 }, conf: { 'spark.locality.wait': '120s' } },
  )
  const attempts = [...tasks.values()]
  const recorded = attempts.map(({ taskId, partition }) => `${taskId} ${partition}`)
  expect(readFileSync(log, 'utf8').trim().split('\n').sort()).toEqual(recorded.sort())
  expect([tasks.size, Math.max(...tasks.keys())]).toEqual([1503, 1502])
  for (const [executorId, own] of groupBy(attempts, ({ executorId }) => executorId)) {
    expect(own.filter(({ partition }) => partition % 2 !== Number(executorId))).toEqual([])
    expect(own.filter((task, at) => at > 0 && task.partition < own[at - 1].partition)).toEqual([])
    expect(own.filter((task, at) => at > 0 && task.launchTime < own[at - 1].finishTime!)).toEqual([])
  }
  expect(audit.accumulators).toMatchObject([{ value: 1500, verdict: 'exact' }])
})

test('no task waits behind a slow one while another core is free', async () => {
  const { outcome } = await runProgram(
    mainOf(
      `const { folder } = inputs
      return sc.range(0, 600, 1, 600).map((n) => {
        if (n === 501) writeFileSync(folder + '/reached', '')
        while (n === 500 && !existsSync(folder + '/reached'));
        return n
      }).count()`,
      FILES,
    ),
    { inputs: { folder }, cluster: { executors: 1, cores: 2 } },
  )
  expect(outcome!.result).toBe(600)
})

test('a partition that cannot be sent fails its own task', async () => {
  const { outcome } = await runProgram(
    mainOf(`const records = Array.from({ length: 600 }, (_, n) => (n === 500 ? new WeakMap() : n))
      return sc.parallelize(records, 600).count()`),
  )
  expect(outcome!.error).toMatch(/Task 500 in stage 0.0 failed.*WeakMap/s)
})

test('a follower that never ends is killed with its job, and its core serves the next', async () => {
  const { outcome } = await runProgram(
    mainOf(
      `const { folder } = inputs
      const failed = await sc.range(0, 600, 1, 600).map((n) => {
        if (n === 500) for (writeFileSync(folder + '/stuck', ''); ; );
        while (n === 599 && !existsSync(folder + '/stuck'));
        if (n === 599) throw new Error('boom')
        return 'x'.repeat(20000)
      }).collect().catch((error) => error.message)
      return [failed.includes('boom'), await sc.range(0, 4, 1, 4).count()]`,
      FILES,
    ),
    { inputs: { folder }, cluster: { executors: 2, cores: 1 }, conf: { 'spark.locality.wait': '120s' } },
  )
  expect(outcome!.result).toEqual([true, 4])
})

test('a follower that ends its executor is the one that is blamed, however far behind the driver is', async () => {
  const { tasks } = await runProgram(
    mainOf(`sc.addSparkListener({ onTaskEnd() { for (const until = performance.now() + 0.3; performance.now() < until; ); } })
      await sc.range(0, 900, 1, 900).foreach((n) => {
        if (n % 300 === 290 && tallylab.TaskContext.get().attemptNumber() === 0) process.exit(1)
      })`),
    { cluster: { executors: 2, cores: 1 } },
  )
  const failed = [...tasks.values()].filter(({ status }) => status !== 'SUCCESS')
  expect(failed.map(({ partition }) => partition)).toEqual([290, 590, 890])
})
