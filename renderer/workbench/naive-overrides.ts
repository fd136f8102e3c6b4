import type { GlobalThemeOverrides } from 'naive-ui'
import { FONT, MONO_FONT, type Palette } from '../theme/palette'

export function naiveOverrides(palette: Palette): GlobalThemeOverrides {
  const states = (name: string, colour: string): Record<string, string> =>
    Object.fromEntries(['', 'Hover', 'Pressed', 'Suppl'].map((state) => [`${name}Color${state}`, colour]))
  return {
    common: {
      ...states('primary', palette.accent),
      ...states('info', palette.accent),
      ...states('success', palette.good),
      ...states('warning', palette.caution),
      ...states('error', palette.bad),
      fontFamily: FONT,
      fontFamilyMono: MONO_FONT,
      fontSize: '13px',
      fontSizeSmall: '13px',
      fontSizeMedium: '13px',
      heightMedium: '30px',
      borderRadius: '5px',
      textColor1: palette.text,
      textColor2: palette.text,
      textColor3: palette.textMuted,
      placeholderColor: palette.textMuted,
      bodyColor: palette.background,
      cardColor: palette.surface,
      modalColor: palette.surface,
      popoverColor: palette.surface,
      tableColor: palette.surface,
      hoverColor: palette.surfaceMuted,
      borderColor: palette.border,
      dividerColor: palette.border,
    },
  }
}
