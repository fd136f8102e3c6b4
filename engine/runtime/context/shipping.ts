import { AccumulatorV2 } from '../accumulators/base'
import type { AccumulatorRegistry } from '../accumulators/registry'
import { Broadcast } from '../closures/broadcast'
import type { Auditor, Holder } from '../accumulators/auditor'
import type { Handle, ProgramRuntime, ShippingRules } from '../closures/runtime'
import { InputError } from '../../model/errors'
import type { SharingFunction } from '../../model/events'
import { LIMITS } from '../../model/limits'
import { message, type Text } from '../../model/text/message'
import { say } from '../../model/text/say'
import type { Dataset, ShuffleEdge } from '../lineage/dataset'
import { chainLength, parentPartitions, stageNodes } from '../lineage/graph'
import type { Site } from '../lineage/site'
import type { PlannedRdd, Snapshot } from '../lineage/snapshot'
import type { Call } from '../operators'
import type { SiteId } from '../task/report'
import { splitKey, type RddStep, type Step, type TaskSpec } from '../task/spec'
import type { BackendContext, ShippedStage, SubmittedJob } from './backend'
import type { Broadcasts } from './broadcasts'

type Place = Pick<Site, 'operation' | 'callSite' | 'location'>

/** What becomes of a stage's records. */
export interface Sink extends Place {
  id: SiteId
  call: Call
}

export interface JobPlan {
  lineage: Snapshot
  action: Sink
  /** The longest chain of transformations in the stages shipped so far, cached or not. */
  longestChain?: number
}

/** A shorter chain takes too little of a task's stack to be why it overflowed. */
const SUSPECT_CHAIN = 500

const idsOf = (handles: Handle[], kind: Handle['kind']): number[] =>
  [...new Set(handles.filter((handle) => handle.kind === kind).map(({ id }) => id))].sort((a, b) => a - b)

/** Turns a job's functions, and what they capture, into code that executors can run. */
export class Shipper {
  private readonly checked = new WeakSet<Dataset>()
  private readonly rules: ShippingRules = {
    handleOf: (value) => {
      if (value instanceof AccumulatorV2) return { kind: 'accumulator', id: this.accumulators.idOf(value) }
      return value instanceof Broadcast ? { kind: 'broadcast', id: value.id } : undefined
    },
  }

  constructor(
    private readonly runtime: ProgramRuntime,
    private readonly auditor: Auditor,
    private readonly accumulators: AccumulatorRegistry,
    private readonly broadcasts: Broadcasts,
    private readonly emit: BackendContext['emit'],
  ) {}

  /** Spark refuses a function as soon as it is given one, so no stage runs before a later one is found unshippable. */
  check(root: Dataset, action: Call): void {
    const fresh = root.ancestry((parent) => !this.checked.has(parent)).filter((dataset) => !this.checked.has(dataset))
    const calls = fresh.flatMap(({ recipe }) => [
      recipe.compute,
      ...recipe.edges.flatMap((edge) => (edge.kind === 'shuffle' ? edge.mapSide : [])),
    ])
    this.runtime.checkClosures(
      [...calls, action].map(({ args }) => args),
      this.rules,
    )
    for (const dataset of fresh) this.checked.add(dataset)
  }

