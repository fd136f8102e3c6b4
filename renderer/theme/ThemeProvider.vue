<script setup lang="ts">
import { computed, provide, watchEffect } from 'vue'
import { currentLanguage } from '../../engine/model/text/language'
import './base.css'
import './tones.css'
import { PALETTES, cssVariables, type ThemeMode } from './palette'
import { PALETTE } from './use-palette'

const props = defineProps<{ mode: ThemeMode }>()

const palette = computed(() => PALETTES[props.mode])
provide(PALETTE, palette)

// On the root, so that dialogs and menus, which leave this subtree, have them too.
watchEffect(() => {
  const root = document.documentElement
  root.lang = currentLanguage()
  root.dataset.theme = root.style.colorScheme = props.mode
  for (const [name, value] of cssVariables(props.mode)) root.style.setProperty(name, value)
})
</script>

<template>
  <slot />
</template>
