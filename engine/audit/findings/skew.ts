// Skew is judged by what tasks read from a shuffle, never by how long they took.
import { ChurningMap } from '../../model/churning-map'
import type { EventOf, Finding, RunEvent, StageInfo, TaskEnd, TaskInfo } from '../../model/events'
import { METRIC, type TaskMetrics } from '../../model/events/metrics'
import { message } from '../../model/text/message'
import { readsInPart } from '../diagnose'
import { entry } from '../maps'

/** How many times the typical task's share the busiest task must read. */
const SKEW_RATIO = 5

interface Measure {
  unit: 'records' | 'bytes'
  of(metrics: TaskMetrics): number
  /** Less than this is too little to matter. */
  floor(blocks: number): number
}

const MEASURES: Measure[] = [
  {
    unit: 'records',
    of: (metrics) => metrics[METRIC['shuffle.read.recordsRead']],
    // Even a perfectly combined key brings one record from each map task.
    floor: (blocks) => Math.max(500, 2 * blocks),
  },
  {
    unit: 'bytes',
    of: (metrics) => metrics[METRIC['shuffle.read.localBytesRead']] + metrics[METRIC['shuffle.read.remoteBytesRead']],
    floor: () => 2 ** 20,
  },
]

interface Load {
  amounts: number[]
  busiest?: { taskId: number; partition: number; amount: number; blocks: number }
}

function skewOf(stage: StageInfo, { amounts, busiest }: Load, { floor, unit }: Measure): Finding | undefined {
  if (!busiest || busiest.amount < floor(busiest.blocks)) return undefined
  const { taskId, partition, amount } = busiest
  const others = amounts.filter((_, index) => index !== partition)
  // A few keys spread over many partitions leave most of them empty, which is waste but not skew.
  const busy = others.filter((other) => other > 0).sort((a, b) => a - b)
  const typical = busy[Math.floor(busy.length / 2)] ?? 0
  if (others.length === 0 || amount < SKEW_RATIO * typical) return undefined
  const inStage = new Set(stage.rdds.map(({ id }) => id))
  const shuffled = stage.rdds.find(({ parentIds }) => parentIds.some((id) => !inStage.has(id)))
  const facts = { stage: stage.stageId, partition, amount: message(`audit.skew.${unit}`, { amount }) }
  const comparison = {
    times: Math.round(amount / typical),
    typical: message(`audit.skew.${unit}`, { amount: typical }),
  }
  const api = stage.rdds.some(({ className }) => className === 'ShuffledRowRDD') ? 'dataframe' : 'rdd'
  return {
    cause: 'skew',
    message: typical ? message('audit.skew', { ...facts, ...comparison }) : message('audit.skew.alone', facts),
    fix: message('audit.fix.skew', { api }),
    location: shuffled?.location ?? null,
    attempts: [taskId],
  }
}

export class Skew {
  /** The last stages of actions that read only as much as they need. */
  private readonly peeking = new Set<number>()
  /** The unfinished stages that read a shuffle. */
  private readonly stages = new Map<number, { info: StageInfo; loads: Load[] }>()
  private readonly running = new ChurningMap<number, TaskInfo>()
  /** By line, so that a loop gives one finding. */
  private readonly found = new Map<string, Finding>()

  observe(event: RunEvent): void {
    switch (event.type) {
      case 'JobStart':
        if (readsInPart(event)) this.notePeek(event.stages)
        return
      case 'StageSubmitted':
        return this.submitted(event.stage)
      case 'TaskStart':
        if (this.stages.has(event.task.stageId)) this.running.set(event.task.taskId, event.task)
        return
      case 'TaskEnd':
        return this.ended(event)
      case 'StageCompleted':
        return this.completed(event)
    }
  }

  findings(): Finding[] {
    return [...this.found.values()]
  }

  private notePeek(stages: StageInfo[]): void {
    const parents = new Set(stages.flatMap(({ parentIds }) => parentIds))
    for (const { stageId } of stages) if (!parents.has(stageId)) this.peeking.add(stageId)
  }

  private submitted(info: StageInfo): void {
    if (info.parentIds.length === 0 || this.peeking.has(info.stageId)) return
    entry(this.stages, info.stageId, () => ({ info, loads: MEASURES.map(() => ({ amounts: [] })) }))
  }

  private ended({ taskId, metrics, reason }: TaskEnd): void {
    const task = this.running.get(taskId)
    if (!task) return
    this.running.delete(taskId)
    // An old log names no partition, and an index is the partition only in a stage's first attempt.
    const partition = task.partition < 0 && task.stageAttempt === 0 ? task.index : task.partition
    if (!metrics || reason.kind !== 'Success' || partition < 0) return
    const blocks =
      metrics[METRIC['shuffle.read.localBlocksFetched']] + metrics[METRIC['shuffle.read.remoteBlocksFetched']]
    this.stages.get(task.stageId)?.loads.forEach((load, index) => {
      const amount = (load.amounts[partition] = MEASURES[index].of(metrics))
      if (amount > (load.busiest?.amount ?? 0)) load.busiest = { taskId, partition, amount, blocks }
    })
  }

  private completed({ stageId, failureReason }: EventOf<'StageCompleted'>): void {
    const stage = this.stages.get(stageId)
    if (!stage || failureReason !== undefined) return
    this.stages.delete(stageId)
    const finding = stage.loads.map((load, index) => skewOf(stage.info, load, MEASURES[index])).find(Boolean)
    if (finding) entry(this.found, JSON.stringify(finding.location ?? stage.info.name), () => finding)
  }
}
