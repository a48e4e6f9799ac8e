import type { VNode } from 'preact'
import type { Lesson, Point } from '../../app/browse/shapes.ts'
import { useUi } from '../context.ts'
import { periodsOf } from './periods.ts'

export function sumOf(points: Point[], series?: string): number {
  return points.reduce((total, point) => total + (!series || point.series === series ? point.amount : 0), 0)
}

interface ChartProps<Series> {
  points: Point<Series>[]
  unit: 'stepsChart' | 'hintsChart'
  nameOf(series: Series): string
}

export function CostChart({ points }: { points: Point<Lesson['kind']>[] }): VNode {
  const { t } = useUi()
  return <Chart points={points} unit="stepsChart" nameOf={kind => t(`kind.${kind}`)} />
}

/** Stacked bars over time. The style sheet colours each series by its name. */
export function Chart<Series extends string>({ points, unit, nameOf }: ChartProps<Series>): VNode | null {
  const { t } = useUi()
  const { days, periods } = periodsOf(points)
  if (periods.length === 0) return null
  const all = [...new Set(points.map(({ series }) => series))].sort((a, b) => sumOf(points, b) - sumOf(points, a))
  const most = Math.max(1, ...periods.map(period => sumOf(period.points)))
  const caption = t(unit, { n: days, most })
  return (
    <figure class="card chart">
      <figcaption class="soft">{caption}</figcaption>
      <div class="bars" role="img" aria-label={caption}>
        {periods.map(period => (
          <div title={`${t.day(period.start)}: ${t.number(sumOf(period.points))}`}>
            {all.map(series => (
              <span data-series={series} style={{ height: `${(100 * sumOf(period.points, series)) / most}%` }} />
            ))}
          </div>
        ))}
      </div>
      <div class="spread soft">
        <span>{t.day(periods[0]?.start ?? 0)}</span>
        <span>{t.day(Math.max(...points.map(({ time }) => time)))}</span>
      </div>
      <ul class="buttons">
        {all.map(series => (
          <li>
            <span class="swatch" data-series={series} />
            {nameOf(series)} <span class="count">{t.number(sumOf(points, series))}</span>
          </li>
        ))}
      </ul>
    </figure>
  )
}
