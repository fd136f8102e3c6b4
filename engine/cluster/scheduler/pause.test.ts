import { describe, expect, it } from 'vitest'
import { CONFIG } from './testing/lineage'
import { range } from './testing/random'
import { Script } from './testing/script'

const steer = (run: Script, action, block = {}) => run.tell({ type: 'steered', steering: { action, ...block } })
const pace = (run: Script) => run.events('PaceChanged').at(-1)?.pace
const fired = (run: Script) => run.events('FaultFired').map(({ fault }) => fault)

function mapAndReduce(run: Script, maps = 6) {
  run.submit(run.rdd.shuffle(run.rdd.source(maps), 2))
  return run
}

describe('a pause', () => {
  it('holds the first job, and each step runs one task on each executor', () => {
    const run = new Script({ cores: 4 })
    steer(run, 'pause')
    mapAndReduce(run, 3)
    expect([pace(run), run.submitted]).toEqual(['paused', []])
    const steps = range(3).map(() => {
      steer(run, 'step')
      const { running } = run
      expect(pace(run)).toBe('pausing')
      run.finish()
      expect(pace(run)).toBe('paused')
      return running
    })
    expect(steps).toEqual([['0.0:0@0', '0.0:1@1'], ['0.0:2@0'], ['1.0:0@0', '1.0:1@1']])
    expect(run.errors).toEqual([undefined])
  })

  it('lets a slower executor catch up with the round that has begun', () => {
    const run = mapAndReduce(new Script())
    run.end('0.0:0@0')
    steer(run, 'pause')
    run.finish()
    expect(run.sent('task-settled').map(({ task }) => task.partition)).toEqual([0, 1, 2, 3])
    expect(pace(run)).toBe('paused')
    steer(run, 'resume')
    expect([pace(run), run.running]).toEqual(['running', ['0.0:4@0', '0.0:5@1']])
  })

  it('trips no timeout, speculation or locality wait, however long it lasts', () => {
    const run = mapAndReduce(new Script({ speculation: { ...CONFIG.speculation, enabled: true, quantile: 0.1 } }))
    steer(run, 'pause')
    run.finish()
    for (let minute = 0; minute < 5; minute++) run.wait(60_000)
    steer(run, 'resume')
    run.wait(50)
    expect(run.running).toEqual(['0.0:2@0', '0.0:3@1'])
    expect(run.events('ExecutorRemoved')).toEqual([])
  })

  it('comes at a kill, before anything is repeated', () => {
    const run = new Script({}, 'kill-executor:after=task,partition=2')
    steer(run, 'resume-to-fault')
    mapAndReduce(run).finish()
    expect([pace(run), fired(run).length, run.events('TaskStart').length]).toEqual(['paused', 1, 4])
    steer(run, 'step')
    expect(run.running).toEqual(['0.0:0@2'])
    run.finish()
    expect([pace(run), run.events('TaskStart').length]).toEqual(['paused', 6])
  })

  it('stands at its furthest task, whichever ended last, until a loss sets it back', () => {
    const run = mapAndReduce(new Script({ cores: 2 }), 12)
    for (const name of ['0.0:0@0', '0.0:2@0', '0.0:3@1']) run.end(name)
    steer(run, 'pause')
    while (run.running.length > 0) run.end(run.running.at(-1)!)
    run.tell({ type: 'kill-requested', executorId: '0' })
    steer(run, 'step')
    while (run.running.length > 0) run.end(run.running.at(-1)!)
    run.tell({ type: 'kill-requested', executorId: '1' })
    expect(fired(run)).toEqual([
      'kill-executor:after=task,stage=0,partition=7,executor=0',
      'kill-executor:after=task,stage=0,partition=6,attempt=1,executor=1',
    ])
  })

  it('records a fault made by hand at the point where the run stands', () => {
    const run = new Script()
    const cached = run.rdd.cached(run.rdd.source(4))
    const evict = (partition: number) => steer(run, 'evict', { rddId: cached.id, partition })
    const step = () => (steer(run, 'step'), run.finish(undefined, (name) => run.cache(name, cached)))
    steer(run, 'pause')
    run.tell({ type: 'kill-requested', executorId: '1' })
    run.submit(run.rdd.shuffle(cached, 2))
    step()
    evict(0)
    evict(3)
    step()
    evict(3)
    steer(run, 'step')
    evict(1)
    run.finish()
    evict(2)
    expect(fired(run)).toEqual([
      'kill-executor:after=start,executor=1',
      'evict-block:after=task,stage=0,task=1,rdd=1,partition=0',
      'evict-block:after=stage,stage=0,rdd=1,partition=3',
      'evict-block:after=job,job=0,rdd=1,partition=2',
    ])
  })
})
