<script setup lang="ts">
import PagePanel from '../parts/PagePanel.vue'
import type { Pair } from './differences'

defineProps<{ settings: Pair<string>[] }>()
</script>

<template>
  <PagePanel
    title="What was changed"
    :note="settings.length ? '' : 'Nothing: the program and settings are the same'"
    flush
  >
    <div v-if="settings.length" class="data-table">
      <table aria-label="What was changed">
        <thead>
          <tr>
            <th scope="col">Setting</th>
            <th scope="col">Before</th>
            <th scope="col">After</th>
          </tr>
        </thead>
        <tbody>
          <tr v-for="{ name, before = 'not set', after = 'not set' } in settings" :key="name">
            <td>{{ name }}</td>
            <td class="mono">{{ before }}</td>
            <td class="mono">{{ after }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </PagePanel>
</template>

<style scoped>
table {
  table-layout: fixed;
}

th:first-child {
  width: 24%;
}

.data-table :is(th, td) {
  padding-block: 6px;
  vertical-align: top;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
