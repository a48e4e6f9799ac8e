import type { Memory } from '../../engine/memory.ts'
import { latestSetups } from '../../evidence/setups/record.ts'
import { allFacts } from '../../memories/facts/known.ts'
import { globsOf, NOTE } from '../../memories/notes/record.ts'
import { markedWrong } from '../../store/browsing.ts'
import { allRecords } from '../../store/records.ts'
import type { ListedLesson } from '../lessons.ts'
import { onClock } from './clock.ts'
import { linkTo } from './links.ts'
import type { Lesson } from './shapes.ts'

/** A row that no session paid for. */
function free(kind: Lesson['kind'], { id, time }: { id: string; time: number }, title: string): Lesson {
  return { id, parts: [id], kind, title, time, state: 'active', sessions: 0, steps: 0, costs: [] }
}

/** The one list: a person's notes and pins, the lessons by their cost, and then the commands that were seen to work. */
export async function lessonRowsOf(memory: Memory, listed: ListedLesson[]): Promise<Lesson[]> {
  const { db } = memory
  const notes = allRecords(db, NOTE).map(note => ({ ...free('note', note, note.text), paths: globsOf(note) }))
  const setups = latestSetups(db).map(setup => {
    const lines = setup.commands.map(({ command, folder }) => (folder ? `(cd ${folder} && ${command})` : command))
    const row = free('setup', setup, setup.commands.map(({ command }) => command).join('; '))
    return { ...row, fix: { as: 'code' as const, text: lines.join('\n') } }
  })
  const lessons = listed.map(
    ({ text, taskIds, ...lesson }): Lesson => ({
      ...lesson,
      title: lesson.test || lesson.rule || lesson.error || lesson.failed || text,
      costs: lesson.costs.map(({ time, steps }) => ({ time: onClock(time), steps })),
    }),
  )
  const { pinned = [], seen = [] } = Object.groupBy(await factRowsOf(memory), ({ fact }) =>
    fact?.isPinned ? 'pinned' : 'seen',
  )
  const rows: Lesson[] = [...notes, ...pinned, ...lessons, ...setups, ...seen]
  const marks = new Map(markedWrong(db).map(mark => [mark.id, mark]))
  const inRows = new Set(rows.flatMap(({ parts }) => parts))
  for (const mark of marks.values().filter(({ id }) => !inRows.has(id))) {
    const { title, hasPage } = linkTo(db, mark.id)
    if (title) rows.push(free(hasPage ? 'work' : 'pair', mark, title))
  }
  return rows.map(row => ({ ...row, time: onClock(row.time), ...(marks.has(row.id) && { state: 'wrong' }) }))
}

function factRowsOf(memory: Memory): Promise<Lesson[]> {
  const tree = memory.tree()
  return Promise.all(
    allFacts(memory.db).map(async ({ id, ran, command, purpose, folder, insteadOf, sessions, pinned, ...fact }) => {
      const holds = pinned || (ran && (await tree.meets(fact.needs)) && (await tree.canRun(ran, folder)))
      return {
        ...{ ...free('fact', { id, time: fact.lastSeen }, ran ?? command), folder, sessions },
        state: holds ? 'active' : 'ended',
        fact: { purpose, insteadOf, isPinned: pinned },
      }
    }),
  )
}
