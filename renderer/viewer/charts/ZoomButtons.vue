<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useTemplateRef } from 'vue'
import AppIcon from '../parts/AppIcon.vue'
import type { Range } from './marks'
import { adjustRange } from './zoom'

/** `noun` names what lies along the axis, in the plural. */
const props = defineProps<{ bounds: Range; noun: string }>()
/** Undefined while all is shown. */
const range = defineModel<Range | undefined>()
const group = useTemplateRef('group')

const MOVES = [
  { label: 'Zoom in', icon: 'zoomIn', scale: 0.5, shift: 0 },
  { label: 'Zoom out', icon: 'zoomOut', scale: 2, shift: 0 },
  { label: `Earlier ${props.noun}`, icon: 'back', scale: 1, shift: -0.5 },
  { label: `Later ${props.noun}`, icon: 'forward', scale: 1, shift: 0.5 },
] as const

function show(next: Range | undefined): void {
  // Only the first button stays, so the keyboard carries on from there.
  if (!next) group.value!.querySelector('button')!.focus()
  range.value = next
}
</script>

<template>
  <span ref="group" class="zoom-buttons screen-only" role="group" aria-label="Zoom">
    <NButton
      v-for="{ label, icon, scale, shift } in range ? MOVES : [MOVES[0]]"
      :key="label"
      size="tiny"
      quaternary
      :aria-label="label"
      :title="label"
      @click="show(adjustRange(range ?? bounds, scale, shift, bounds))"
    >
      <AppIcon :name="icon" />
    </NButton>
    <button v-if="range" class="link" @click="show(undefined)">Reset zoom</button>
  </span>
</template>

<style scoped>
.zoom-buttons {
  display: inline-flex;
  align-items: center;
}

.link {
  margin-left: 6px;
  font-size: 12px;
}
</style>
