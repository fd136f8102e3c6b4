import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { getRequestListener } from '@hono/node-server'
import { Hono } from 'hono'
import { secureHeaders } from 'hono/secure-headers'
import { entry } from '../../audit/maps'
import { InputError, messageOf } from '../../model/errors'
import { servedViewer } from '../report/html'
import { message } from '../../model/text/message'
import { packState } from '../../model/status/snapshot'
import type { RunState } from '../../model/status/state'
import { sparkApi } from '../../spark/rest/api'
import { sharedState, type ServedRun } from '../../spark/rest/applications'
import { notFound } from '../../spark/rest/parameters'
import { listRuns } from './list-runs'
import { LISTING_PATH, snapshotPath, type Listing, type UnreadFile } from './listing'

export type { ServedRun }

export interface ServerOptions {
  /** Asked on every request, so runs may come and go. */
  runs(): ServedRun[]
  unread?(): UnreadFile[]
  /** The first port to try: 4040 by default, and 0 for any. */
  port?: number
}

export interface RunningServer {
  url: string
  port: number
  close(): Promise<void>
}

const LOOPBACK = '127.0.0.1'
/** Any port, because an SSH tunnel changes it. A page that rebinds its own name to 127.0.0.1 still sends that name. */
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i
const PORTS_TO_TRY = 100
const SCRIPT_PATH = '/viewer/script.js'
const PACK_AFTER_MS = 100

const snapshots = new WeakMap<RunState, Buffer<ArrayBuffer>>()

function snapshotOf(run: ServedRun): Buffer<ArrayBuffer> {
  const shared = sharedState(run)
  return entry(snapshots, shared, () => Buffer.from(JSON.stringify(packState(shared))))
}

export function createApp({ runs, unread }: ServerOptions): Hono {
  const app = new Hono({ strict: false })
  app.use(secureHeaders({ strictTransportSecurity: false }), async (context, next) => {
    if (!LOCAL_HOST.test(context.req.header('host') ?? '')) return context.text('Use 127.0.0.1 or localhost.', 403)
    context.header('Cache-Control', 'no-store')
    return next()
  })
  app.route('/api/v1', sparkApi(runs))
  let viewer: ReturnType<typeof servedViewer> | undefined
  app.get('/', (context) => {
    // The page opens an only run at once, so that run is packed and sent while the browser is starting the page.
    const listed = [...listRuns(runs()).keys()]
    context.header('Link', `<${SCRIPT_PATH}>; rel=modulepreload`)
    for (const path of [LISTING_PATH, ...(listed.length === 1 ? listed.map(snapshotPath) : [])])
      context.header('Link', `<${path}>; rel=preload; as=fetch; crossorigin`, { append: true })
    return context.html((viewer ??= servedViewer(SCRIPT_PATH)).page)
  })
  app.get(SCRIPT_PATH, (context) =>
    context.body((viewer ??= servedViewer(SCRIPT_PATH)).script, 200, {
      'Content-Type': 'text/javascript; charset=utf-8',
    }),
  )
  app.get(LISTING_PATH, (context) =>
    context.json({ runs: [...listRuns(runs()).keys()], unread: unread?.() ?? [] } satisfies Listing),
  )
  app.get('/viewer/run', (context) => {
    const wanted = context.req.query('address')
    const [, run] = [...listRuns(runs())].find(([{ address }]) => address === wanted) ?? notFound('unknown run')
    return context.body(snapshotOf(run), 200, { 'Content-Type': 'application/json' })
  })
  return app
}

async function listen(server: Server, first: number): Promise<void> {
  const last = Math.min(first + PORTS_TO_TRY - 1, 65_535)
  for (let port = first; ; port++) {
    try {
      return void (await once(server.listen(port, LOOPBACK), 'listening'))
    } catch (error) {
      const taken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE'
      if (!taken) throw new InputError(message('logs.cannotListen', { port, reason: messageOf(error) }))
      if (port === last) throw new InputError(message('logs.portsTaken', { first, last }))
    }
  }
}

/** Serves the read-only viewer and Spark's REST API to this machine alone. */
export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const server = createServer(getRequestListener(createApp(options).fetch, { overrideGlobalObjects: false }))
  await listen(server, options.port ?? 4040)
  const { port } = server.address() as AddressInfo
  // The page opens an only run at once, so it is packed while its reader is on their way to the browser.
  const packing = setTimeout(() => {
    const [only, other] = options.runs()
    try {
      if (only?.state.outcome && !other) snapshotOf(only)
    } catch {
      // The page's own request will say why, and REST goes on.
    }
  }, PACK_AFTER_MS)
  return {
    url: `http://${LOOPBACK}:${port}`,
    port,
    async close() {
      clearTimeout(packing)
      const closed = once(server.close(), 'close')
      server.closeAllConnections()
      await closed
    },
  }
}
