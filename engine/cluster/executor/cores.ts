import { MessageChannel, type Worker } from 'node:worker_threads'
import { message, type Text } from '../../model/text/message'
import { startLimitedWorker } from '../../platform/limited-worker'
import { answerCalls, type CallLine } from '../../platform/wire/blocking-calls'
import { CoreFlags } from './core-flags'
import { OUT_OF_MEMORY_REASON, type ExecutorShape, type Invitation } from './protocol'
import type { CoreService } from './service'

/** How long a killed attempt may take to end by itself, which keeps its core's module state. */
const KILL_GRACE_MS = 500

export interface CoreSetUp {
  core: number
  line: CallLine
  flagMemory: SharedArrayBuffer
}

export interface CoreOwner {
  invitation: Invitation
  serviceFor(core: number): CoreService
  die(reason: Text): void
}

interface Core {
  worker: Worker
  line: CallLine
  flags: CoreFlags
}

/** An executor's worker threads. They start before the executor has a run, since starting takes a while. */
export class Cores {
  private readonly cores: Core[]
  private owner: CoreOwner | undefined

  constructor(readonly shape: ExecutorShape) {
    this.cores = Array.from({ length: shape.cores }, (_, index) => this.start(index))
  }

  join(owner: CoreOwner): void {
    this.owner = owner
    this.cores.forEach((_, index) => this.invite(index))
  }

  killTask(index: number, taskId: number): void {
    const core = this.cores[index]
    core.flags.kill(taskId)
    setTimeout(() => {
      if (!core.flags.seize(taskId)) return
      retire(core)
      this.cores[index] = this.start(index)
      this.invite(index)
    }, KILL_GRACE_MS)
  }

  /** True if the core still runs that attempt, and will start none of its followers. */
  recall(index: number, taskId: number): boolean {
    return this.cores[index].flags.takeBaton(taskId)
  }

  freeze(): void {
    for (const { flags } of this.cores) flags.freeze()
  }

  stop(): void {
    this.cores.forEach(retire)
  }

  private start(core: number): Core {
    const { port1, port2 } = new MessageChannel()
    const answered = new Int32Array(new SharedArrayBuffer(4))
    const flags = new CoreFlags()
    const heapBytes = this.shape.heapBytes / this.shape.cores
    const worker = startLimitedWorker('core.cjs', heapBytes, {
      workerData: { core, line: { port: port2, answered }, flagMemory: flags.memory! } satisfies CoreSetUp,
      transferList: [port2],
    })
    worker.on('error', (error: NodeJS.ErrnoException) =>
      this.die(
        error?.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? OUT_OF_MEMORY_REASON
          : message('common.loss.uncaught', { error: String(error) }),
      ),
    )
    worker.on('exit', (code) => this.die(message('common.loss.taskExited', { code: String(code) })))
    return { worker, line: { port: port1, answered }, flags }
  }

  private invite(index: number): void {
    const { worker, line } = this.cores[index]
    answerCalls(line, this.owner!.serviceFor(index))
    worker.postMessage(this.owner!.invitation)
  }

  private die(reason: Text): void {
    if (this.owner) this.owner.die(reason)
    else process.exit(1)
  }
}

function retire({ worker, line }: Core): void {
  worker.removeAllListeners('exit').removeAllListeners('error')
  worker.on('error', () => {})
  line.port.close()
  void worker.terminate()
}
