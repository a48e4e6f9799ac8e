import { probeTraces } from '../../app/probing.ts'
import { tally } from '../../app/telemetry.ts'
import { plural } from '../../base/text.ts'
import { STATUS_WORDS, type Status } from '../../evidence/playbooks/traces.ts'
import { isChosen } from '../../store/choices.ts'
import { isOff } from '../../store/off.ts'
import { countOf } from '../../store/records.ts'
import { countShared } from '../../store/shared/read.ts'
import { allHints } from '../../store/telemetry.ts'
import { columns, type MemoryCli } from '../io.ts'
import { rateRows } from './telemetry.ts'

export default async function status(cli: MemoryCli): Promise<void> {
  const { db, repo } = cli.memory
  const counts = db.types.flatMap(type => (type.counted ? [{ ...type.counted, n: countOf(db, type) }] : []))
  const { count, drifts } = await probeTraces(cli.memory)
  const at = (level: string): number => drifts.filter(drift => drift.status === level).length
  const { turnGreen, adoption, hints, chars } = tally(allHints(db))
  const data = {
    repository: repo.root,
    off: isOff(repo),
    ...Object.fromEntries(counts.map(({ field, n }) => [field, n])),
    traces: count,
    probes: { L0: count - at('L1') - at('L2') - at('dead'), L1: at('L1'), L2: at('L2'), dead: at('dead') },
    sharedRecords: countShared(db),
    autoShare: isChosen(db, 'setting', 'auto-share'),
    telemetry: { turnGreen, adoption, hints, chars },
  }
  const isEmpty = count === 0 && counts.every(({ n }) => n === 0)
  const levels = Object.entries(data.probes).map(([level, n]) => `${n} ${STATUS_WORDS[level as Status]}`)
  cli.show(data, () => [
    ...columns([
      ['Repository', data.repository],
      ...(data.off ? [['State', 'off: nothing is stored and no hints are given. "tmem on" resumes']] : []),
      ...counts.map(({ label, n }) => [label, String(n)]),
      ['Playbooks', `${count} (${levels.join(', ')})`],
      ['Shared', `${plural(data.sharedRecords, 'record')}${data.autoShare ? ', added to as each turn ends' : ''}`],
      ['Hints', `${hints} given, ${plural(chars, 'character')}`],
      ...rateRows(data.telemetry),
    ]),
    ...(isEmpty ? ['', 'Nothing is learned yet. Work in DSH after "tmem init", or run "tmem capture --all".'] : []),
  ])
}
