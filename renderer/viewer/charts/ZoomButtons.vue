<script setup lang="ts">
import { computed, useTemplateRef } from 'vue'
import { t } from '../../../engine/model/text/say'
import AppIcon from '../parts/AppIcon.vue'
import type { Range } from './marks'
import { adjustRange } from './zoom'

const props = defineProps<{ bounds: Range; along: 'tasks' | 'partitions' }>()
/** Undefined while all is shown. */
const range = defineModel<Range | undefined>()
const group = useTemplateRef('group')

const moves = computed(
  () =>
    [
      { label: t('viewer.zoom.in'), icon: 'zoomIn', scale: 0.5, shift: 0 },
      { label: t('viewer.zoom.out'), icon: 'zoomOut', scale: 2, shift: 0 },
      { label: t('viewer.zoom.earlier', { along: props.along }), icon: 'back', scale: 1, shift: -0.5 },
      { label: t('viewer.zoom.later', { along: props.along }), icon: 'forward', scale: 1, shift: 0.5 },
    ] as const,
)

function show(next: Range | undefined): void {
  // Only the first button stays, so the keyboard carries on from there.
  if (!next) group.value!.querySelector('button')!.focus()
  range.value = next
}
</script>

<template>
  <span ref="group" class="zoom-buttons screen-only" role="group" :aria-label="t('viewer.zoom')">
    <button
      v-for="{ label, icon, scale, shift } in range ? moves : [moves[0]]"
      :key="icon"
      class="control small quiet"
      :aria-label="label"
      :title="label"
      @click="show(adjustRange(range ?? bounds, scale, shift, bounds))"
    >
      <AppIcon :name="icon" />
    </button>
    <button v-if="range" class="link" @click="show(undefined)">{{ t('viewer.zoom.reset') }}</button>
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
