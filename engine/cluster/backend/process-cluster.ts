import type { TaskInfo } from '../../model/events'
import type { Block, BlockId } from '../executor/block-store'
import type { DriverService, Follower, FromCore, FromExecutor, Hello, ToCore, ToExecutor } from '../executor/protocol'
import type { StageCode, TaskSpec } from '../../runtime/task/spec'
import { dispatch } from '../../platform/wire/blocking-calls'
import { Channel } from '../../platform/wire/channel'
import type { BackendContext } from '../../runtime/context/backend'
import type { FromDriver } from '../driver/protocol'
import type { Cluster, ClusterOwner } from './cluster'
import { executorConfig } from './config'
import { readToTheEnd } from '../../platform/wire/read-to-the-end'
import { TokenServer } from '../../platform/wire/token-server'

interface RemoteCore {
  channel: Channel<FromCore, ToCore>
  /** The stage attempts whose code it has, by stage. */
  stages: Map<number, Set<number>>
}

interface RemoteExecutor {
  id: string
  control?: Channel<FromExecutor, ToExecutor>
  cores: Map<number, RemoteCore>
  registered: boolean
  /** Other executors that wait for one of its blocks. */
  exports: Map<number, (block: Block | undefined) => void>
}

/** The driver's side of the executor processes. The host thread forks and kills them. */
export class ProcessCluster implements Cluster {
  private readonly executors = new Map<string, RemoteExecutor>()
  private readonly server = new TokenServer((socket) => {
    const channel: Channel<Hello, unknown> = new Channel(readToTheEnd(socket), (hello) =>
      this.welcome(hello, channel as Channel<never, unknown>),
    )
  })
  private readonly address: string
  private exportIds = 0

  constructor(
    private readonly context: BackendContext,
    private readonly owner: ClusterOwner,
    private readonly tellHost: (message: FromDriver) => void,
  ) {
    this.address = this.server.listenOnLocalSocket(context.scratch)
  }

  start(executorId: string): void {
    this.executors.set(executorId, { id: executorId, cores: new Map(), registered: false, exports: new Map() })
    const [address, token] = [this.address, this.server.token]
    const heartbeatMs = this.context.settings['spark.executor.heartbeatInterval']
    this.tellHost({
      type: 'start-executor',
      invitation: { ...executorConfig(this.context, executorId), address, token, heartbeatMs },
    })
  }

  remove(executorId: string): void {
    const executor = this.executors.get(executorId)
    this.executors.delete(executorId)
    this.tellHost({ type: 'kill-executor', executorId })
    for (const deliver of executor?.exports.values() ?? []) deliver(undefined)
    for (const { channel } of executor?.cores.values() ?? []) channel.close()
    executor?.control?.close()
  }

  launch({ executorId, stageId, stageAttempt }: TaskInfo, index: number, code: StageCode, spec: TaskSpec): void {
    const core = this.executors.get(executorId)!.cores.get(index)!
    const attempts = core.stages.get(stageId) ?? new Set()
    core.channel.send({
      type: 'task',
      spec,
      epoch: this.owner.scheduler.epoch,
      code: attempts.has(stageAttempt) ? undefined : code,
    })
    core.stages.set(stageId, attempts.add(stageAttempt))
  }

  sendAhead(executorId: string, core: number, after: number, followers: Follower[]): void {
    const { channel } = this.executors.get(executorId)!.cores.get(core)!
    channel.send({ type: 'followers', after, followers, epoch: this.owner.scheduler.epoch })
  }

  recall({ executorId, taskId }: TaskInfo, core: number): void {
    this.executors.get(executorId)?.control?.send({ type: 'recall', core, taskId })
  }

  kill({ executorId, taskId }: TaskInfo, core: number): void {
    this.executors.get(executorId)?.control?.send({ type: 'kill-task', core, taskId })
  }

  releaseStage(stageId: number): void {
    for (const core of this.cores())
      if (core.stages.delete(stageId)) core.channel.send({ type: 'release-stage', stageId })
  }

