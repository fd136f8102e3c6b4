import { GCProfiler } from 'node:v8'

/** An attempt shorter than this has a GC time that rounds to zero. */
const UNNOTICED_MS = 0.5
/** How far before an attempt a collection may lie, and still be booked to it. */
const OLDEST_PROFILE_MS = 5

/**
 * Tells how long this thread's attempts spend collecting garbage. Starting and reading a profile costs a tenth of a
 * tiny attempt, so a series of those shares one.
 */
export class CollectionClock {
  private profile: GCProfiler | undefined
  private profiledSince = 0
  private attemptSince = 0

  begin(now: number): void {
    this.attemptSince = now
    if (this.profile && now - this.profiledSince < OLDEST_PROFILE_MS) return
    this.rest()
    this.profile = new GCProfiler()
    this.profile.start()
    this.profiledSince = now
  }

  /** In whole milliseconds. */
  end(now: number): number {
    const duration = now - this.attemptSince
    if (duration < UNNOTICED_MS) return 0
    const microseconds = this.profile!.stop().statistics.reduce((total, { cost }) => total + cost, 0)
    this.profile = undefined
    return Math.round(Math.min(microseconds / 1000, duration))
  }

  /** For a thread that turns to other work, during which the profile would only grow. */
  rest(): void {
    this.profile?.stop()
    this.profile = undefined
  }
}
