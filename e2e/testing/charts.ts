import { expect, type Locator } from '@playwright/test'

export interface PlottedSeries {
  name: string
  /** In a per-task chart each point is `[place, amount, taskId]`. */
  data: number[][]
}

interface HeldSeries {
  name: string
  dimensions?: string[]
  data: Float64Array | (number[] | { value: number[] })[]
}

/** The series that a `figure[data-chart]` really draws, from its ECharts instance. Empty ones are left out. */
export async function plottedSeries(figure: Locator): Promise<PlottedSeries[]> {
  await expect(figure.locator('canvas').first()).toBeAttached()
  return figure.locator('[_echarts_instance_]').evaluate((element) => {
    const { chart } = element as unknown as { chart: { getOption(): { series: (HeldSeries | null)[] } } }
    const points = ({ data, dimensions }: HeldSeries): number[][] => {
      if (Array.isArray(data)) return data.map((point) => (Array.isArray(point) ? point : point.value))
      const size = dimensions!.length
      return Array.from({ length: data.length / size }, (_, at) => [...data.subarray(at * size, (at + 1) * size)])
    }
    return chart
      .getOption()
      .series.flatMap((series) => (series?.data.length ? [{ name: series.name, data: points(series) }] : []))
  })
}

/** Where a point of a chart is, relative to the page. */
export async function pixelOf(figure: Locator, point: number[]): Promise<[x: number, y: number]> {
  await expect(figure.locator('canvas').first()).toBeAttached()
  await figure.scrollIntoViewIfNeeded()
  return figure.locator('[_echarts_instance_]').evaluate((element, at): [number, number] => {
    const { chart } = element as unknown as { chart: { convertToPixel(finder: string, at: number[]): number[] } }
    const { left, top } = element.getBoundingClientRect()
    const [x, y] = chart.convertToPixel('grid', at)
    return [left + x, top + y]
  }, point)
}
