import { AsyncLocalStorage } from 'node:async_hooks'
import { errorOf, SparkException } from '../errors'
import type { RecordCodec } from '../data/workspace'
import type { JobDescription, JobPurpose } from '../../model/events'
import { message } from '../../model/text/message'
import type { Dataset, RunJob } from '../lineage/dataset'
import type { Site } from '../lineage/site'
import { Snapshot } from '../lineage/snapshot'
import type { Call } from '../operators'
import type { Backend } from './backend'
import type { Checkpoints } from './checkpoints'
import { type JobPlan, overflowIn, type Shipper } from './shipping'

/** Shared by the partitions of a `foreach`, of which there may be a million. */
const NO_RECORDS: readonly unknown[] = []

/** Runs actions: first the hidden jobs that their lineage needs, then their own jobs, then any checkpoint. */
export class Jobs {
  readonly batch = new AsyncLocalStorage<number>()
  /** Actions that have not ended. */
  readonly unfinished = new Map<Promise<unknown>, Site>()
  /** Of the jobs that are running. */
  readonly snapshots = new Set<Snapshot>()
  stopped = false
  private readonly prepared = new WeakSet<Dataset>()
  private jobs = 0
  private calls = 0

  constructor(
    private readonly backend: Backend,
    private readonly shipper: Shipper,
    private readonly checkpoints: Checkpoints,
    private readonly codec: RecordCodec,
  ) {}

  async action<T>(dataset: Dataset, site: Site, body: (run: RunJob, site: Site) => Promise<T>): Promise<T> {
    const running = (async () => {
      if (this.stopped) throw errorOf(Error, message('api.afterStop', { callSite: site.callSite }))
      await this.prepare(dataset)
      return await body(this.jobsFor(site, 'action'), site)
    })()
    this.unfinished.set(running, site)
    try {
      return await running
    } catch (error) {
      throw placed(error, site)
    } finally {
      this.unfinished.delete(running)
    }
  }

  /** All the jobs of one call share its pieces. */
  jobsFor(site: Site, purpose: JobPurpose): RunJob {
    const { callSite: name, operation: action, location } = site
    const description = { name, purpose, action, location, callId: this.calls++, batch: this.batch.getStore() }
    return (dataset, call, partitions) => this.run(dataset, call, partitions, site, description)
  }

  private async prepare(root: Dataset): Promise<void> {
    for (const dataset of root.ancestry((parent) => !this.prepared.has(parent))) {
      const { edges, hiddenJob } = dataset.recipe
      for (const edge of edges) if (edge.kind === 'shuffle') await edge.partitioner.prepareToPlace()
      if (hiddenJob) await hiddenJob()
      this.prepared.add(dataset)
    }
  }

  private async run(
    dataset: Dataset,
    call: Call,
    chosen: number[] | undefined,
    site: Site,
    description: JobDescription,
  ): Promise<(readonly unknown[])[]> {
    await this.prepare(dataset)
    this.shipper.check(dataset, call)
    const lineage = new Snapshot(dataset)
    const plan: JobPlan = { lineage, action: { id: `action:${description.callId!}`, call, ...site } }
    const partitions = chosen ?? Array.from({ length: dataset.numPartitions }, (_, partition) => partition)
    // A lineage that cannot be laid out fails here, before it is a job.
    lineage.get(dataset.id)

    this.snapshots.add(lineage)
    const outcome = await this.backend
      .runJob({
        spec: { jobId: this.jobs++, description, lineage, rddId: dataset.id, partitions },
        ship: (stage) => this.shipper.ship(plan, stage),
      })
      .finally(() => this.snapshots.delete(lineage))
    if ('error' in outcome) throw new SparkException(overflowIn(plan, outcome.error) ?? outcome.error)
    await this.checkpoints.writeDue(dataset)
    const decode = (batch: Uint8Array): unknown[] => this.codec.decodeRecords(batch)
    return outcome.results.map((batches) => (batches.length === 0 ? NO_RECORDS : batches.flatMap(decode)))
  }
}

const actionSites = new WeakMap<object, Site>()

function placed(error: unknown, site: Site): unknown {
  if (error instanceof Error && !actionSites.has(error)) actionSites.set(error, site)
  return error
}

/** The action that an error came out of. Its stack cannot say, since the action ended long after it was called. */
export function actionBehind(error: unknown): Site | undefined {
  return error instanceof Error ? actionSites.get(error) : undefined
}
