import { defineConfig } from 'vitest/config'
import base from './vitest.config.ts'

// Tests that compare with Spark's recordings in ../shared.
export default defineConfig({ test: { ...base.test, include: ['engine/**/*.shared.test.ts'], exclude: [] } })
