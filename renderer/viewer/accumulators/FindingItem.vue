<script setup lang="ts">
import { computed, ref } from 'vue'
import type { Finding } from '../../../engine/model/events'
import { formatValue } from '../../../engine/model/text/format'
import { t } from '../../../engine/model/text/say'
import { causeLabel, processName } from '../../../engine/app/report/wording'
import type { RunState } from '../../../engine/model/status/state'
import { useHost } from '../host'
import ManualLink from '../manual/ManualLink.vue'
import AppIcon from '../parts/AppIcon.vue'
import NamedText from '../parts/NamedText.vue'
import SourceLink from '../parts/SourceLink.vue'
import { accumulatorRows } from './accumulator-rows'
import { linksOf } from './finding-links'
import MetricTable from './MetricTable.vue'

const props = defineProps<{ run: RunState; finding: Finding }>()
const host = useHost()

const FIRST_LINKS = 3
const expanded = ref(false)
const firstOf = <Item,>(items: Item[]): Item[] => (expanded.value ? items : items.slice(0, FIRST_LINKS))

const links = computed(() => linksOf(props.finding, props.run))
const queries = computed(() => {
  const { query, operators = [] } = props.finding
  const named = [...operators.map(({ executionId }) => executionId), ...(query === undefined ? [] : [query])]
  return [...new Set(named)].filter((id) => props.run.queries.has(id))
})
const hidden = computed(() => Math.max(0, queries.value.length - FIRST_LINKS))
const metrics = computed(() => {
  const ids = new Set(props.finding.metrics)
  return ids.size > 0 ? accumulatorRows(props.run.audit.sqlMetrics.filter(({ id }) => ids.has(id))) : []
})
</script>

<template>
  <div class="finding stack">
    <p>
      <strong>{{
        t(finding.likely ? 'audit.page.likelyCause' : 'audit.page.cause', { cause: causeLabel(finding.cause) })
      }}</strong>
      {{ ' ' }}<NamedText :text="finding.message" />
      <ManualLink :cause="finding.cause" />
    </p>
    <dl v-if="finding.copies" class="copies">
      <div v-for="({ process, value }, index) in finding.copies" :key="index">
        <dt class="muted">{{ processName(process) }}</dt>
        <dd class="mono">{{ formatValue(value, 80) }}</dd>
      </div>
    </dl>
    <p v-if="finding.fix">
      <strong>{{ t('audit.page.fix') }}</strong>{{ ' ' }}<NamedText :text="finding.fix" />
    </p>
    <div v-if="finding.location || links.length || queries.length || finding.cacheKey" class="line">
      <SourceLink v-if="finding.location" :location="finding.location" />
      <button v-for="id in firstOf(queries)" :key="id" class="link" @click="host.openQuery?.(id)">
        {{ t('audit.page.query', { id }) }}
      </button>
      <code v-if="finding.operator" class="muted">{{ finding.operator }}</code>
      <span
        v-for="{ role, taskIds, stageIds } in links"
        :key="role"
        class="line role"
        role="group"
        :aria-label="t('audit.page.role', { role })"
      >
        <span v-if="role !== 'other'" class="muted">{{ t('audit.page.role', { role }) }}</span>
        <button class="link" @click="host.openStage(stageIds[0], taskIds)">
          {{
            stageIds.length > 1
              ? t('viewer.task.inStages', { n: taskIds.length, stages: stageIds.length })
              : t('audit.page.attemptsInStage', { count: taskIds.length, stage: stageIds[0] })
          }}
        </button>
      </span>
      <button v-if="hidden && !expanded" class="link" @click="expanded = true">
        {{ t('audit.page.more', { count: hidden }) }}
      </button>
      <button
        v-if="finding.cacheKey && !host.readOnly"
        class="control end"
        :disabled="!run.outcome"
        @click="host.cacheAndRerun(finding.cacheKey)"
      >
        <AppIcon name="cache" />{{ t('audit.page.cacheAndRerun') }}
      </button>
    </div>
    <MetricTable v-if="metrics.length" :rows="metrics" />
  </div>
</template>

<style scoped>
.finding {
  padding-left: 10px;
  border-left: 3px solid var(--tone);
  overflow-wrap: anywhere;
}

p {
  max-width: 110ch;
}

strong {
  font-weight: 600;
}

.finding .role {
  gap: 4px 6px;
  padding-left: 10px;
  border-left: 1px solid var(--border);
}

.copies {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}

.copies div {
  padding: 3px 10px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}

dt {
  font-size: 11px;
}
</style>
