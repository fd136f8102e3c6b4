import type { StreamGraph } from './graph'

/** Runs one batch after another until it is stopped or a batch fails. */
export class BatchLoop {
  readonly ended: Promise<void>
  hasEnded = false
  private stopping: 'now' | 'when-drained' | undefined
  private readonly waitingForDrain: (() => void)[] = []
  private wake: (() => void) | undefined

  constructor(private readonly graph: StreamGraph) {
    this.ended = this.run().finally(() => (this.hasEnded = true))
  }

  stop(gracefully: boolean): void {
    if (this.stopping !== 'now') this.stopping = gracefully ? 'when-drained' : 'now'
    this.wake?.()
  }

  drained(): Promise<void> {
    const drained = new Promise<void>((resolve) => this.waitingForDrain.push(resolve))
    this.wake?.()
    return Promise.race([drained, this.ended])
  }

  private async run(): Promise<void> {
    for (;;) {
      // Batches that start no job would otherwise starve the program's timers.
      await new Promise(setImmediate)
      if (this.stopping === 'now') return
      if (!this.graph.hasInput()) {
        for (const resolve of this.waitingForDrain.splice(0)) resolve()
        if (this.stopping) return
        if (!(await this.intervalPasses())) continue
      }
      await this.graph.runBatch()
    }
  }

  /** False if it was woken first. */
  private intervalPasses(): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.graph.batchDuration, true)
      this.wake = () => {
        clearTimeout(timer)
        resolve(false)
      }
    })
  }
}
