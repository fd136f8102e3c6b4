<script setup lang="ts">
import { useResizeObserver } from '@vueuse/core'
import type { EChartsType } from 'echarts/core'
import { inject, onBeforeUnmount, onMounted, ref, shallowRef, useTemplateRef, watchPostEffect } from 'vue'
import { t } from '../../../engine/model/text/say'
import type { Palette } from '../../theme/palette'
import { usePalette } from '../../theme/use-palette'
import { PRINTING, SAVE_CHART, type ChartImage } from '../host'
import { afterPaint } from './after-paint'
import type { Plot } from './echarts'
import { frame } from './frame'
import type { Range } from './marks'
import { useDragRange } from './use-drag-range'

const props = withDefaults(
  defineProps<{
    name: string
    title: string
    /** The title where there is no page around it: in a saved image, and for a screen reader. */
    fullTitle?: string
    /** What the chart shows, for those who cannot see it. */
    alternative: string
    /** A function, so that the page around it is painted before any of the work is done. */
    plot: (palette: Palette) => Plot
    height?: number
    zoomable?: boolean
  }>(),
  { height: 190, fullTitle: undefined },
)
const emit = defineEmits<{ pick: [point: number[]]; zoom: [range: Range] }>()

const palette = usePalette()
const printing = inject(PRINTING, false)
const saveChart = inject(SAVE_CHART)!
const surface = useTemplateRef('surface')
const chart = shallowRef<EChartsType>()
const width = ref(0)

/** ECharts is two fifths of the viewer, and a page can be read before it has been set up. */
async function start(): Promise<void> {
  const { init } = await import('./echarts')
  if (!surface.value) return
  width.value = surface.value.clientWidth
  chart.value = init(surface.value, null, { devicePixelRatio: printing ? 3 : undefined })
  chart.value.on('click', ({ value }) => emit('pick', Array.from(value as number[])))
  // Tests read what is really plotted from the instance, which a bundled ECharts offers no other way to reach.
  Object.assign(surface.value, { chart: chart.value })
}

if (printing) onMounted(start)
else afterPaint(() => void start())
onBeforeUnmount(() => chart.value?.dispose())

useResizeObserver(surface, ([{ contentRect }]) => {
  if (!chart.value || contentRect.width === 0) return
  const { clientWidth, clientHeight } = surface.value!
  if (clientWidth === chart.value.getWidth() && clientHeight === chart.value.getHeight()) return
  chart.value.resize()
  width.value = clientWidth
})

// Merging keeps an open tooltip, which a live run would otherwise close ten times a second.
watchPostEffect(() =>
  chart.value?.setOption(frame(props.plot(palette.value), palette.value, width.value), {
    replaceMerge: ['series', 'xAxis', 'yAxis'],
  }),
)

const dragged = useDragRange(surface, (pixels) => {
  const [from, to] = pixels.map((pixel) => chart.value!.convertFromPixel({ xAxisIndex: 0 }, pixel))
  emit('zoom', [from, to])
})

async function save(format: ChartImage['format']): Promise<void> {
  const { chartImage } = await import('./image')
  saveChart(chartImage(props.plot(palette.value), palette.value, props.fullTitle ?? props.title, props.height, format))
}
</script>

<template>
  <figure :data-chart="name">
    <figcaption class="line">
      <slot name="title"
        ><span class="title">{{ title }}</span></slot
      >
      <span class="end screen-only">
        <button
          v-for="format in ['png', 'svg'] as const"
          :key="format"
          class="control small quiet save"
          :aria-label="t('viewer.chart.saveNamed', { format: format.toUpperCase(), title: fullTitle ?? title })"
          :title="t('viewer.chart.save', { format: format.toUpperCase() })"
          @click="save(format)"
        >
          {{ format.toUpperCase() }}
        </button>
      </span>
    </figcaption>
    <div
      class="area"
      :style="{ minHeight: `${height}px` }"
      role="img"
      :aria-label="t('viewer.chart.described', { title: fullTitle ?? title, alternative })"
    >
      <div ref="surface" class="surface" :class="{ zoomable }" />
      <div
        v-if="dragged && zoomable"
        class="dragged"
        :style="{ left: `${dragged[0]}px`, width: `${dragged[1] - dragged[0]}px` }"
      />
    </div>
  </figure>
</template>

<style scoped>
figure {
  display: flex;
  flex-direction: column;
  gap: 2px;
  min-width: 0;
}

figcaption {
  min-height: 28px;
}

.title {
  font-weight: 600;
}

.save {
  color: var(--text-muted);
  font-size: 11px;
}

.area {
  position: relative;
  flex: 1;
  overflow: hidden;
}

/* Sized by the area and never the reverse, so that a chart can shrink. */
.surface {
  position: absolute !important;
  inset: 0;
}

/* A finger that moves sideways zooms, and one that moves up or down still scrolls the page. */
.zoomable {
  touch-action: pan-y pinch-zoom;
}

.zoomable :deep(canvas) {
  cursor: crosshair;
}

.dragged {
  position: absolute;
  inset-block: 0;
  border-inline: 1px solid var(--accent);
  background: color-mix(in srgb, var(--accent) 14%, transparent);
  pointer-events: none;
}
</style>
