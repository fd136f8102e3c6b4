import type { StageInfo } from '../events'
import type { StageSelector } from './fault'

export interface StageRecord {
  readonly stageId: number
  readonly writesShuffle: boolean
  readsShuffle: boolean
  readonly jobIds: number[]
  /** Whether an attempt of it was submitted. */
  ran: boolean
  finishes: number
  /** By partition, across stage attempts. */
  launches: (number | undefined)[]
}

/** What a run has done so far, in the terms that faults are written in. */
export class RunProgress {
  readonly jobIds = new Set<number>()
  readonly stages = new Map<number, StageRecord>()

  stage(stageId: number): StageRecord {
    return this.stages.get(stageId)!
  }

  launches(stageId: number, partition: number): number {
    return this.stage(stageId).launches[partition] ?? 0
  }

  jobStarted(jobId: number, stages: readonly StageInfo[]): void {
    this.jobIds.add(jobId)
    for (const { stageId, shuffleId, parentIds } of stages) {
      const record: StageRecord = this.stages.get(stageId) ?? {
        stageId,
        writesShuffle: shuffleId !== undefined,
        readsShuffle: false,
        jobIds: [jobId],
        ran: false,
        finishes: 0,
        launches: [],
      }
      record.readsShuffle = parentIds.length > 0
      if (!record.jobIds.includes(jobId)) record.jobIds.push(jobId)
      this.stages.set(stageId, record)
    }
  }
}

export function stageFits(record: StageRecord, { job, stage }: { job?: number; stage?: StageSelector }): boolean {
  if (job !== undefined && !record.jobIds.includes(job)) return false
  if (stage === 'map') return record.writesShuffle
  if (stage === 'reduce') return record.readsShuffle
  if (stage === 'result') return !record.writesShuffle
  return stage === undefined || stage === record.stageId
}
