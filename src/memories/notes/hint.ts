import { pathsChangedBy } from '../../analysis/effects.ts'
import { allRecords } from '../../store/records.ts'
import type { Adviser, HintContext } from '../kind.ts'
import { covers } from './glob.ts'
import { NOTE, type Note } from './record.ts'

/** A note, as a hint words it. The line is also its topic, so that a resumed session does not hear it again. */
export interface NoteLine {
  id: string
  line: string
}

const MOST_A_BLOCK = 10

export function notesAdviser(): Adviser {
  const giveGeneral = (context: HintContext): void =>
    give(context, untold(context), 'It holds for the whole repository.')
  return {
    onPrompt: giveGeneral,
    afterCompaction: giveGeneral,
    onStep(context, step) {
      const paths = pathsChangedBy(step)
      if (paths.length > 0) give(context, untold(context, paths), `The task edited ${paths.slice(0, 3).join(', ')}.`)
    },
  }
}

/** The notes without a path that fit into `room` characters of the facts. The others follow as hints of their own. */
export function notesBesideFacts(context: HintContext, room: number): NoteLine[] {
  let left = room
  return untold(context).filter(({ line }) => {
    const fits = line.length < left
    if (fits) left -= line.length + 1
    return fits
  })
}

/** Those for these files, or else those without a path. Newest first. */
function untold({ memory, task, hasTold, isWrong }: HintContext, paths?: string[]): NoteLine[] {
  const applies = ({ path: glob }: Note): boolean =>
    paths ? !!glob && paths.some(path => covers(glob, path)) : glob === undefined
  const lines = allRecords(memory.db, NOTE)
    .filter(note => applies(note) && !isWrong(note.id) && note.from?.taskId !== task.id)
    .map(({ id, text, path }) => ({ id, line: `A person's note${path ? ` on ${path}` : ''}: ${text}` }))
  return lines.filter(({ line }, i) => !hasTold(line) && lines.findIndex(other => other.line === line) === i)
}

/** In as few blocks as the budget allows. A note is given whole or not at all. */
function give({ say }: HintContext, notes: NoteLine[], why: string): void {
  for (let rest = notes; rest.length > 0; ) {
    let count = Math.min(rest.length, MOST_A_BLOCK)
    for (; count > 0; count--) {
      const lines = rest.slice(0, count).map(({ line }) => line)
      if (say({ wording: { head: lines }, why, memories: rest.slice(0, count).map(({ id }) => id), topics: lines }))
        break
    }
    rest = rest.slice(Math.max(1, count))
  }
}
