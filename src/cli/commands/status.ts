import { tally } from '../../app/telemetry.ts'
import { isChosen } from '../../store/choices.ts'
import { allFacts } from '../../memories/facts/known.ts'
import { allHints } from '../../store/telemetry.ts'
import { plural } from '../../base/text.ts'
import { probeAll } from '../../app/sync.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { withMemory } from '../with-memory.ts'
import { rateText } from './telemetry.ts'

export function status(io: Io, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const { db, repo } = memory
    const count = (sql: string): number => db.column<number>(sql)[0] ?? 0
    const traces = await probeAll(memory)
    const at = (level: string): number => traces.filter(trace => trace.status === level).length
    const { turnGreen, adoption, hints, chars } = tally(allHints(db))
    const data = {
      repository: repo.root,
      tasks: count('SELECT count(*) FROM tasks'),
      traces: traces.length,
      probes: { L0: at('L0'), L1: at('L1'), L2: at('L2'), dead: at('dead') },
      repairs: count('SELECT count(DISTINCT id) FROM known_repairs'),
      facts: allFacts(db).length,
      knownFailures: count('SELECT count(*) FROM red_tests'),
      episodes: count('SELECT count(*) FROM episodes'),
      sharedRecords: count("SELECT count(*) FROM present WHERE origin != ''"),
      autoShare: isChosen(db, 'setting', 'auto-share'),
      telemetry: { turnGreen, adoption, hints, chars },
    }
    const isEmpty = data.tasks + data.traces + data.repairs + data.facts === 0
    show(io, options, data, ({ probes }) => [
      ...columns([
        ['Repository', data.repository],
        ['Tasks', `${data.tasks} summarised`],
        [
          'Traces',
          `${data.traces} (${Object.entries(probes)
            .map(([level, n]) => `${n} ${level}`)
            .join(', ')})`,
        ],
        ['Repairs', String(data.repairs)],
        ['Facts', String(data.facts)],
        ['Known failures', String(data.knownFailures)],
        ['Shared', `${plural(data.sharedRecords, 'record')}${data.autoShare ? ', added to as each turn ends' : ''}`],
        ['Hints', `${hints} given, ${plural(chars, 'character')}`],
        ['L2 turn-green', rateText(turnGreen)],
        ['L1 adoption', rateText(adoption)],
      ]),
      ...(isEmpty ? ['', 'Nothing is learned yet. Work in DSH after "tmem init", or run "tmem capture --all".'] : []),
    ])
  })
}
