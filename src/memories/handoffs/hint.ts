import { doesHarm } from '../../analysis/command/safety.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, listed, oneLine } from '../../base/text.ts'
import type { Adviser, Session, Sources } from '../kind.ts'
import { leftOf } from '../summaries/left.ts'
import type { Check } from '../summaries/record.ts'
import { summariesOfSession } from '../summaries/stored.ts'
import { code, type Wording } from '../wording.ts'
import { type Unfinished, unfinishedWork } from './unfinished.ts'

export function handoffAdviser({ header }: Session): Adviser {
  let isNew = !header.isSubagent
  let ahead: Promise<Unfinished | undefined> | undefined
  // A resumed session has its own history to go by.
  const isResumed = ({ db }: Sources): boolean => summariesOfSession(db, header.id).length > 0
  return {
    async lookAhead({ memory }) {
      ahead = isNew && !isResumed(memory) ? unfinishedWork(memory, header.cwd) : undefined
      await ahead
    },
    async onPrompt({ memory, task, say }) {
      if (!isNew) return
      isNew = false
      if (task.turns.length > 1 || isResumed(memory)) return
      const work = await (ahead ?? unfinishedWork(memory, task.cwd))
      if (!work) return
      const why = work.uncommitted.length > 0 ? 'The worktree holds its uncommitted changes.' : 'It left todos open.'
      const files = work.task.files.map(file => file.path)
      // Less of each part is better than all of one part and none of the next.
      for (const size of [1, 0.6, 0.3]) {
        if (say({ wording: wordingOf(work, size), why, memories: [work.task.id], topics: [], files })) return
      }
    },
  }
}

function wordingOf({ task, uncommitted, checks }: Unfinished, size: number): Wording {
  const room = (most: number): number => Math.ceil(most * size)
  const line = (label: string, items: string[], most: number, separator = ', '): string[] =>
    items.length > 0 ? [`${label}: ${listed(items, room(most), separator)}`] : []
  const inState = (state: Check['state']): string[] =>
    checks
      .filter(check => check.state === state && !doesHarm(check.command))
      .map(({ command, error }) => code(command, 100) + (error ? ` (${clip(error, room(110))})` : ''))
  const changed = task.files.map(file => file.path).filter(path => !uncommitted.includes(path))
  const left = leftOf(task).map(item => clip(item, room(160)))
  const said = oneLine(task.conclusion.replaceAll('**', ''))
  return {
    head: [
      `An earlier task here, of ${dayOf(task.lastTime)}: ${task.intent}`,
      ...line('Changed, and not committed', uncommitted, 5),
      ...line(uncommitted.length > 0 ? 'Also changed' : 'Changed', changed, 3),
      ...line('Red', inState('red'), 2),
      ...line('Green', inState('green'), 3),
      ...line('Green, but not run since the last edit', inState('stale'), 2),
      ...(checks.length === 0 && task.files.length > 0 ? ['No check was run.'] : []),
      ...line(task.openTodos.length > 0 ? 'Its open todos' : 'Left, in its words', left, 5, '; '),
      ...(task.isCutShort ? ['Its last turn ended with no closing message.'] : []),
      ...(said && !left.includes(said) ? [`Its closing words, unchecked: "${clip(said, room(320))}"`] : []),
    ],
    foot: [`(task ${task.id}, session ${task.sessionId})`],
  }
}
