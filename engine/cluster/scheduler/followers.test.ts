import { expect, it } from 'vitest'
import { Script } from './testing/script'

const followers = { fewest: 1, most: 2 }

function endBriefly(run: Script, name: string, goesOn = true) {
  const { taskId } = run.launch(name).task
  run.tell({ type: 'task-ended', taskId, outcome: { kind: 'Success' }, brief: true, goesOn })
}

const ahead = (run: Script) => run.sent('send-ahead').flatMap(({ tasks }) => tasks.map(({ partition }) => partition))
const started = (run: Script) => run.events('TaskStart').map(({ task }) => task)

/** Partition 2 runs on executor 0, with 4 behind it. */
function underWay(config = {}, ...faults: string[]) {
  const run = new Script({ followers, ...config }, ...faults)
  run.submit(run.rdd.source(12))
  endBriefly(run, '0.0:0@0')
  return run
}

it('sends a core the tasks of its own seat, and starts each only when the one before has ended', () => {
  const run = underWay()
  expect([ahead(run), run.running]).toEqual([[4], ['0.0:1@1', '0.0:2@0']])
  endBriefly(run, '0.0:2@0')
  expect([ahead(run), run.launch('0.0:4@0').sentAhead]).toEqual([[4, 6, 8], true])
})

it('sends nothing ahead while the run has a fault planned', () => {
  expect(ahead(underWay({}, 'task-error:partition=11'))).toEqual([])
})

it('puts a retry before the followers of the attempt that failed, and skips no task id', () => {
  const run = underWay()
  run.throwIn('0.0:2@0')
  run.finish()
  const onFirst = started(run).filter(({ executorId }) => executorId === '0')
  expect(onFirst.map(({ partition }) => partition)).toEqual([0, 2, 2, 4, 6, 8, 10])
  expect(Math.max(...started(run).map(({ taskId }) => taskId))).toBe(12)
})

it('charges a lost executor with the one attempt that it ran', () => {
  const run = underWay()
  run.lose('0')
  run.finish()
  const failed = run.sent('task-settled').filter(({ reason }) => reason.kind !== 'Success')
  expect([failed.map(({ task }) => task.partition), run.errors]).toEqual([[2], [undefined]])
})

it('gives the followers of a slow attempt to another executor, but only once its own has dropped them', () => {
  const run = underWay()
  run.wait(50)
  const { task } = run.launch('0.0:2@0')
  expect(run.sent('recall')).toEqual([{ type: 'recall', task, core: 0 }])
  run.tell({ type: 'recalled', taskId: task.taskId })
  run.wait(3000)
  while (!run.running.includes('0.0:4@1')) run.end(run.running.find((name) => name.endsWith('@1'))!)
  expect(run.launch('0.0:4@1').sentAhead).toBe(false)
})

it('records and kills a follower that began as its job failed', () => {
  const run = underWay({ maxTaskFailures: 1 })
  run.throwIn('0.0:1@1')
  endBriefly(run, '0.0:2@0')
  expect(run.sent('kill-task').map(({ task }) => task.partition)).toEqual([2, 4])
  expect(run.sent('release-stage')).toEqual([])
  run.end('0.0:4@0', { kind: 'TaskKilled' })
  expect([run.running, run.sent('release-stage').length]).toEqual([[], 1])
})

it('pauses at the end of the furthest round that was sent ahead', () => {
  const run = underWay()
  run.tell({ type: 'steered', steering: { action: 'pause' } })
  endBriefly(run, '0.0:2@0')
  run.finish()
  expect(
    started(run)
      .map(({ partition }) => partition)
      .sort(),
  ).toEqual([0, 1, 2, 3, 4, 5])
  expect(run.events('PaceChanged').at(-1)?.pace).toBe('paused')
})
