import type { RunEvent } from '../../model/events'
import type { Stream } from '../../platform/wire/console'

const FLUSH_MS = 40
/** So few that the events die young. */
const LARGEST_BATCH = 250
/** So many writes go out at once between two timed flushes, so that the last lines before an endless loop are seen. */
const PROMPT_WRITES = 100

/** Sends events to the host in batches. */
export class Outbox {
  private waiting: RunEvent[] = []
  private timer: NodeJS.Timeout | undefined
  private promptWrites = PROMPT_WRITES
  private lastFlush = 0

  constructor(private readonly send: (json: string) => void) {}

  add(event: RunEvent): void {
    // The program takes over after a job, and may keep the thread for a long time.
    if (this.waiting.push(event) >= LARGEST_BATCH || event.type === 'JobEnd') this.flush()
    this.timer ??= setTimeout(() => {
      this.timer = undefined
      this.promptWrites = PROMPT_WRITES
      this.flush()
    }, FLUSH_MS)
  }

  print(stream: Stream, text: string, process: string): void {
    const time = Date.now()
    const last = this.waiting.at(-1)
    if (last?.type === 'ConsoleOutput' && last.process === process && last.stream === stream) last.text += text
    else this.add({ type: 'ConsoleOutput', time, process, stream, text })
    if (this.promptWrites-- > 0 || time - this.lastFlush > FLUSH_MS) this.flush()
  }

  flush(): void {
    if (this.waiting.length === 0) return
    this.send(JSON.stringify(this.waiting))
    this.waiting = []
    this.lastFlush = Date.now()
  }
}
