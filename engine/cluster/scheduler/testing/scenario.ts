// A seed picks a program, a cluster, a fault plan and which accidents can happen at all.
import type { Fault, TaskMoment } from '../../../model/faults/fault'
import { newExperiment } from '../../../model/experiment/experiment'
import { sourceOf } from '../../../model/experiment/source'
import type { LineageNode } from '../../../runtime/lineage/graph'
import type { SchedulerConfig } from '../protocol'
import { CONFIG, LineageBuilder } from './lineage'
import { range, seededRandom, type Random } from './random'

const { program, cluster } = newExperiment({ fileName: 'program.ts', source: '' })
const LOCAL_FAULTS = sourceOf({ program, cluster: { ...cluster, master: 'local' } }).faults

export interface JobPlan {
  rddId: number
  partitions: number[]
  /** Submitted without waiting for the job before it. */
  concurrent: boolean
  /** An RDD to unpersist just before. */
  unpersist?: number
}

/** The chance of each accident that no fault plan asks for. */
export type Accidents = Record<
  | 'crash'
  | 'exception'
  | 'slowTask'
  | 'noRoom'
  | 'failedStart'
  | 'stall'
  | 'killButton'
  | 'unserializable'
  | 'earlyStop',
  number
>

export interface Scenario {
  seed: number
  lineage: Map<number, LineageNode>
  jobs: JobPlan[]
  config: SchedulerConfig
  faults: Fault[]
  accidents: Accidents
  /** Only chaos strikes, so every job must succeed. */
  survivable: boolean
}

export const NO_ACCIDENTS: Accidents = {
  crash: 0,
  exception: 0,
  slowTask: 0,
  noRoom: 0,
  failedStart: 0,
  stall: 0,
  killButton: 0,
  unserializable: 0,
  earlyStop: 0,
}

export function randomScenario(seed: number): Scenario {
  const random = seededRandom(seed)
  // Tasks are sent ahead only in wide stages, and only when no fault is planned.
  const wide = seed % 8 === 1
  const lineage = randomLineage(random, wide ? 16 : 6)
  const config = { ...randomConfig(random), followers: wide ? { fewest: 1, most: 6 } : undefined }
  if (wide && random.chance(0.4)) config.maxTaskFailures = 1
  const survivable = random.chance(0.25) && !wide
  const sometimes = (rate: number, how = 0.25) => (random.chance(wide ? Math.min(2 * how, 0.6) : how) ? rate : 0)
  const processes = config.local ? 0 : 1
  const accidents: Accidents = {
    crash: sometimes(0.04) * processes,
    exception: sometimes(random.pick([0.05, 0.4])),
    slowTask: sometimes(random.pick([0.05, 0.25]), 0.6),
    noRoom: sometimes(0.2),
    failedStart: sometimes(0.5, 0.1) * processes,
    stall: sometimes(0.05, 0.1),
    killButton: sometimes(0.03, 0.15),
    unserializable: sometimes(0.2, 0.05),
    earlyStop: sometimes(0.05, 0.05),
  }
  const faults = range(wide ? 0 : random.int(0, 4))
    .map(() => randomFault(random))
    .filter(({ kind }) => !config.local || LOCAL_FAULTS.includes(kind))
  return {
    seed,
    lineage,
    jobs: range(random.int(1, 4)).map(() => randomJob(random, lineage)),
    config: seed % 4 === 3 ? { ...config, listedShuffleDepth: (seed >> 2) % 2 } : config,
    faults: survivable ? [{ kind: 'chaos', faults: random.int(1, 12) }] : faults,
    accidents: survivable ? NO_ACCIDENTS : accidents,
    survivable,
  }
}

