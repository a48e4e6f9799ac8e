import { type MemoryUptake, type Rate, tally } from '../../app/telemetry.ts'
import { clip, percent, plural } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import { entryOf } from '../../store/records.ts'
import { allHints } from '../../store/telemetry.ts'
import { columns, type MemoryCli } from '../io.ts'

const MOST_SHOWN = 5

type Described = MemoryUptake & { about: string }

export default function telemetry(cli: MemoryCli): void {
  const { db } = cli.memory
  const { byMemory, ...totals } = tally(allHints(db))
  const worth = ({ followed, ignored, inVain }: MemoryUptake): number => followed - 2 * inVain - ignored
  const best = (sign: 1 | -1): Described[] =>
    byMemory
      .filter(uptake => sign * worth(uptake) > 0)
      .sort((a, b) => sign * (worth(b) - worth(a)))
      .values()
      .flatMap(uptake => described(db, uptake))
      .take(MOST_SHOWN)
      .toArray()
  const data = { ...totals, mostFollowed: best(1), leastFollowed: best(-1) }
  cli.show(data, ({ hints, chars, byKind, mostFollowed, leastFollowed }) => [
    ...columns([
      ...rateRows(data),
      ['Context spent', `${plural(chars, 'character')} in ${plural(hints, 'hint')}`],
      ...Object.entries(byKind).map(([kind, { hints, chars, followed, ignored }]) => [
        `  ${kind}`,
        `${plural(hints, 'hint')}, ${plural(chars, 'character')}${followed + ignored > 0 ? `; ${followed} followed, ${ignored} not` : ''}`,
      ]),
    ]),
    ...section('Most followed', mostFollowed),
    ...section('Least followed, or followed in vain', leastFollowed),
  ])
}

/** Nothing for a memory that is gone. A pair of partners has no record, and its id says what it is. */
function described(db: Db, uptake: MemoryUptake): Described[] {
  const { memory } = uptake
  if (!/^[0-9a-f]+$/.test(memory)) return [{ ...uptake, about: memory }]
  const entry = entryOf(db, memory)
  if (!entry) return []
  const { type, record } = entry
  return [{ ...uptake, about: `${type.name} ${memory.slice(0, 8)}: ${type.describe(record, db).title}` }]
}

function section(title: string, some: Described[]): string[] {
  const rows = some.map(({ about, followed, inVain, given }) => [
    `  followed ${followed} of ${given}${inVain > 0 ? `, ${inVain} in vain` : ''}`,
    clip(about, 110),
  ])
  return rows.length > 0 ? ['', title, ...columns(rows)] : []
}

export function rateRows({ turnGreen, adoption }: Record<'turnGreen' | 'adoption', Rate>): string[][] {
  return Object.entries({ 'Repairs that worked': rateText(turnGreen), 'Partners followed': rateText(adoption) })
}

function rateText({ rate, good, known, unknown }: Rate): string {
  const open = unknown > 0 ? `, ${unknown} unknown` : ''
  return rate === null ? `unknown (no outcome seen yet${open})` : `${percent(rate)} (${good} of ${known}${open})`
}
