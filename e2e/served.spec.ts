import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect } from '@playwright/test'
import { plottedSeries } from './testing/charts'
import { CLI, seriousViolations, tallylab, test } from './testing/browser'
import { rowsOf } from './testing/checks'

const MANY = 3000

const program = (partitions: number, actions: number): string => `export default async function main(sc) {
  const mapped = sc.longAccumulator('mapped')
  const numbers = sc.range(0, ${partitions}, 1, ${partitions}).map((x) => (mapped.add(x === 1234 ? 500 : 1), x))
  ${'await numbers.count();'.repeat(actions)}
}`

let folder: string
let server: ChildProcess
let url: string

test.beforeAll(async () => {
  folder = mkdtempSync(join(tmpdir(), 'tallylab served '))
  const logs = Object.entries({ twice: program(4, 2), once: program(4, 1), large: program(MANY, 1) }).map(
    ([name, source]) => {
      writeFileSync(join(folder, `${name}.ts`), source)
      tallylab(folder, 'run', `${name}.ts`, '--master', 'local', '--event-log', name)
      return join(folder, name, readdirSync(join(folder, name))[0])
    },
  )
  server = spawn(process.execPath, [CLI, 'serve', '--port', '0', ...logs], { stdio: ['ignore', 'pipe', 'inherit'] })
  url = /http:\S+/.exec(String(await once(server.stdout!, 'data')))![0]
})

test.afterAll(async () => {
  server.kill()
  await once(server, 'exit')
  rmSync(folder, { recursive: true })
})

test('two served runs can be compared', async ({ page }) => {
  await page.goto(url)
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('The accumulator is miscounted.')
  await page.getByRole('tab', { name: 'Compare' }).click()
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(
    '1 accumulator changed. Miscounted: 1 before, 0 after.',
  )
  expect(await rowsOf(page.getByRole('table', { name: 'Accumulators compared' }))).toMatchObject([
    { Before: expect.stringMatching(/^8\s*Over$/), After: expect.stringMatching(/^4\s*Exact$/), Change: '−4' },
  ])
  await page.getByLabel('Measure to compare').selectOption('Task attempts')
  await expect
    .poll(() => plottedSeries(page.locator('figure')))
    .toEqual([
      {
        name: 'Before',
        data: [
          [0, 4],
          [1, 4],
        ],
      },
      {
        name: 'After',
        data: [
          [0, 4],
          [1, 0],
        ],
      },
    ])
  expect(await seriousViolations(page)).toEqual([])
})

test('a large stage is charted whole, while its table draws only the rows in view', async ({ page }) => {
  await page.goto(url)
  await page.getByLabel('Run', { exact: true }).selectOption({ index: 2 })
  await expect(page.getByRole('heading', { level: 1 })).toContainText('The accumulator is exact.')
  await page.getByRole('tab', { name: 'Stages' }).click()
  await page.getByRole('button', { name: 'Stage 0' }).click()

  const [all, outliers] = await plottedSeries(page.locator('figure[data-chart=task-plot]'))
  expect(all.data).toHaveLength(MANY)
  expect(outliers).toEqual({ name: 'Outlier', data: [[1234, 500, 1234]] })
  const [spans] = await plottedSeries(page.locator('figure[data-chart=timeline]'))
  expect(spans.data.reduce((attempts, span) => attempts + span[5], 0)).toBe(MANY)

  const rows = page.getByRole('table', { name: 'Tasks', exact: true }).locator('tr[data-row]')
  expect(await rows.count()).toBeLessThan(50)
  await page.getByRole('group', { name: 'Tasks table' }).press('End')
  await expect(rows.last().locator('td').first()).toHaveText(`${MANY - 1}`)
})
