// One core of an executor: a worker thread that runs one attempt at a time.
import { parentPort, workerData } from 'node:worker_threads'
import * as api from '../../runtime/api'
import { loadProgram } from '../../runtime/closures/load'
import type { ProgramRuntime } from '../../runtime/closures/runtime'
import { textOf } from '../../model/errors'
import { zeroMetrics } from '../../model/events/metrics'
import { message, type Text } from '../../model/text/message'
import { errorOf } from '../../runtime/errors'
import type { TaskOutcome } from '../../runtime/task/outcome'
import { emptyReport, TaskRunner } from '../../runtime/task/runner'
import type { StageCode, TaskResult, TaskSpec } from '../../runtime/task/spec'
import { blockingCaller } from '../../platform/wire/blocking-calls'
import type { Channel } from '../../platform/wire/channel'
import { captureOutput, limitOutput } from '../../platform/wire/console'
import { connectToDriver } from './connect'
import { CoreFlags } from './core-flags'
import type { CoreSetUp } from './cores'
import { labEnvironment, type TaskHost } from './environment'
import type { Follower, FromCore, Invitation, ToCore } from './protocol'
import type { CoreService } from './service'

const BRIEF_MS = 1

const { core, line, flagMemory } = workerData as CoreSetUp
const flags = new CoreFlags(flagMemory)
const ask = blockingCaller<CoreService>(line)

const stages = new Map<number, Map<number, StageCode>>()
const broadcasts = new Map<number, { version: number; value: unknown }>()
let epoch = 0
let runner: TaskRunner | undefined
let loadFailure: Text = ''
/** The attempt that has just ended, if its followers may run. */
let goesOnFrom: number | undefined

function hostFor(runtime: ProgramRuntime): TaskHost {
  return {
    getBlock: (id) => ask('getBlock', id),
    putBlock: (block, taskId) => ask('putBlock', block, taskId),
    giveUpBlock: (id) => ask('giveUpBlock', id),
    reachFault: (taskId, fault) => ask('reachFault', taskId, fault),
    sleep: (ms, taskId) => flags.sleep(ms, taskId),
    mapOutputs: (shuffleId) => ask('mapOutputs', shuffleId),
    epoch: () => epoch,

    broadcastValue({ id, version }) {
      if (broadcasts.get(id)?.version !== version) {
        const bytes = ask('broadcastBytes', { id, version })
        if (!bytes) throw errorOf(Error, message('api.broadcastDestroyed', { id: String(id) }))
        broadcasts.set(id, { version, value: runtime.decode(bytes) })
      }
      return broadcasts.get(id)!.value
    },
  }
}

function run(task: Follower): TaskResult | Promise<TaskResult> {
  const unrun = (outcome: TaskOutcome): TaskResult => ({
    taskId: task.taskId,
    outcome,
    metrics: zeroMetrics(),
    report: emptyReport(),
    batches: [],
  })
  if (!flags.begin(task.taskId)) return unrun({ kind: 'TaskKilled' })
  if ('failure' in task) return unrun({ kind: 'ExceptionFailure', message: task.failure, fatal: true })
  if (!runner) return unrun({ kind: 'ExceptionFailure', message: loadFailure, fatal: true })
  return runner.run(codeOf(task), task)
}

function codeOf({ stageId, stageAttempt }: TaskSpec): StageCode {
  return stages.get(stageId)!.get(stageAttempt)!
}

async function runInTurn(tasks: Follower[], driver: Channel<ToCore, FromCore>): Promise<void> {
  for (const task of tasks) {
    const started = performance.now()
    const result = await run(task)
    flags.end(task.taskId)
    const succeeded = result.outcome.kind === 'Success'
    // The driver must know of an attempt before it hears of the attempt's blocks.
    const brief = succeeded && performance.now() - started < BRIEF_MS && !codeOf(task as TaskSpec).usesCache
    goesOnFrom = flags.takeBaton(task.taskId) && succeeded ? task.taskId : undefined
    driver.send({ type: 'result', result, brief, goesOn: goesOnFrom !== undefined })
    if (goesOnFrom === undefined) return
    // The next task may keep the thread, and the driver must know which one has it.
    await driver.flushed()
  }
}

parentPort!.once('message', (invitation: Invitation) => {
  let turn: Promise<void> = Promise.resolve()
  const driver = connectToDriver<ToCore, FromCore>(invitation, core, (order) => (turn = turn.then(() => obey(order))))
  captureOutput(limitOutput((stream, text) => driver.send({ type: 'output', stream, text })))

  function obey(order: ToCore): Promise<void> | void {
    switch (order.type) {
      case 'program':
        try {
          const runtime = loadProgram(order.program, api)
          runner = new TaskRunner(runtime, labEnvironment(invitation, hostFor(runtime)))
        } catch (error) {
          loadFailure = message('api.topLevelFailed', { problem: textOf(error) })
        }
        return
      case 'task': {
        const { spec, code } = order
        epoch = order.epoch
        if (code) stages.set(spec.stageId, (stages.get(spec.stageId) ?? new Map()).set(spec.stageAttempt, code))
        return runInTurn([spec], driver)
      }
      case 'followers':
        epoch = order.epoch
        return order.after === goesOnFrom ? runInTurn(order.followers, driver) : undefined
      case 'release-stage':
        return void stages.delete(order.stageId)
      case 'remove-broadcast':
        return void broadcasts.delete(order.id)
    }
  }
})
