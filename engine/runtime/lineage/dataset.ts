import type { JobPurpose, StorageLevel } from '../../model/events'
import type { Call } from '../operators'
import type { LineageNode, NarrowMapping } from './graph'
import type { Partitioner } from './partitioner'
import type { Site } from './site'

export interface ShuffleEdge {
  kind: 'shuffle'
  parent: Dataset
  shuffleId: number
  partitioner: Partitioner
  /** What the map side does to the parent's records before it writes them. */
  mapSide: Call
}

export type Edge = { kind: 'narrow'; parent: Dataset } | ShuffleEdge

export interface Layout {
  numPartitions: number
  /** One for each edge; one-to-one where it is left out. */
  mappings?: NarrowMapping[]
  /** A partition's own data, which travels with the tasks that compute it. */
  split?(partition: number): unknown
}

export interface Recipe {
  /** The class that Spark would use, for `toDebugString`. */
  className: string
  edges: Edge[]
  compute: Call
  partitioner?: Partitioner
  /** Left out, there are as many partitions as the first edge gives. */
  layout?(): Layout
  /** A job that must run before this RDD can be computed. */
  hiddenJob?(): Promise<void>
  /** Which records a partition holds depends on the order of the parent's. */
  orderSensitive?: boolean
}

/** What follows from an RDD's recipe and its ancestors'. */
export interface Shape {
  layout: Layout
  determinism: LineageNode['determinism']
  /** How many unions lead straight to it, itself included. */
  nestedUnions: number
}

/** What the program can change of an RDD. It has no shape until one is needed. */
export interface RddState {
  name?: string
  storage: StorageLevel
  recipe: Recipe
  shape?: Shape
}

/** Runs a job, and gives the records that `call` returned for each of `partitions` (all, by default). */
export type RunJob = (dataset: Dataset, call: Call, partitions?: number[]) => Promise<(readonly unknown[])[]>

/** What lineage needs from the driver that it belongs to. */
export interface LineageOwner {
  readonly defaultParallelism: number
  /** Whether `spark.default.parallelism` is set, which makes it the default for shuffles too. */
  readonly parallelismIsSet: boolean
  /** Goes up when a sort's sample settles its partition count, or a checkpoint cuts a lineage, which may change shapes downstream. */
  layoutEpoch: number
  nextRddId(): number
  /** For where Spark makes more RDDs than the lab does. Ids seed a sort's sampling, so ours keep in step. */
  skipRddIds(count: number): void
  nextShuffleId(): number
  /** Lets running jobs keep the RDD as it is now. */
  willChange(dataset: Dataset): void
  jobsFor(site: Site, purpose: JobPurpose): RunJob
}

/** The driver's side of an RDD: its place in the lineage. `RDD` is the typed face that programs see. */
export class Dataset {
  readonly id: number
  /** False for the inner steps of an operator such as `distinct`, which overrides cannot name. */
  published = false
  checkpoint: { state: 'none' | 'passed' } | { state: 'wanted'; site: Site } | { state: 'written'; path: string } = {
    state: 'none',
  }
  private settings: Pick<RddState, 'name' | 'storage'> = { storage: 'NONE' }
  private known?: { shape: Shape; epoch: number }

  constructor(
    readonly owner: LineageOwner,
    readonly site: Site,
    public recipe: Recipe,
  ) {
    this.id = owner.nextRddId()
  }

  get name(): string | undefined {
    return this.settings.name
  }

  get storage(): StorageLevel {
    return this.settings.storage
  }

  get state(): RddState {
    return { ...this.settings, recipe: this.recipe, shape: this.isLaidOut() ? this.known!.shape : undefined }
  }

  get partitioner(): Partitioner | undefined {
    return this.recipe.partitioner
  }

  get numPartitions(): number {
    return this.shape.layout.numPartitions
  }

  /** Worked out on first use, as in Spark, so input files need not exist before then. */
  get shape(): Shape {
    if (!this.isLaidOut()) for (const dataset of this.ancestry((parent) => !parent.isLaidOut())) dataset.layOut()
    return this.known!.shape
  }

  /** This dataset and the ancestors that `follow` reaches, parents before children. */
  ancestry(follow: (parent: Dataset) => boolean = () => true): Dataset[] {
    const found = new Set<Dataset>([this])
    for (const dataset of found) for (const { parent } of dataset.recipe.edges) if (follow(parent)) found.add(parent)
    return [...found].sort((a, b) => a.id - b.id)
  }

  change(settings: Partial<Pick<RddState, 'name' | 'storage'>>): void {
    this.owner.willChange(this)
    this.settings = { ...this.settings, ...settings }
  }

  replaceRecipe(recipe: Recipe): void {
    this.owner.willChange(this)
    this.owner.layoutEpoch++
    this.recipe = recipe
    this.known = undefined
  }

  private isLaidOut(): boolean {
    return this.known !== undefined && (this.recipe.edges.length === 0 || this.known.epoch === this.owner.layoutEpoch)
  }

  private layOut(): void {
    const [first] = this.recipe.edges
    const layout = this.recipe.layout?.() ?? {
      numPartitions: (first.kind === 'shuffle' ? first.partitioner : first.parent).numPartitions,
    }
    const parents = this.recipe.edges.map(({ parent }) => parent.shape)
    const deepest = parents.reduce((most, { nestedUnions }) => Math.max(most, nestedUnions), 0)
    const nestedUnions = this.recipe.compute.operator === 'union' ? deepest + 1 : 0
    this.known = {
      shape: { layout, determinism: determinismOf(this.recipe, parents), nestedUnions },
      epoch: this.owner.layoutEpoch,
    }
  }
}

function determinismOf({ edges, orderSensitive }: Recipe, parents: Shape[]): Shape['determinism'] {
  const levels = parents.map(({ determinism }) => determinism)
  if (levels.includes('indeterminate')) return 'indeterminate'
  if (!levels.includes('unordered') && edges.every(({ kind }) => kind === 'narrow')) return 'determinate'
  return orderSensitive ? 'indeterminate' : 'unordered'
}

/** Runs `job` once, however many wait for it; after a failure, the next caller tries again. */
export function once(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined
  return () =>
    (running ??= job().catch((error: unknown) => {
      running = undefined
      throw error
    }))
}
