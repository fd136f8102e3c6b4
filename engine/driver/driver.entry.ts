// The driver's worker thread. It may start long before its run.
import { parentPort } from 'node:worker_threads'
import type { DriverSetUp } from './protocol'
import { serveRun } from './serve'

parentPort!.once('message', (setUp: DriverSetUp) => serveRun(setUp, parentPort!))
