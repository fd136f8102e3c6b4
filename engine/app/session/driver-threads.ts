import { isDeepStrictEqual } from 'node:util'
import type { Worker } from 'node:worker_threads'
import { startLimitedWorker } from '../../platform/limited-worker'
import { heapLimit } from './heap-guard'

/** Half of Node 20's default. A driver's garbage is small and short-lived, so more would only hold memory. */
const YOUNG_MB = 24

/** What is fixed when a thread starts. */
interface Shape {
  heapBytes: number
  env: NodeJS.ProcessEnv
}

const shapeOf = (heapBytes: number): Shape => ({ heapBytes, env: { ...process.env } })

function start({ heapBytes, env }: Shape): Worker {
  return startLimitedWorker('driver.cjs', heapLimit(heapBytes), {
    env,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_MB },
  })
}

/** Starts a driver ahead of need, since loading takes most of a small run. Each serves one run. */
export class DriverThreads {
  private spare: { thread: Worker; shape: Shape } | undefined

  /** `heapBytes` is the latest run's, as the best guess for the next. */
  constructor(private heapBytes: number) {}

  stock(): void {
    if (this.spare) return
    const shape = shapeOf(this.heapBytes)
    const thread = start(shape)
    this.spare = { thread, shape }
    // If it cannot start, the next run's own driver says why.
    thread.on('error', () => {}).on('exit', () => this.spare?.thread === thread && (this.spare = undefined))
  }

  take(heapBytes: number): Worker {
    const { spare } = this
    const shape = shapeOf((this.heapBytes = heapBytes))
    this.spare = undefined
    if (spare && isDeepStrictEqual(spare.shape, shape)) return spare.thread
    void spare?.thread.terminate()
    return start(shape)
  }

  async close(): Promise<void> {
    await this.spare?.thread.terminate()
  }
}
