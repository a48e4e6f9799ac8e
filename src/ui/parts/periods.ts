import { DAY } from '../../base/dates.ts'

const MOST_PERIODS = 45
const FEWEST_PERIODS = 14

/** The dated points in equal periods of whole days, with the quiet periods too, ending at the newest. */
export function periodsOf<Point extends { time: number }>(
  points: Point[],
): { days: number; periods: { start: number; points: Point[] }[] } {
  const dated = points.filter(({ time }) => time > 0).sort((a, b) => a.time - b.time)
  const [first, last] = [dated[0], dated.at(-1)]
  if (!first || !last) return { days: 1, periods: [] }
  const age = ({ time }: Point): number => Math.floor(last.time / DAY) - Math.floor(time / DAY)
  const span = age(first) + 1
  const days = span <= MOST_PERIODS ? 1 : 7 * Math.ceil(span / (7 * MOST_PERIODS))
  const byAge = Map.groupBy(dated, point => Math.floor(age(point) / days))
  const periods = Array.from({ length: Math.max(FEWEST_PERIODS, Math.ceil(span / days)) }, (_, back) => ({
    start: last.time - ((back + 1) * days - 1) * DAY,
    points: byAge.get(back) ?? [],
  }))
  return { days, periods: periods.reverse() }
}
