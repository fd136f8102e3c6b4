import { ChurningMap } from '../../model/churning-map'
import type { Message } from '../../model/text/message'
import type { TaskInfo } from '../../model/events'
import type { Block } from './block-locations'
import { Durations } from './durations'
import type { Executor } from './executors'
import type { Home } from './homes'
import type { Stage } from './stage-graph'

/** One partition's work in one stage attempt. */
export interface Task {
  readonly index: number
  readonly partition: number
  readonly home: Home
  launches: number
  /** Its next attempt's, once it has been sent ahead. */
  taskId: number | undefined
  /** Attempts that have not ended, or else 1 while it is a follower. */
  copies: number
  /** Those that count towards `spark.task.maxFailures`. */
  failures: number
  done: boolean
  queued: boolean
  /** The attempt of this stage attempt that finished it. */
  winner?: TaskAttempt
}

export interface TaskAttempt {
  readonly info: TaskInfo
  readonly set: TaskSet
  readonly task: Task
  readonly executor: Executor
  readonly core: number
  /** The tasks that its core has been sent to run next, in order. */
  followers: Task[]
  /** Why it was told to die. */
  killReason?: Message
  /** A fault has paused it, or it has run for the locality wait: nothing waits for it any more. */
  lingering: boolean
  /** It brings a kill, a freeze or a fetch failure. */
  readonly doomed: boolean
  /** The blocks that become visible if it succeeds. */
  computed?: Block[]
}

/** One attempt at a stage: its tasks, and which of them wait in which seat's queue. */
export class TaskSet {
  readonly running = new ChurningMap<number, TaskAttempt>()
  /** How long each successful attempt took; kept only for speculation. */
  readonly durations = new Durations()
  /** A zombie launches nothing more, but its running attempts go on. */
  zombie = false
  /** Of the tasks that have been launched or sent ahead. */
  furthestIndex = -1
  /** How many followers a core may hold. It grows with each brief attempt. */
  lead = 0
  private unfinished: number
  /** By index. There may be a million, so each is made at need, and let go (null) if one attempt finished it for good. */
  private readonly tasks: (Task | null | undefined)[]
  /** Indexes, by seat. The next task is last. */
  private readonly queues: number[][]
  private indexes?: Map<number, number>

  constructor(
    readonly stage: Stage,
    readonly attempt: number,
    /** The job that sets its place in the first-in, first-out order. */
    readonly jobId: number,
    readonly epoch: number,
    readonly partitions: readonly number[],
    private readonly homes: readonly Home[],
    seats: number,
  ) {
    this.tasks = new Array(partitions.length)
    this.unfinished = partitions.length
    this.queues = Array.from({ length: seats }, () => [])
    for (let index = homes.length - 1; index >= 0; index--) this.queues[homes[index].seat].push(index)
  }

  /** Such as `1.0`. */
  get id(): string {
    return `${this.stage.id}.${this.attempt}`
  }

  get complete(): boolean {
    return this.unfinished === 0
  }

  taskAt(index: number): Task {
    const known = this.tasks[index]
    if (known) return known
    const [partition, home, done] = [this.partitions[index], this.homes[index], known === null]
    const launches = done ? 1 : 0
    const task = { index, partition, home, launches, taskId: undefined, copies: 0, failures: 0, done, queued: !done }
    return (this.tasks[index] = task)
  }

  taskFor(partition: number): Task | undefined {
    this.indexes ??= new Map(this.partitions.map((one, index) => [one, index]))
    const index = this.indexes.get(partition)
    return index === undefined ? undefined : this.taskAt(index)
  }

  wonBy(executor: Executor): Task[] {
    return this.tasks.filter((task): task is Task => task?.winner?.executor === executor)
  }

  /** Puts it first in its seat's queue, as Spark does with a retry. */
  enqueue(task: Task): void {
    if (task.queued) return
    task.queued = true
    this.queues[task.home.seat].push(task.index)
  }

  /** The task that a seat would run next. It leaves the queue once it runs or is done. */
  peek(seat: number): Task | undefined {
    const queue = this.queues[seat]
    while (!this.zombie && queue.length > 0) {
      const index = queue[queue.length - 1]
      if (this.tasks[index] !== null) {
        const task = this.taskAt(index)
        if (!task.done && task.copies === 0) return task
        task.queued = false
      }
      queue.pop()
    }
    return undefined
  }

  markDone(task: Task): void {
    if (task.done) return
    task.done = true
    task.failures = 0
    if (task.launches === 1 && task.copies === 0 && !task.winner) this.tasks[task.index] = null
    if (--this.unfinished === 0) this.zombie = true
  }

  reopen(task: Task): void {
    task.done = false
    task.winner = undefined
    this.unfinished++
  }
}
