<script setup lang="ts" generic="Id extends string">
import { useTemplateRef } from 'vue'

const props = defineProps<{ label: string; tabs: { id: Id; label: string; count?: number }[]; pills?: boolean }>()
const current = defineModel<Id>({ required: true })
const strip = useTemplateRef('strip')

function step(by: number): void {
  const { tabs } = props
  const index = (tabs.findIndex(({ id }) => id === current.value) + by + tabs.length) % tabs.length
  current.value = tabs[index].id
  strip.value?.querySelectorAll('button')[index].focus()
}
</script>

<template>
  <div
    ref="strip"
    role="tablist"
    :aria-label="label"
    :class="pills ? 'pills' : 'lines'"
    @keydown.left="step(-1)"
    @keydown.right="step(1)"
  >
    <button
      v-for="tab in tabs"
      :key="tab.id"
      type="button"
      role="tab"
      :aria-selected="tab.id === current"
      :tabindex="tab.id === current ? 0 : -1"
      @click="current = tab.id"
    >
      <span class="one-line">{{ tab.label }}</span>
      <span v-if="tab.count" class="count">{{ tab.count }}</span>
    </button>
  </div>
</template>

<style scoped>
[role='tablist'] {
  display: flex;
  gap: 2px;
  min-width: 0;
}

button {
  display: flex;
  align-items: center;
  gap: 5px;
  min-width: 0;
  border: 0;
  background: none;
  color: var(--text-muted);
  font: inherit;
  outline-offset: -2px;
  cursor: pointer;
}

button:hover,
button[aria-selected='true'] {
  color: var(--text);
}

.lines button {
  height: 34px;
  padding: 0 8px;
}

.lines button[aria-selected='true'] {
  box-shadow: inset 0 -2px var(--accent);
}

.pills {
  container-type: inline-size;
  flex-wrap: wrap;
  gap: 0;
  min-height: 26px;
}

/* Cut short, the names of this many tabs could not be told apart, so they wrap. Two rows fit in a header. */
.pills button {
  flex: none;
  max-width: 160px;
  padding: 0 7px;
  border-radius: 13px;
  line-height: 20px;
}

@container (max-width: 500px) {
  .pills button {
    padding: 0 5px;
  }
}

.pills button[aria-selected='true'] {
  background: var(--accent-soft);
  color: var(--accent);
  font-weight: 600;
}

.count {
  flex: none;
  min-width: 16px;
  border-radius: 8px;
  background: var(--accent-soft);
  color: var(--accent);
  font-size: 11px;
  line-height: 16px;
}
</style>
