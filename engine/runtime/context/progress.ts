import type { SparkJobInfo, SparkStageInfo, StatusTracker } from '../api/listener'
import { ChurningMap } from '../../model/churning-map'
import type { RunEvent, TaskInfo } from '../../model/events'

/** Answers `sc.statusTracker` from counters, since the driver keeps no record of each attempt. */
export class Progress implements StatusTracker {
  private readonly jobs = new Map<number, SparkJobInfo>()
  private readonly stages = new Map<number, SparkStageInfo>()
  private readonly activeStages = new Set<number>()
  private readonly hosts = new Map<string, string>()
  readonly running = new ChurningMap<number, TaskInfo>()

  observe(event: RunEvent): void {
    switch (event.type) {
      case 'JobStart':
        this.jobs.set(event.jobId, {
          jobId: event.jobId,
          stageIds: event.stages.map(({ stageId }) => stageId),
          status: 'RUNNING',
        })
        for (const stage of event.stages) if (!this.stages.has(stage.stageId)) this.setStage(stage, 0, 0)
        return
      case 'JobEnd':
        this.jobs.get(event.jobId)!.status = event.error === undefined ? 'SUCCEEDED' : 'FAILED'
        return
      case 'StageSubmitted':
        if (!this.stages.has(event.stage.stageId)) this.jobs.get(event.jobId!)?.stageIds.unshift(event.stage.stageId)
        this.activeStages.add(event.stage.stageId)
        return this.setStage(event.stage, event.attempt, event.time)
      case 'StageCompleted':
        return void this.activeStages.delete(event.stageId)
      case 'TaskStart':
        this.running.set(event.task.taskId, event.task)
        return this.count(event.task, 'numActiveTasks', 1)
      case 'TaskEnd': {
        const task = this.running.get(event.taskId)
        if (!task) return
        this.running.delete(event.taskId)
        this.count(task, 'numActiveTasks', -1)
        if (event.reason.kind === 'TaskKilled') return
        return this.count(task, event.reason.kind === 'Success' ? 'numCompletedTasks' : 'numFailedTasks', 1)
      }
      case 'ExecutorAdded':
        return void this.hosts.set(event.executorId, event.host)
      case 'ExecutorRemoved':
        return void this.hosts.delete(event.executorId)
    }
  }

  getJobIds(): number[] {
    return [...this.jobs.keys()]
  }

  getActiveJobIds(): number[] {
    return this.getJobIds().filter((jobId) => this.jobs.get(jobId)!.status === 'RUNNING')
  }

  getActiveStageIds(): number[] {
    return [...this.activeStages]
  }

  getJobInfo(jobId: number): SparkJobInfo | null {
    return structuredClone(this.jobs.get(jobId) ?? null)
  }

  getStageInfo(stageId: number): SparkStageInfo | null {
    return structuredClone(this.stages.get(stageId) ?? null)
  }

  getExecutorInfos(): ReturnType<StatusTracker['getExecutorInfos']> {
    const tasks = [...this.running.values()]
    return [...this.hosts].map(([executorId, host]) => ({
      executorId,
      host,
      numRunningTasks: tasks.filter((task) => task.executorId === executorId).length,
    }))
  }

  private setStage(
    { stageId, name, numTasks }: Pick<SparkStageInfo, 'stageId' | 'name' | 'numTasks'>,
    currentAttemptId: number,
    submissionTime: number,
  ): void {
    this.stages.set(stageId, {
      stageId,
      name,
      numTasks,
      currentAttemptId,
      submissionTime,
      numActiveTasks: 0,
      numCompletedTasks: 0,
      numFailedTasks: 0,
    })
  }

  private count(
    task: TaskInfo,
    counter: 'numActiveTasks' | 'numCompletedTasks' | 'numFailedTasks',
    change: number,
  ): void {
    const stage = this.stages.get(task.stageId)
    if (stage?.currentAttemptId === task.stageAttempt) stage[counter] += change
  }
}
