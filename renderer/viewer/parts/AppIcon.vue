<script setup lang="ts">
import { ICONS, type IconName } from './icons'

defineProps<{ name: IconName }>()
</script>

<template>
  <component :is="ICONS[name]" class="icon" aria-hidden="true" />
</template>

<style scoped>
.icon {
  flex: none;
  width: 1em;
  height: 1em;
  stroke-width: 2.5;
  vertical-align: -0.14em;
}
</style>
