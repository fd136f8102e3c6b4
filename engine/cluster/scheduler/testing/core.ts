// A simulated core. Like a real one, it goes on to the tasks that were sent ahead before the driver has heard anything.
import assert from 'node:assert/strict'
import type { ArmedFault } from '../../../model/faults/fault'
import { stageNodes } from '../../../runtime/lineage/graph'
import type { TaskIdentity } from '../../../runtime/task/context'
import type { TaskOutcome } from '../../../runtime/task/outcome'
import type { Prepared, Process, SimulatedCluster } from './cluster'
import { SimulatedTask } from './task'

export class SimulatedCore {
  private running?: { taskId: number; recalled: boolean }
  private followers: TaskIdentity[] = []
  /** The last task that it has been sent, while it would go on from there. */
  private last?: number
  private stage!: Prepared

  constructor(
    private readonly cluster: SimulatedCluster,
    private readonly process: Process,
  ) {}

  launch(task: TaskIdentity, stage: Prepared, faults: ArmedFault[]) {
    assert(!this.running, 'launched on a core that runs a follower')
    this.stage = stage
    this.last = task.taskId
    this.run(task, faults)
  }

  receive(after: number, tasks: TaskIdentity[]) {
    if (after !== this.last) return
    this.followers.push(...tasks)
    this.last = tasks.at(-1)!.taskId
    if (!this.running) this.run(this.followers.shift()!, [])
  }

  /** It goes by the executor's own connection, so the attempt's result may overtake the answer. */
  recall(taskId: number) {
    const { cluster, running } = this
    if (running?.taskId !== taskId || running.recalled || !this.process.responsive) return
    running.recalled = true
    cluster.clock.after(cluster.random.pick([0, 3, 30]), () => cluster.deliver({ type: 'recalled', taskId }))
  }

  private run(task: TaskIdentity, faults: ArmedFault[]) {
    const { cluster, process, stage } = this
    assert(!cluster.tasks.has(task.taskId), 'two attempts ran under one id')
    this.running = { taskId: task.taskId, recalled: false }
    cluster.tasks.set(task.taskId, new SimulatedTask(cluster, process, task, stage, faults, (how) => this.end(how)))
  }

  private end(outcome: TaskOutcome) {
    const { scenario, lineage, random } = this.cluster
    const { taskId, recalled } = this.running!
    const goesOn = outcome.kind === 'Success' && !recalled
    const brief =
      scenario.config.followers !== undefined &&
      random.chance(0.9) &&
      stageNodes(lineage, this.stage.rddId).every(({ storage }) => storage === 'NONE')
    this.cluster.send(this.process, { type: 'task-ended', taskId, outcome, brief, goesOn })
    this.running = undefined
    if (!goesOn) [this.followers, this.last] = [[], undefined]
    else if (this.followers.length > 0) this.run(this.followers.shift()!, [])
  }
}
