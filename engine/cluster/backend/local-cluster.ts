import { BlockStore } from '../executor/block-store'
import type { BlockId } from '../executor/block-store'
import { labEnvironment } from '../executor/environment'
import { executorFolder } from '../executor/paths'
import type { ExecutorConfig } from '../executor/protocol'
import type { TaskInfo } from '../../model/events'
import { TaskRunner } from '../../runtime/task/runner'
import type { StageCode, TaskSpec } from '../../runtime/task/spec'
import type { BackendContext } from '../../runtime/context/backend'
import type { Cluster, ClusterOwner } from './cluster'
import { executorConfig } from './config'

/** Runs tasks one at a time on the program's own thread, where they share its module variables and broadcasts. */
export class LocalCluster implements Cluster {
  private readonly config: ExecutorConfig
  private readonly blocks: BlockStore
  private readonly runner: TaskRunner
  private next: NodeJS.Immediate | undefined

  constructor(
    private readonly context: BackendContext,
    private readonly owner: ClusterOwner,
  ) {
    const { executorId, scratch, storageBytes } = (this.config = executorConfig(context, 'driver'))
    const blocks = (this.blocks = new BlockStore(executorFolder(scratch, executorId), storageBytes))
    const environment = labEnvironment(this.config, {
      mapOutputs: (shuffleId) => owner.scheduler.mapOutputs(shuffleId),
      epoch: () => owner.scheduler.epoch,
      getBlock: (id) =>
        owner.scheduler.blockLocations(id.rddId, id.partition).length > 0 ? blocks.get(id) : undefined,
      putBlock(block, taskId) {
        for (const change of blocks.put(block)) owner.post({ type: 'block-updated', executorId, taskId, ...change })
      },
      giveUpBlock() {},
      broadcastValue: ({ id }) => owner.broadcasts.get(id)?.value,
      reachFault: (taskId, fault) => owner.post({ type: 'fault-reached', taskId, faultId: fault.id }),
      sleep: (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms) === 'timed-out',
    })
    this.runner = new TaskRunner(context.runtime, environment)
  }

  start(executorId: string): void {
    this.owner.post({ type: 'executor-registered', executorId, pid: process.pid, maxMemory: this.config.storageBytes })
  }

  launch(_task: TaskInfo, _core: number, code: StageCode, spec: TaskSpec): void {
    this.next = setImmediate(async () => {
      this.next = undefined
      this.context.flush()
      this.owner.attempts.ended(await this.runner.run(code, spec))
    })
  }

  /** An attempt that has begun runs to its end, since nothing else can run on this thread meanwhile. */
  kill({ taskId }: TaskInfo): void {
    if (!this.next) return
    this.close()
    this.owner.post({ type: 'task-ended', taskId, outcome: { kind: 'TaskKilled' } })
  }

  removeBlock(_executorId: string, id: BlockId): void {
    this.blocks.remove(id)
  }

  removeRdd(rddId: number): void {
    this.blocks.removeRdd(rddId)
  }

  close(): void {
    clearImmediate(this.next)
    this.next = undefined
  }

  // There is no other process to tell.
  remove(): void {}
  releaseStage(): void {}
  removeBroadcast(): void {}
}
