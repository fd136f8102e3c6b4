// One accumulator's pieces since its last reset.
import type { Evaluation, SiteId } from '../../runtime/task/report'
import type { Holder } from '../../runtime/accumulators/auditor'
import { entry } from '../maps'
import { Archive } from './archive'
import type { AttemptRecord, Timeline } from './timeline'
import { SMALL_UPDATE_BYTES, type Update, type UpdateBudget, updateOf } from './updates'

/** An evaluation that `maker` made and the successful attempt `user` relied on. They differ for a cached block. */
export interface UsedEvaluation {
  holder: Holder
  maker: AttemptRecord
  user: AttemptRecord
  evaluation: Evaluation
  /** Absent when it left the accumulator as it was. */
  bytes: Uint8Array | undefined
  merged: boolean
}

/** One evaluation, as it concerns one accumulator. */
export class Entry {
  constructor(
    readonly attempt: AttemptRecord,
    readonly sequence: number,
    /** How many records it took in, or `TO_THE_END`. */
    public reach: number,
    /** Undefined when it changed nothing, and `FORGOTTEN` once the ledger no longer keeps it. */
    public update: Update | undefined,
  ) {}
}

type PackedEntry = [update: Update | null, taskId: number, sequence: number, reach: number]

/** A piece with more of a story than "evaluated once, and merged". */
export interface Piece {
  holder: Holder
  /** Its place in `Pieces.counted`. */
  index: number
  firstUse: AttemptRecord
  /** The most complete evaluation that a successful task used. */
  counted: Entry
  /** The most complete of those that the driver merged. Any other that it merged is surplus. */
  merged?: Entry
  /** The last attempt that merged it, and the last that did so outside a hidden job. */
  lastMerge?: AttemptRecord
  lastOwnMerge?: AttemptRecord
}

/** An update that is in the total although it should not be: the new one, or a less complete one before it. */
export interface Surplus extends Pick<Piece, 'lastOwnMerge'> {
  surplus: Update
  lastMerge: AttemptRecord
}

const TO_THE_END = 2 ** 30 - 1
export const FORGOTTEN: Update = ''

function outranks(a: Entry, b: Entry): boolean {
  return (a.reach - b.reach || b.attempt.taskId - a.attempt.taskId || b.sequence - a.sequence) > 0
}

function changed(evaluation: Entry | undefined): boolean {
  return evaluation?.update !== undefined
}

function forget(evaluation: Entry): void {
  if (changed(evaluation)) evaluation.update = FORGOTTEN
}

function noteMerge(piece: Piece, attempt: AttemptRecord): void {
  piece.lastMerge = attempt
  if (!attempt.stage.hidden) piece.lastOwnMerge = attempt
}

/** Whether a used piece's update is not in the total. While the attempt that made it runs, it may yet arrive. */
export function isMissing({ counted, merged }: Piece): boolean {
  return changed(counted) && counted.attempt.outcome !== undefined && (!merged || counted.reach > merged.reach)
}

export class Pieces {
  /** What `once` adds up: one evaluation for each piece, in the order that the pieces were first used. */
  private readonly counted = new Archive<Entry, PackedEntry>({
    isSettled: ({ update = '' }) => update.length <= SMALL_UPDATE_BYTES,
    pack: ({ update, attempt, sequence, reach }) => [update ?? null, attempt.taskId, sequence, reach],
    unpack: ([update, taskId, sequence, reach]) => {
      const kept = update === null ? undefined : this.budget.exceeded ? FORGOTTEN : this.budget.sharedCopy(update)
      return new Entry(this.timeline.attempt(taskId), sequence, reach, kept)
    },
  })
  /** The pieces whose counted update is not the one that was merged. */
  readonly unmerged = new Set<Piece>()
  /** Places in `counted` that `once` leaves out, because they were counted before the reset. */
  private readonly excluded = new Set<number>()
  /** Goes up when a piece changes the update that it counts, which spoils any sum taken so far. */
  revision = 0
  /** By partition. Most pieces are only a place in `counted`, so that a million of them fit. */
  private readonly sites = new Map<SiteId, (number | Piece)[]>()