  ship(plan: JobPlan, { stageId, rddId, shuffleId }: Parameters<SubmittedJob['ship']>[0]): ShippedStage {
    const { lineage, action } = plan
    const nodes = stageNodes(lineage, rddId)
    const length = chainLength(nodes, false)
    const limit = LIMITS.chainedTransformations
    if (length > limit) throw new InputError(message('api.chainTooLong', { callSite: action.callSite, length, limit }))
    plan.longestChain = Math.max(plan.longestChain ?? 0, chainLength(nodes, true))
    const rdds = nodes.map(({ id }) => lineage.planned(id))
    const { sink, edge } = shuffleId === undefined ? { sink: action, edge: undefined } : mapSideOf(lineage, shuffleId)
    const roots: unknown[] = [
      ...rdds.map(({ recipe }) => recipe.compute.args),
      sink.call.args,
      edge?.partitioner.toPlacement(),
    ]
    const { bytes, handles, captures, staleReads } = this.runtime.shipClosures(roots, this.rules)

    const holders: Holder[] = []
    const sharing: SharingFunction[] = []
    const stepOf = (site: Place, call: Call, id: SiteId, { node }: PlannedRdd, held: Handle[]): Step => {
      const holds = idsOf(held, 'accumulator')
      const { operation, location = null, callSite } = site
      if (held.length > 0) {
        const rddId = id === sink.id ? undefined : node.id
        sharing.push({ operation, rddId, accumulatorIds: holds, broadcastIds: idsOf(held, 'broadcast') })
      }
      if (holds.length > 0)
        holders.push({
          site: id,
          rddId: node.id,
          operation,
          location,
          numPartitions: node.numPartitions,
          accumulatorIds: holds,
        })
      return { site: id, callSite, operator: call.operator, holds }
    }
    const steps = rdds.map((rdd, index): RddStep => {
      const { id, numPartitions, dependencies, storage } = rdd.node
      const step = stepOf(rdd.node, rdd.recipe.compute, `rdd:${id}`, rdd, handles[index])
      return { rddId: id, numPartitions, dependencies, storage, ...step }
    })
    const code = {
      rdds: steps,
      usesCache: steps.some(({ storage }) => storage !== 'NONE'),
      sink: stepOf(sink, sink.call, sink.id, rdds[0], handles.slice(rdds.length).flat()),
      shuffle: edge && { shuffleId: edge.shuffleId, numPartitions: edge.partitioner.numPartitions },
      closures: bytes,
      accumulators: [] as ShippedStage['code']['accumulators'],
      broadcasts: idsOf(handles.flat(), 'broadcast').map((id) => this.broadcasts.versionOf(id)),
    }
    staleReads.push(...code.broadcasts.flatMap(({ id }) => this.broadcasts.staleRead(id) ?? []))
    this.auditor.stageShipped({ stageId, holders, captures, staleReads })
    this.emit({ type: 'StageShipped', time: Date.now(), stageId, bytes: bytes.length, sharing })
    code.accumulators = idsOf(handles.flat(), 'accumulator').map((id) => ({ id, ...this.accumulators.zeroCopy(id) }))
    return {
      code,
      splitsFor: (partition) => splitsOf(lineage, rddId, partition),
      inspect: (id, look) => this.accumulators.inspect(id, look),
    }
  }
}

/** Caches keep a long chain from being refused, and it overflows the stack only when their blocks are not there. */
export function overflowIn({ action, longestChain = 0 }: JobPlan, failure: Text): Text | undefined {
  const overflowed = longestChain > SUSPECT_CHAIN && say(failure, 'en').includes('Maximum call stack size exceeded')
  return overflowed
    ? message('api.chainOverflowed', {
        callSite: action.callSite,
        length: longestChain,
        limit: LIMITS.chainedTransformations,
      })
    : undefined
}

function mapSideOf(lineage: Snapshot, shuffleId: number): { sink: Sink; edge: ShuffleEdge } {
  const { node, recipe } = lineage.readerOf(shuffleId)
  const edge = recipe.edges.find(
    (edge): edge is ShuffleEdge => edge.kind === 'shuffle' && edge.shuffleId === shuffleId,
  )!
  const { operation, callSite, location } = node
  return { sink: { operation, callSite, location, id: `map-side:${shuffleId}`, call: edge.mapSide }, edge }
}

function splitsOf(lineage: Snapshot, lastRddId: number, lastPartition: number): TaskSpec['splits'] {
  const splits: TaskSpec['splits'] = new Map()
  const reached = new Map([[splitKey(lastRddId, lastPartition), [lastRddId, lastPartition]]])
  for (const [key, [rddId, partition]] of reached) {
    const { node, recipe, layout } = lineage.planned(rddId)
    if (layout.split) splits.set(key, layout.split(partition))
    const read =
      recipe.compute.operator === 'union' ? [node.dependencies[splits.get(key) as number]] : node.dependencies
    for (const dependency of read) {
      if (dependency.kind === 'shuffle') continue
      for (const parent of parentPartitions(dependency.mapping, partition))
        reached.set(splitKey(dependency.rddId, parent), [dependency.rddId, parent])
    }
  }
  return splits
}
