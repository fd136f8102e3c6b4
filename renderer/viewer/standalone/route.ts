import { useEventListener } from '@vueuse/core'
import { reactive, watch } from 'vue'

export interface Route {
  runId?: string
  tab: string
  stageId?: number
}

/** `#/stages/3`, or `#/runs/ID/stages/3` where a server has several runs. */
function parseRoute(hash: string): Route {
  const [, runId, tab = 'accumulators', stageId] = /^#(?:\/runs\/([^/]+))?(?:\/(\w+))?(?:\/(\d+))?/.exec(hash) ?? []
  return { runId, tab, stageId: stageId === undefined ? undefined : Number(stageId) }
}

function formatRoute({ runId, tab, stageId }: Route): string {
  return `#${runId ? `/runs/${runId}` : ''}/${tab}${tab === 'stages' && stageId !== undefined ? `/${stageId}` : ''}`
}

/** Kept in the address, so that Back works and a page can be linked to. `runId` stays URL-encoded. */
export function useRoute(): Route {
  const route = reactive(parseRoute(location.hash))
  useEventListener('hashchange', () => Object.assign(route, parseRoute(location.hash)))
  watch(route, () => {
    if (formatRoute(route) !== formatRoute(parseRoute(location.hash))) location.hash = formatRoute(route)
  })
  return route
}
