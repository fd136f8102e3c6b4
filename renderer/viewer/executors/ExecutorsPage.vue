<script setup lang="ts">
import { computed } from 'vue'
import { sourceOf } from '../../../engine/model/experiment/source'
import { formatBytes, formatCount, formatDuration } from '../../../engine/model/text/format'
import type { ExecutorState, RunState } from '../../../engine/model/status/state'
import { totalsByExecutor, totalsOf, type TaskTotals } from '../../../engine/model/status/totals'
import { say, t } from '../../../engine/model/text/say'
import { byExecutorId } from '../charts/lanes'
import RunTimeline from '../charts/RunTimeline.vue'
import { useHost } from '../host'
import DataTable from '../parts/DataTable.vue'
import EmptyState from '../parts/EmptyState.vue'
import { LOOKS, type Look } from '../parts/looks'
import PagePanel from '../parts/PagePanel.vue'
import StatusLabel from '../parts/StatusLabel.vue'
import { amountColumn, type TableColumn } from '../parts/table'
import { sinceStart, timeColumn } from '../parts/time'
import { ioColumns } from '../stages/io-columns'
import { USAGES } from './usage'
import UsageChart from './UsageChart.vue'

const props = defineProps<{ run: RunState }>()
const host = useHost()

const MOST_LOSSES = 5

type Row = ExecutorState & { totals: TaskTotals; look: Look }

function lookOf({ removeTime }: ExecutorState, { running }: TaskTotals): Look {
  // Spark's logs do not tell an executor that was let go from one that died.
  const { experiment, outcome, endTime } = props.run
  if (removeTime !== undefined) return experiment ? LOOKS.lost : LOOKS.removed
  if (!outcome) return running ? LOOKS.busy : LOOKS.idle
  return experiment || endTime !== undefined ? LOOKS.finished : LOOKS.alive
}

const rows = computed((): Row[] => {
  const all = totalsByExecutor(props.run.tasks.values())
  return [...props.run.executors.values()]
    .sort((a, b) => byExecutorId(a.executorId, b.executorId))
    .map((executor) => {
      const totals = all.get(executor.executorId) ?? totalsOf([])
      return { ...executor, totals, look: lookOf(executor, totals) }
    })
})
const removed = computed(() => rows.value.filter(({ removeTime }) => removeTime !== undefined))

const note = computed(() => {
  const counts = { n: rows.value.length, gone: removed.value.length }
  if (counts.gone === 0) return t('viewer.executors.count', counts)
  return t(props.run.experiment ? 'viewer.executors.countLost' : 'viewer.executors.countRemoved', counts)
})

function canKill({ executorId, removeTime }: Row): boolean {
  const { outcome, experiment } = props.run
  return (
    !host.readOnly &&
    !outcome &&
    sourceOf(experiment).killsExecutors &&
    executorId !== 'driver' &&
    removeTime === undefined
  )
}

const columns = computed((): TableColumn<Row>[] => [
  { key: 'id', title: t('viewer.column.executor'), value: ({ executorId }) => executorId },
  { key: 'state', title: t('viewer.column.state'), value: ({ look }) => look.label },
  { key: 'kill', title: t('viewer.column.fault'), value: () => '', worthShowing: canKill },
  { key: 'pid', title: t('viewer.column.pid'), value: ({ pid }) => pid, worthShowing: ({ pid }) => pid },
  amountColumn(t('viewer.column.cores'), ({ cores }) => cores, formatCount),
  amountColumn(t('viewer.look.succeeded'), ({ totals }) => totals.succeeded, formatCount),
  amountColumn(t('viewer.look.failed'), ({ totals }) => totals.failed, formatCount),
  amountColumn(t('viewer.look.killed'), ({ totals }) => totals.killed, formatCount),
  amountColumn(t('viewer.look.unfinished'), ({ totals }) => totals.unfinished, formatCount),
  amountColumn(t('viewer.column.taskTime'), ({ totals }) => totals.taskTime, formatDuration),
  amountColumn(t('viewer.column.memory'), ({ samples }) => samples.at(-1)?.rssBytes, formatBytes),
  amountColumn(t('viewer.column.cpuTime'), ({ samples }) => samples.at(-1)?.cpuMs, formatDuration),
  ...ioColumns<Row>(({ totals }) => totals),
  timeColumn(props.run, t('viewer.column.added'), ({ addTime }) => addTime),
  {
    key: 'host',
    title: t('viewer.column.host'),
    value: (row) => row.host,
    worthShowing: (row) => row.host !== rows.value[0].host && props.run.application?.origin !== 'lab',
  },
  {
    key: 'reason',
    title: t('viewer.column.whyRemoved'),
    value: ({ removeText }) => removeText && say(removeText),
    worthShowing: () => removed.value.length > MOST_LOSSES,
  },
])
</script>

<template>
  <div class="viewer-page">
    <EmptyState v-if="rows.length === 0" :title="t('viewer.executors.none')">
      {{ t(run.experiment?.cluster.master === 'local' ? 'viewer.executors.local' : 'viewer.executors.notYet') }}
    </EmptyState>
    <PagePanel v-else :title="t('viewer.tab.executors')" :note="note" flush>
      <DataTable :label="t('viewer.tab.executors')" :rows="rows" :columns="columns" :height="9">
        <template #state="{ row }"><StatusLabel :look="row.look" /></template>
        <template #kill="{ row }">
          <button
            v-if="canKill(row)"
            class="control small kill"
            :aria-label="t('viewer.executors.killOne', { id: row.executorId })"
            :title="t('viewer.executors.killHint')"
            @click="host.killExecutor(row.executorId)"
          >
            {{ t('viewer.executors.kill') }}
          </button>
        </template>
      </DataTable>
      <template v-if="removed.length && removed.length <= MOST_LOSSES" #footer>
        <p v-for="{ executorId, removeTime, removeText } in removed" :key="executorId" class="loss">
          {{
            t('viewer.executors.removal', {
              id: executorId,
              time: sinceStart(run, removeTime!),
              reason: removeText ?? '',
            })
          }}
        </p>
      </template>
    </PagePanel>
    <RunTimeline :run="run" />
    <div class="pair"><UsageChart v-for="usage in USAGES" :key="usage.name" :run="run" :usage="usage" /></div>
  </div>
</template>

<style scoped>
.kill {
  border-color: currentColor;
  color: var(--bad);
}

.loss {
  overflow: hidden;
  text-overflow: ellipsis;
  white-space: nowrap;
}
</style>
