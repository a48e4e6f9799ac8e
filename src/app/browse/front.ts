import type { Config } from '../../engine/config.ts'
import type { Memory } from '../../engine/memory.ts'
import { openWork, type Work } from '../../evidence/summaries/open-work.ts'
import { isOff } from '../../store/off.ts'
import { linesForAgents } from '../agent-lines.ts'
import { keepCosting, type ListedLesson } from '../lessons.ts'
import { toldAtStart } from '../told-at-start.ts'
import { byDay, onClock } from './clock.ts'
import { hintPointsOf, untagged } from './hints.ts'
import type { Front, Lesson, OpenWork } from './shapes.ts'

const MOST_COSTLY = 5

export async function frontOf(memory: Memory, listed: ListedLesson[], rows: Lesson[], config?: Config): Promise<Front> {
  const costly = rows.filter(({ state, steps }) => state === 'active' && steps > 0)
  const recurring = keepCosting(costly)
  const costs = recurring.flatMap(({ kind, costs }) =>
    costs.map(({ time, steps }) => ({ time, series: kind, amount: steps })),
  )
  return {
    costliest: (recurring.length > 0 ? recurring : costly).slice(0, MOST_COSTLY),
    costs: byDay(costs),
    lines: [...(await linesForAgents(memory, keepCosting(listed))).values()],
    open: (await openWork(memory)).map(openRowOf),
    told: isOff(memory.repo) ? [] : (await toldAtStart(memory, config)).map(untagged),
    hints: byDay(hintPointsOf(memory.db)),
  }
}

function openRowOf({ first, last, uncommitted, checks, todos, isCutShort }: Work): OpenWork {
  const red = checks
    .filter(({ state, isOld }) => state === 'red' && !isOld)
    .map(({ command, error }) => ({ command, error }))
  const { id, branch, lastTime } = last
  return { id, title: first.intent, time: onClock(lastTime), branch, uncommitted, red, todos, isCutShort }
}
