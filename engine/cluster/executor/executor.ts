import { isDiskFull, messageOf } from '../../model/errors'
import { message, type Text } from '../../model/text/message'
import { BlockStore } from './block-store'
import { connectToDriver } from './connect'
import type { Cores } from './cores'
import { executorFolder } from './paths'
import type { FromExecutor, Invitation, ToExecutor } from './protocol'
import { SharedHoldings, type AskDriver } from './service'

const FIRST_HEARTBEAT_MS = 10

/** Ends the process at once. `process.exit` would wait for a core that is stuck in native code. */
export function halt(): void {
  process.kill(process.pid, 'SIGKILL')
}

/** Serves one run on the executor's main thread, which never runs the user's code and so always has time to answer. */
export function serveRun(invitation: Invitation, cores: Cores): void {
  const blocks = new BlockStore(executorFolder(invitation.scratch, invitation.executorId), invitation.storageBytes)
  const answers = new Map<number, (answer: never) => void>()
  let calls = 0
  let frozen = false

  const driver = connectToDriver<ToExecutor, FromExecutor>(
    invitation,
    undefined,
    (message) => frozen || obey(message),
    halt,
  )
  const send = (message: FromExecutor): void => void (frozen || driver.send(message))
  const die = (reason: Text): void => send({ type: 'dying', reason })

  const ask: AskDriver = (method, ...args) =>
    new Promise((resolve) => {
      answers.set(calls, resolve)
      send({ type: 'call', callId: calls++, request: { method, args } })
    })

  // Not SIGSTOP: a stopped process could not notice that its driver has gone, and would outlive it.
  const holdings = new SharedHoldings(blocks, ask, () => {
    frozen = true
    cores.freeze()
  })

  function obey(message: ToExecutor): void {
    switch (message.type) {
      case 'answer':
        answers.get(message.callId)!(message.answer as never)
        return void answers.delete(message.callId)
      case 'kill-task':
        return cores.killTask(message.core, message.taskId)
      case 'recall':
        return void (cores.recall(message.core, message.taskId) && send({ type: 'recalled', taskId: message.taskId }))
      case 'remove-block':
        return blocks.remove(message.id)
      case 'remove-rdd':
        return blocks.removeRdd(message.rddId)
      case 'remove-broadcast':
        return holdings.removeBroadcast(message.id)
      case 'export-block':
        return send({ type: 'exported', exportId: message.exportId, block: blocks.export(message.id) })
    }
  }

  // The first ones come sooner, so that even a short run has memory and CPU to chart.
  function heartbeat(pauseMs: number): void {
    setTimeout(heartbeat, Math.min(pauseMs, invitation.heartbeatMs), pauseMs * 1.5)
    const { user, system } = process.cpuUsage()
    send({ type: 'heartbeat', rssBytes: process.memoryUsage.rss(), cpuMs: Math.round((user + system) / 1000) })
  }

  const dieOf = (error: unknown): void => die(isDiskFull(error) ? message('common.diskFull') : messageOf(error))
  process.on('uncaughtException', dieOf).on('unhandledRejection', dieOf)
  heartbeat(FIRST_HEARTBEAT_MS)
  cores.join({ invitation, serviceFor: (core) => holdings.serviceFor(core), die })
}
