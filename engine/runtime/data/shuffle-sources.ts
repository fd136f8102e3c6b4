import { FileReader } from './files'
import { filledPartitionsOf } from './shuffle-index'

/** Fewer files are simply all opened. */
const MIN_FILES = 64
/** A shuffle with more blocks than this is not worth the memory. */
const MAX_BLOCKS = 2_000_000
const KEPT_SHUFFLES = 8

/** Remembers which map outputs hold data for which partitions, so that a task need not open every one. */
export class ShuffleSources<Output extends { taskId: number }> {
  private readonly known = new Map<number, { outputs: readonly Output[]; byPartition?: Map<number, Output[]> }>()

  constructor(private readonly pathOf: (output: Output) => string) {}

  /** Those of `outputs` that may hold some of the partition, in their order. The list must never change. */
  of(shuffleId: number, outputs: readonly Output[], partition: number): readonly Output[] {
    if (outputs.length < MIN_FILES) return outputs
    let known = this.known.get(shuffleId)
    if (known?.outputs === outputs || known?.outputs.every(({ taskId }, at) => taskId === outputs[at].taskId)) {
      known.outputs = outputs
    } else {
      this.known.set(shuffleId, (known = { outputs, byPartition: this.index(outputs) }))
      if (this.known.size > KEPT_SHUFFLES) this.known.delete(this.known.keys().next().value!)
    }
    return known.byPartition ? (known.byPartition.get(partition) ?? []) : outputs
  }

  private index(outputs: readonly Output[]): Map<number, Output[]> | undefined {
    const byPartition = new Map<number, Output[]>()
    let blocks = 0
    for (const output of outputs) {
      const partitions = this.partitionsOf(output)
      if (!partitions || (blocks += partitions.length) > MAX_BLOCKS) return undefined
      for (const partition of partitions) {
        if (!byPartition.has(partition)) byPartition.set(partition, [])
        byPartition.get(partition)!.push(output)
      }
    }
    return byPartition
  }

  /** A file that is gone is for the task to report, when it comes to read it. */
  private partitionsOf(output: Output): number[] | undefined {
    let file: FileReader | undefined
    try {
      return filledPartitionsOf((file = new FileReader(this.pathOf(output))))
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined
      throw error
    } finally {
      file?.close()
    }
  }
}