  constructor(
    private readonly timeline: Timeline,
    readonly budget: UpdateBudget,
  ) {}

  get size(): number {
    return this.counted.length
  }

  /** What the piece at this place adds to `once`, while the budget lasts. */
  updateAt(index: number): Update | undefined {
    return this.excluded.has(index) ? undefined : (this.counted.peek(index)[0] ?? undefined)
  }

  record({ holder, maker, user, evaluation, bytes, merged }: UsedEvaluation): Surplus | undefined {
    const { partition, sequence, records, ranToEnd } = evaluation
    const reach = ranToEnd ? TO_THE_END : Math.min(records, TO_THE_END - 1)
    const site = entry(this.sites, holder.site, () => new Array<number | Piece>(holder.numPartitions))
    const known = site[partition]
    const before = typeof known === 'number' ? this.counted.at(known) : known?.counted
    const same = before?.attempt.taskId === maker.taskId && before.sequence === sequence
    if (same && !merged) return undefined
    const fresh = same ? before : new Entry(maker, sequence, reach, bytes && updateOf(bytes))

    let piece: Piece
    if (known === undefined) {
      const index = (site[partition] = this.counted.length)
      this.count(index, fresh)
      if (merged) return undefined
      piece = { holder, index, firstUse: user, counted: fresh }
    } else if (typeof known === 'number') {
      piece = { holder, index: known, firstUse: before.attempt, counted: before, merged: before }
      noteMerge(piece, before.attempt)
    } else piece = known
    site[partition] = piece
    this.counted.keepOpen(piece.index)

    const repeat = merged ? this.merge(piece, fresh) : undefined
    this.offer(piece, fresh)
    return repeat
  }

  /** False if it was left out already. */
  exclude(site: SiteId, partition: number): boolean {
    const known = this.sites.get(site)![partition]
    const index = typeof known === 'number' ? known : known.index
    if (this.excluded.has(index)) return false
    this.excluded.add(index)
    this.revision++
    return true
  }

  /** Calls back with the last attempt that merged each piece that ran to its end. */
  forEachWhole(visit: (site: SiteId, partition: number, attempt: AttemptRecord) => void): void {
    for (const [site, pieces] of this.sites) {
      pieces.forEach((known, partition) => {
        const merged = typeof known === 'number' ? this.counted.at(known) : known.merged
        if (merged?.reach === TO_THE_END)
          visit(site, partition, typeof known === 'number' ? merged.attempt : known.lastMerge!)
      })
    }
  }

  private merge(piece: Piece, fresh: Entry): Surplus | undefined {
    const { merged, lastMerge, lastOwnMerge } = piece
    noteMerge(piece, fresh.attempt)
    if (!merged || outranks(fresh, merged)) piece.merged = fresh
    const surplus = (piece.merged === fresh ? merged : fresh)?.update
    return surplus === undefined ? undefined : { surplus, lastMerge: lastMerge!, lastOwnMerge }
  }

  /** Keeps the more complete of `fresh` and the piece's counted evaluation. */
  private offer(piece: Piece, fresh: Entry): void {
    const { counted: before, merged } = piece
    // A `take` can read every record without seeing the end. If it added all that a whole run adds, it lacks nothing.
    if (fresh.update && fresh.update === before.update && (merged === before || merged === fresh)) {
      merged.reach = Math.max(before.reach, fresh.reach)
    }
    if (outranks(fresh, before)) {
      if (changed(before) || changed(fresh)) this.revision++
      this.budget.release(before.update ?? FORGOTTEN)
      forget(before)
      this.count(piece.index, (piece.counted = fresh))
    } else if (fresh !== before) forget(fresh)

    if (piece.counted !== piece.merged && (changed(piece.counted) || changed(piece.merged))) this.unmerged.add(piece)
    else this.unmerged.delete(piece)
  }

  private count(index: number, evaluation: Entry): void {
    this.counted.set(index, evaluation)
    if (this.budget.exceeded) return forget(evaluation)
    evaluation.update &&= this.budget.keep(evaluation.update)
    if (this.budget.exceeded) this.counted.forEachOpen(forget)
  }
}
