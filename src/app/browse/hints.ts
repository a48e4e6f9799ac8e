import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { allHints, type HintRecord, type HintResult } from '../../store/telemetry.ts'
import { onClock } from './clock.ts'
import { linkTo } from './links.ts'
import type { Front, HintView, Verdict } from './shapes.ts'

/** For a hint of several memories, the first that fits one of them. */
const VERDICTS: [Verdict, HintResult[]][] = [
  ['worked', ['green', 'cleared']],
  ['in-vain', ['in-vain']],
  ['followed', ['adopted', 'unchecked']],
  ['ignored', ['ignored']],
]

export function hintView(db: Db, { id, time, kind, said, outcomes }: HintRecord): HintView {
  const memories = (said?.memories ?? []).map(memory => {
    const result = outcomes.find(entry => entry.memory === memory)?.outcome
    return { ...linkTo(db, memory), isWrong: isChosen(db, 'wrong', memory), ...(result && { result }) }
  })
  return { id, time: onClock(time), kind, memories, ...(said && { text: untagged(said.text), why: said.why }) }
}

export function untagged(block: string): string {
  return block.split('\n').slice(1, -1).join('\n')
}

export function hintPointsOf(db: Db): Front['hints'] {
  return allHints(db).map(({ time, kind, outcomes }) => {
    const [series] = VERDICTS.find(([, results]) => outcomes.some(({ outcome }) => results.includes(outcome))) ?? []
    return { time: onClock(time), kind, series: series ?? 'unknown', amount: 1 }
  })
}
