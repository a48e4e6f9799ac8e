import { english } from '../../base/phrases.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { allHints, type HintRecord, type HintResult } from '../../store/telemetry.ts'
import type { Items } from './items.ts'
import type { HintTally, HintView, Verdict } from './shapes.ts'

const QUARTER_HOUR_MS = 900_000
/** For a hint of several memories, the first that fits one of them. */
const VERDICTS: [Verdict, HintResult[]][] = [
  ['worked', ['green', 'cleared']],
  ['in-vain', ['in-vain']],
  ['followed', ['adopted', 'unchecked']],
  ['ignored', ['ignored']],
]

export function hintView(db: Db, items: Items, { id, time, kind, sessionId, said, outcomes }: HintRecord): HintView {
  const memories = (said?.memories ?? []).map(memory => {
    const result = outcomes.find(entry => entry.memory === memory)?.outcome
    return { ...items.link(memory), isWrong: isChosen(db, 'wrong', memory), ...(result && { result }) }
  })
  const words = said && { text: said.text.split('\n').slice(1, -1).join('\n'), why: english(said.why) }
  return { id, time, kind, sessionId, memories, ...words }
}

export function hintTallyOf(db: Db): HintTally {
  const counts = new Map<string, HintTally['counts'][number]>()
  for (const hint of allHints(db)) {
    const group = { time: hint.time - (hint.time % QUARTER_HOUR_MS), kind: hint.kind, verdict: verdictOf(hint) }
    const key = JSON.stringify(group)
    counts.set(key, { ...group, hints: (counts.get(key)?.hints ?? 0) + 1 })
  }
  return { counts: [...counts.values()] }
}

function verdictOf({ outcomes }: HintRecord): Verdict {
  const [verdict] = VERDICTS.find(([, results]) => outcomes.some(({ outcome }) => results.includes(outcome))) ?? []
  return verdict ?? 'unknown'
}
