import { BarChart, CustomChart, LineChart, ScatterChart } from 'echarts/charts'
import type { BarSeriesOption, CustomSeriesOption, LineSeriesOption, ScatterSeriesOption } from 'echarts/charts'
import {
  GridComponent,
  LegendPlainComponent,
  MarkLineComponent,
  TitleComponent,
  TooltipComponent,
} from 'echarts/components'
import { init, use, type ComposeOption } from 'echarts/core'
import type { GridComponentOption, MarkLineComponentOption, TooltipComponentOption } from 'echarts/components'
import { CanvasRenderer, SVGRenderer } from 'echarts/renderers'

use([
  BarChart,
  CustomChart,
  LineChart,
  ScatterChart,
  GridComponent,
  LegendPlainComponent,
  MarkLineComponent,
  TitleComponent,
  TooltipComponent,
  CanvasRenderer,
  SVGRenderer,
])

export { init }
export type Series = BarSeriesOption | CustomSeriesOption | LineSeriesOption | ScatterSeriesOption
type Option = ComposeOption<Series | GridComponentOption | TooltipComponentOption | MarkLineComponentOption>
type One<T> = Exclude<T, unknown[] | undefined>
export type XAxis = One<Option['xAxis']>
export type YAxis = One<Option['yAxis']>
export type MarkLine = MarkLineComponentOption

/** What is particular to one chart. `frame` adds all that charts share. */
export interface Plot {
  xAxis: XAxis
  yAxis: YAxis
  series: Series[]
  /** The series to name in the legend. */
  legend?: string[]
  /** The tooltip's lines for a point. */
  describe(point: number[], series: string): string[]
  /** Whether the tooltip follows the x axis rather than waiting for the pointer to be on a mark. */
  followsAxis?: boolean
  /** Room to the right, for labels at the ends of lines. */
  rightMargin?: number
}
