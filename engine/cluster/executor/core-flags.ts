const [RUNNING, KILLED, FROZEN, BATON] = [0, 1, 2, 3]
const IDLE = -1
const SEIZED = -2

/** What an executor and one of its cores tell each other through shared memory, since a busy core reads no messages. */
export class CoreFlags {
  private readonly cells: Int32Array

  constructor(readonly memory?: SharedArrayBuffer) {
    this.memory ??= new SharedArrayBuffer(16)
    this.cells = new Int32Array(this.memory)
    if (!memory) this.cells.set([IDLE, IDLE, 0, IDLE])
  }

  /** False if the attempt was killed before it began. */
  begin(taskId: number): boolean {
    Atomics.store(this.cells, RUNNING, taskId)
    Atomics.store(this.cells, BATON, taskId)
    return Atomics.load(this.cells, KILLED) !== taskId
  }

  /** Never returns once the core is frozen or about to be terminated, so that it sends no result. */
  end(taskId: number): void {
    const seized = Atomics.compareExchange(this.cells, RUNNING, taskId, IDLE) !== taskId
    if (seized || Atomics.load(this.cells, FROZEN) === 1) hang()
  }

  /** False if the attempt is killed before the time is up. */
  sleep(ms: number, taskId: number): boolean {
    const until = performance.now() + ms
    for (let killed = Atomics.load(this.cells, KILLED); killed !== taskId; killed = Atomics.load(this.cells, KILLED)) {
      if (Atomics.wait(this.cells, KILLED, killed, until - performance.now()) === 'timed-out') return true
    }
    return false
  }

  kill(taskId: number): void {
    Atomics.store(this.cells, KILLED, taskId)
    Atomics.notify(this.cells, KILLED)
  }

  /** True if the core still runs that attempt, which can then never finish. */
  seize(taskId: number): boolean {
    return Atomics.compareExchange(this.cells, RUNNING, taskId, SEIZED) === taskId
  }

  /** The core takes it to go on to the attempt's followers, and the executor to recall them. Only the first gets it. */
  takeBaton(taskId: number): boolean {
    return Atomics.compareExchange(this.cells, BATON, taskId, IDLE) === taskId
  }

  freeze(): void {
    Atomics.store(this.cells, FROZEN, 1)
  }
}

function hang(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)
}
