import { defineConfig } from 'vitest/config'
import base from './vitest.config.ts'

// Tests that start the real Spark in SPARK_HOME.
export default defineConfig({
  test: {
    ...base.test,
    include: ['engine/**/*.spark.test.ts'],
    exclude: [],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
  },
})
