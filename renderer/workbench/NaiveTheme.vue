<script setup lang="ts">
import { NConfigProvider, darkTheme, type NLocale, zhCN } from 'naive-ui'
import { computed } from 'vue'
import { currentLanguage, type Language } from '../../engine/model/text/language'
import { PALETTES, type ThemeMode } from '../theme/palette'
import ThemeProvider from '../theme/ThemeProvider.vue'
import { naiveOverrides } from './naive-overrides'

const NAIVE_WORDS: Partial<Record<Language, NLocale>> = { 'zh-CN': zhCN }

const props = defineProps<{ mode: ThemeMode }>()
const overrides = computed(() => naiveOverrides(PALETTES[props.mode]))
</script>

<template>
  <ThemeProvider :mode="mode">
    <NConfigProvider
      abstract
      :theme="mode === 'dark' ? darkTheme : null"
      :theme-overrides="overrides"
      :locale="NAIVE_WORDS[currentLanguage()]"
      preflight-style-disabled
    >
      <slot />
    </NConfigProvider>
  </ThemeProvider>
</template>
