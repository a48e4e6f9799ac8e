/** All that search knows of repairs. */

import { errorSymptom } from '../../analysis/attempts/symptoms.ts'
import { destinationsIn } from '../../analysis/command/safety/destinations.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { readOutput } from '../../analysis/output/read.ts'
import type { Memory } from '../../engine/memory.ts'
import { type Lesson, lessonsFor, lessonsOfTasks } from '../../evidence/attempts/lessons.ts'
import { REPAIR } from '../../evidence/attempts/record.ts'
import { NOTE } from '../../memories/notes/record.ts'
import { isAlive } from '../../memories/offering.ts'
import { WRONG_PATH } from '../../memories/paths/record.ts'
import type { Db } from '../../store/db.ts'
import { type Entry, entriesOf } from '../../store/record-type.ts'

/** What mended the error in a text, the best first. */
export function fixesFor(db: Db, text: string): Entry<Lesson>[] {
  const [error] = readOutput(text).errors
  return entriesFor(error ? lessonsFor(db, errorSymptom(error)) : [])
}

export function fixesOfTasks(db: Db, taskIds: string[]): Entry<Lesson>[] {
  return entriesFor(lessonsOfTasks(db, taskIds))
}

function entriesFor(lessons: Lesson[]): Entry<Lesson>[] {
  return entriesOf(REPAIR, lessons) as Entry<Lesson>[]
}

/** Those that are not marked as wrong, and that the working tree still bears out. */
export async function standingFixes(memory: Memory, fixes: Entry<Lesson>[], wrong: Set<string>): Promise<Entry[]> {
  const tree = memory.tree()
  const verdicts = await Promise.all(
    fixes.map(({ record }) => !wrong.has(record.id) && !record.hasEnded && isAlive(tree, record)),
  )
  return fixes.filter((_, i) => verdicts[i])
}

/** A record from a teammate or an older release may hold a command that is never offered. */
export function mayShowCode({ type }: Entry, code: string): boolean {
  // A description adds the folder to each command.
  const lines = code.split('\n').map(line => line.replace(/ \(in [\w./@ -]*\)$/, ''))
  return (
    type === NOTE ||
    type === WRONG_PATH ||
    lines.every(line => isSafeToOffer(line) && destinationsIn(line).length === 0)
  )
}
