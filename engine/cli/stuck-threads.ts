import type { Worker } from 'node:worker_threads'

/**
 * Node's exit waits for every thread, and one that is stuck in native code cannot be stopped. The function that this
 * returns ends the process as Ctrl-C would, once its output is written, if such a thread is left.
 */
export function watchThreads(): () => Promise<void> {
  const threads = new Set<Worker>()
  process.on('worker', (thread) => threads.add(thread.once('exit', () => threads.delete(thread))))
  return async () => {
    if (threads.size === 0) return
    for (const stream of [process.stdout, process.stderr]) await new Promise((resolve) => stream.write('', resolve))
    process.kill(process.pid, 'SIGINT')
  }
}