  removeBlock(executorId: string, id: BlockId): void {
    this.executors.get(executorId)?.control?.send({ type: 'remove-block', id })
  }

  removeRdd(rddId: number): void {
    for (const { control } of this.executors.values()) control?.send({ type: 'remove-rdd', rddId })
  }

  removeBroadcast(id: number): void {
    for (const { control } of this.executors.values()) control?.send({ type: 'remove-broadcast', id })
    for (const { channel } of this.cores()) channel.send({ type: 'remove-broadcast', id })
  }

  close(): void {
    this.server.close()
  }

  private cores(): RemoteCore[] {
    return [...this.executors.values()].flatMap(({ cores }) => [...cores.values()])
  }

  private welcome({ executorId, pid, core }: Hello, channel: Channel<never, unknown>): void {
    const executor = this.executors.get(executorId)
    if (!executor) return channel.close()
    if (core === undefined) this.attachControl(executor, channel as Channel<FromExecutor, ToExecutor>)
    else this.attachCore(executor, core, channel as Channel<FromCore, ToCore>)

    if (executor.registered || !executor.control || executor.cores.size < this.context.experiment.cluster.cores) return
    executor.registered = true
    this.owner.post({
      type: 'executor-registered',
      executorId,
      pid,
      maxMemory: executorConfig(this.context, executorId).storageBytes,
    })
  }

  private attachCore(executor: RemoteExecutor, index: number, channel: Channel<FromCore, ToCore>): void {
    const previous = executor.cores.get(index)
    const core: RemoteCore = { channel, stages: new Map() }
    executor.cores.set(index, core)
    channel.send({ type: 'program', program: this.context.program })
    channel.onMessage = (message) => {
      if (message.type === 'output') return this.context.print(message.stream, message.text, executor.id)
      this.owner.attempts.ended(message.result, message)
    }
    // A core connects again only after its worker thread was terminated to kill an attempt.
    if (previous) this.owner.attempts.killedWithCore(executor.id, index)
  }

  private attachControl(executor: RemoteExecutor, channel: Channel<FromExecutor, ToExecutor>): void {
    const executorId = executor.id
    const service = this.serviceFor(executorId)
    executor.control = channel
    channel.onMessage = async (message) => {
      switch (message.type) {
        case 'heartbeat':
          if (!executor.registered) return
          this.context.emit({
            type: 'ExecutorSample',
            time: Date.now(),
            executorId,
            rssBytes: message.rssBytes,
            cpuMs: message.cpuMs,
          })
          return this.owner.post({ type: 'heartbeat', executorId })
        case 'dying':
          return this.owner.executorLost(executorId, message.reason)
        case 'recalled':
          return this.owner.post(message)
        case 'call':
          return channel.send({
            type: 'answer',
            callId: message.callId,
            answer: await dispatch(service, message.request),
          })
        case 'exported':
          executor.exports.get(message.exportId)?.(message.block)
          executor.exports.delete(message.exportId)
      }
    }
  }

  private serviceFor(executorId: string): DriverService {
    const { owner, context } = this
    return {
      mapOutputs: (shuffleId) => owner.scheduler.mapOutputs(shuffleId),
      reachFault: (taskId, faultId) => owner.post({ type: 'fault-reached', taskId, faultId }),

      blocksChanged(changes, taskId) {
        for (const change of changes) owner.post({ type: 'block-updated', executorId, taskId, ...change })
      },

      broadcastBytes(id) {
        context.emit({ type: 'BroadcastFetched', time: Date.now(), id, executorId })
        return owner.broadcasts.get(id)?.bytes
      },

      locateBlock: (id) => {
        const holders = owner.scheduler.blockLocations(id.rddId, id.partition)
        if (holders.includes(executorId)) return 'here'
        const holder = this.executors.get(holders[0])
        if (!holder) return undefined
        return new Promise((deliver) => {
          holder.exports.set(this.exportIds, deliver)
          holder.control!.send({ type: 'export-block', exportId: this.exportIds++, id })
        })
      },
    }
  }
}
