import { pathsChangedBy } from '../../analysis/effects.ts'
import { dayOf } from '../../base/dates.ts'
import { type Phrase, phrase } from '../../base/phrases.ts'
import { clip } from '../../base/text.ts'
import { type Link, linksAt, linksIn, namesOf } from '../../git/symlinks.ts'
import { allRecords } from '../../store/records.ts'
import type { Adviser, HintContext } from '../kind.ts'
import { covers, fixedStartOf } from './glob.ts'
import { globsOf, NOTE } from './record.ts'

/** A note, as a hint words it. The line is also its topic, so that a resumed session does not hear it again. */
interface NoteLine {
  id: string
  line: string
  globs: string[]
}

const MOST_A_BLOCK = 10
/** With the longest note, this still fits a hint. */
const LONGEST_PATHS = 200

export function notesAdviser(): Adviser {
  let links: Link[] | undefined
  const isAt = ({ globs }: NoteLine, path: string, seen: Link[] = []): boolean =>
    namesOf(path, [...seen, ...(links ?? [])]).some(name => globs.some(glob => covers(glob, name)))
  const giveGeneral = (context: HintContext): void => {
    const general = untold(context).filter(({ globs }) => globs.length === 0)
    give(context, general, phrase('whyEverywhere'))
  }
  const giveAt = (context: HintContext, paths: string[]): void => {
    const seen = context.memory.repo && linksAt(context.memory.repo, paths)
    const due = untold(context).filter(note => paths.some(path => isAt(note, path, seen)))
    give(context, due, phrase('whyCameTo', { files: paths.slice(0, 3).join(', ') }))
  }
  return {
    onPrompt: giveGeneral,
    afterCompaction: giveGeneral,
    async waitsFor(context) {
      const { memory, hasTold } = context
      const notes = linesOf(context).filter(({ globs }) => globs.length > 0)
      if (notes.length === 0) return undefined
      links ??= memory.repo && (await linksIn(memory.repo, notes.flatMap(({ globs }) => globs).map(fixedStartOf)))
      return path => notes.some(note => !hasTold(note.line) && isAt(note, path))
    },
    onReach: giveAt,
    /** An edit also finds a note that was written during the turn, and a link that Git does not know. */
    onStep(context, step) {
      const paths = pathsChangedBy(step)
      if (paths.length > 0) giveAt(context, paths)
    },
  }
}

function untold(context: HintContext): NoteLine[] {
  return linesOf(context).filter(({ line }) => !context.hasTold(line))
}

/** Newest first, and the same words once. */
function linesOf({ memory, task, isWrong }: HintContext): NoteLine[] {
  const notes = allRecords(memory.db, NOTE).filter(note => !isWrong(note.id) && note.from?.taskId !== task.id)
  const alike = Map.groupBy(notes, note => [note.text, ...globsOf(note)].join('\n'))
  return [...alike.values()]
    .flatMap(([newest]) => newest ?? [])
    .map(note => {
      const globs = globsOf(note)
      const where = globs.length > 0 ? ` on ${clip(globs.join(', '), LONGEST_PATHS)}` : ''
      return { id: note.id, globs, line: `A person's note of ${dayOf(note.time)}${where}: ${note.text}` }
    })
}

/** In as few blocks as the budget allows. A note is given whole or not at all. */
function give({ say }: HintContext, notes: NoteLine[], why: Phrase): void {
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
