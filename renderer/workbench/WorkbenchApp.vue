<script setup lang="ts">
import { usePreferredDark, useTitle } from '@vueuse/core'
import { NSplit } from 'naive-ui'
import { defineAsyncComponent, onMounted, provide, ref } from 'vue'
import { EXPLAIN_CAUSE } from '../viewer/manual/open-manual'
import { connect } from './connect'
import DropTarget from './DropTarget.vue'
import NaiveTheme from './NaiveTheme.vue'
import MessageLayer from './MessageLayer.vue'
import ProgramPane from './ProgramPane.vue'
import ResultsPane from './results/ResultsPane.vue'
import SideBar from './sidebar/SideBar.vue'
import { useHelp } from './stores/help'
import { useLayout } from './stores/layout'
import { useRuns } from './stores/runs'
import { useSelection } from './stores/selection'
import WelcomePage from './WelcomePage.vue'

const HelpDialog = defineAsyncComponent(() => import('./help/HelpDialog.vue'))

const help = useHelp()
const layout = useLayout()
const runs = useRuns()
const selection = useSelection()
// The Theme menu sets what the system reports here, so that menus and dialogs agree with the page.
const dark = usePreferredDark()

provide(EXPLAIN_CAUSE, (cause) => (help.topic = { cause }))

const connected = ref(false)
onMounted(() => connect().finally(() => (connected.value = true)))

useTitle(() => {
  const subject = selection.draft?.experiment.name ?? (selection.runId && runs.labelOf(selection.runId))
  return subject ? `${subject} – Tallylab` : 'Tallylab'
})
</script>

<template>
  <NaiveTheme :mode="dark ? 'dark' : 'light'">
    <div v-if="connected" class="workbench">
      <SideBar v-show="layout.sidebarShown" />
      <main class="grow">
        <NSplit
          v-if="selection.draft && layout.programShown"
          v-model:size="layout.programShare"
          :min="0.3"
          :max="0.65"
          :resize-trigger-size="3"
        >
          <template #1><ProgramPane :key="selection.draft.id" :draft="selection.draft" /></template>
          <template #2><ResultsPane /></template>
        </NSplit>
        <ResultsPane v-else-if="selection.draft || selection.runId" />
        <WelcomePage v-else />
      </main>
    </div>
    <HelpDialog v-if="help.topic" :topic="help.topic" @close="help.topic = undefined" />
    <DropTarget />
    <MessageLayer />
  </NaiveTheme>
</template>

<style scoped>
.workbench {
  display: flex;
  height: 100%;
}
</style>
