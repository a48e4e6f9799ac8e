import { type Rate, type Standing, tally } from '../../app/telemetry.ts'
import { clip, percent, plural } from '../../base/text.ts'
import { repairOf } from '../../memories/repairs/known.ts'
import { allHints } from '../../store/telemetry.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { withMemory } from '../with-memory.ts'

const MOST_SHOWN = 5

export function telemetry(io: Io, options: JsonOption): Promise<void> {
  return withMemory(io, ({ db }) => {
    const { standings, ...totals } = tally(allHints(db))
    const described = standings.flatMap(standing => {
      const about = standing.kind === 'repair' ? repairOf(db, standing.memory)?.error.message : standing.memory
      return about ? [{ ...standing, about, net: standing.helped - standing.didNotHelp }] : []
    })
    const best = (sign: 1 | -1) =>
      described
        .filter(({ net }) => (sign > 0 ? net > 0 : net < 0))
        .sort((a, b) => sign * (b.net - a.net))
        .slice(0, MOST_SHOWN)
    const section = (title: string, some: (Standing & { about: string })[]): string[] => {
      const rows = some.map(({ kind, memory, about, helped, given }) => [
        `  helped ${helped} of ${given}`,
        kind === 'repair' ? `repair ${memory.slice(0, 8)}: ${clip(about, 80)}` : about,
      ])
      return rows.length > 0 ? ['', title, ...columns(rows)] : []
    }
    show(
      io,
      options,
      { ...totals, helpMost: best(1), helpLeast: best(-1) },
      ({ turnGreen, adoption, hints, chars, byKind, helpMost, helpLeast }) => [
        ...columns([
          ['L2 turn-green rate', rateText(turnGreen)],
          [
            '',
            `${plural(turnGreen.given, 'repair hint')}: ${turnGreen.followed} followed, ${turnGreen.ignored} not followed`,
          ],
          ['L1 adoption rate', rateText(adoption)],
          ['Context spent', `${plural(chars, 'character')} in ${plural(hints, 'hint')}`],
          ...Object.entries(byKind).map(([kind, spent]) => ['', `${kind}: ${spent.chars} in ${spent.hints}`]),
        ]),
        ...section('Helps most', helpMost),
        ...section('Helps least', helpLeast),
      ],
    )
  })
}

export function rateText({ rate, good, known, unknown }: Rate): string {
  const open = unknown > 0 ? `, ${unknown} unknown` : ''
  return rate === null ? `unknown (no outcome seen yet${open})` : `${percent(rate)} (${good} of ${known}${open})`
}
