import type { HintTally } from '../../app/browse/shapes.ts'

type Count = HintTally['counts'][number]

interface Period {
  start: number
  hints: Count[]
}

const DAY_MS = 86_400_000
const MOST_PERIODS = 45
const FEWEST_PERIODS = 14

/** The dated hints in equal periods of whole local days, with the quiet periods too, ending at the newest hint. */
export function periodsOf(hints: Count[]): { days: number; periods: Period[] } {
  const dated = hints.filter(hint => hint.time > 0).sort((a, b) => a.time - b.time)
  const [first, last] = [dated[0], dated.at(-1)]
  if (!first || !last) return { days: 1, periods: [] }
  const age = ({ time }: Count): number => dayNumber(last.time) - dayNumber(time)
  const span = age(first) + 1
  const days = span <= MOST_PERIODS ? 1 : 7 * Math.ceil(span / (7 * MOST_PERIODS))
  const byAge = Map.groupBy(dated, hint => Math.floor(age(hint) / days))
  const periods = Array.from({ length: Math.max(FEWEST_PERIODS, Math.ceil(span / days)) }, (_, back) => {
    const start = new Date(last.time)
    return { start: start.setDate(start.getDate() - (back + 1) * days + 1), hints: byAge.get(back) ?? [] }
  })
  return { days, periods: periods.reverse() }
}

function dayNumber(time: number): number {
  return Math.floor((time - new Date(time).getTimezoneOffset() * 60_000) / DAY_MS)
}