function randomLineage(random: Random, widest: number) {
  const build = new LineageBuilder()
  build.source(random.int(1, widest))
  const recent = () => build.nodes.get(Math.max(0, build.nodes.size - random.pick([1, 1, 1, 2, 3])))!
  const small = () => [recent(), build.nodes.get(0)!].find(({ numPartitions }) => numPartitions <= widest)!
  const steps = [
    () => build.source(random.int(0, 4)),
    () => build.map(recent()),
    () => build.map(recent()),
    () => build.shuffle(recent(), random.int(1, widest)),
    () => build.shuffle(recent(), random.int(1, widest)),
    () => build.shuffle(recent(), random.int(1, widest)),
    () => build.join(recent(), recent(), random.int(1, 4)),
    () => build.union(small(), small()),
    () => build.cartesian(build.coalesce(recent(), 2), build.source(2)),
    () => build.coalesce(recent(), random.int(1, 3)),
  ]
  for (let count = random.int(1, 7); count > 0; count--) {
    const deals = random.chance(0.05)
    const node = deals
      ? build.shuffle(build.map(recent(), { determinism: 'indeterminate' }), random.int(2, 4))
      : random.pick(steps)()
    // Spark itself gives wrong results when it computes one block of an indeterminate RDD again.
    if (node.determinism !== 'indeterminate' && random.chance(0.25)) node.storage = 'MEMORY_ONLY'
  }
  return build.nodes
}

function randomJob(random: Random, lineage: Map<number, LineageNode>): JobPlan {
  const node = lineage.get(Math.max(0, lineage.size - random.pick([1, 1, 1, 2, 3])))!
  const some = node.determinism !== 'indeterminate' && random.chance(0.2)
  return {
    rddId: node.id,
    partitions: range(node.numPartitions).filter(() => !some || random.chance(0.5)),
    concurrent: random.chance(0.3),
    unpersist: random.chance(0.1) ? random.int(0, lineage.size - 1) : undefined,
  }
}

function randomConfig(random: Random): SchedulerConfig {
  const local = random.chance(0.08)
  return {
    ...CONFIG,
    local,
    executors: random.int(1, 4),
    cores: random.pick([1, 1, 2, 3]),
    maxTaskFailures: local ? 1 : random.pick([4, 4, 4, 2, 8]),
    maxConsecutiveStageAttempts: random.pick([4, 4, 4, 2]),
    maxStageAttempts: random.pick([CONFIG.maxStageAttempts, CONFIG.maxStageAttempts, 30]),
    resubmitDelayMs: random.pick([0, 200, 200]),
    shuffleService: random.chance(0.2),
    heartbeatTimeoutMs: 1000,
    localityWaitMs: random.pick([0, 400, 3000, 3000]),
    cacheVisibilityTracking: random.chance(0.25),
    speculation: {
      ...CONFIG.speculation,
      enabled: random.chance(0.3),
      quantile: random.pick([0.9, 0.5]),
      durationThresholdMs: random.pick([null, 150]),
    },
  }
}

function randomFault(random: Random): Fault {
  const stage = random.pick([0, 1, 1, 2, 3, 'map', 'reduce', 'reduce', 'result', undefined] as const)
  const job = random.pick([undefined, undefined, undefined, 0, 1])
  const task = { job, stage, partition: random.pick([0, 0, 1, 2, 3]), attempt: random.pick([0, 0, 0, 1]) }
  const moment = random.pick<TaskMoment>([{}, { at: 'end' }, { records: random.int(1, 4) }])
  const attempts = random.pick([1, 1, 1, 2, 5])
  const after = random.pick([{ after: 'stage', job, stage } as const, { after: 'job', job } as const])
  return random.pick<Fault>([
    { kind: 'task-error', ...task, ...moment, attempts },
    { kind: 'kill-executor', ...task, ...moment, attempts },
    { kind: 'kill-executor', ...task, ...moment },
    { kind: 'kill-executor', ...after, executor: random.pick([undefined, 0, 1, 4]) },
    { kind: 'kill-executor', ...task, after: 'task' },
    { kind: 'freeze-executor', ...task, ...moment },
    { kind: 'fetch-failure', ...task, attempts },
    { kind: 'fetch-failure', ...task },
    { kind: 'lose-result', ...task, attempts },
    { kind: 'straggler', ...task, ...moment, ms: 700 },
    { kind: 'evict-block', ...after, partition: random.pick([undefined, 0]) },
    { kind: 'chaos', seed: random.int(0, 1000) },
  ])
}
