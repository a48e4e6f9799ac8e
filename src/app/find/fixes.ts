/** All that search knows of repairs. */

import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { readOutput } from '../../analysis/output/read.ts'
import type { Memory } from '../../engine/memory.ts'
import { NOTE } from '../../memories/notes/record.ts'
import { WRONG_PATH } from '../../memories/paths/record.ts'
import { isAlive, repairsElsewhere, repairsFor, repairsOfTasks } from '../../memories/repairs/known.ts'
import { REPAIR, type Repair } from '../../memories/repairs/record.ts'
import { triggersOf } from '../../memories/repairs/triggers.ts'
import type { Db } from '../../store/db.ts'
import { type Entry, entriesOf } from '../../store/record-type.ts'

/** What mended the error in a text, the best first. */
export function fixesFor(db: Db, text: string): Entry<Repair>[] {
  const [error] = readOutput(text).errors
  const repairs = (error ? triggersOf(error) : []).flatMap(([trigger, by]) =>
    [repairsFor, repairsElsewhere].flatMap(find => find(db, trigger, error?.files[0], by)),
  )
  return entriesOf<Repair>(REPAIR, repairs)
}

export function fixesOfTasks(db: Db, taskIds: string[]): Entry<Repair>[] {
  return entriesOf<Repair>(REPAIR, repairsOfTasks(db, taskIds))
}

/** Those that are not marked as wrong, and that the working tree still bears out. */
export async function standingFixes(memory: Memory, fixes: Entry<Repair>[], wrong: Set<string>): Promise<Entry[]> {
  const tree = memory.tree()
  const verdicts = await Promise.all(fixes.map(({ record }) => !wrong.has(record.id) && isAlive(tree, record)))
  return fixes.filter((_, i) => verdicts[i])
}

/** A record from a teammate or an older release may hold a command that is never offered. */
export function mayShowCode({ type }: Entry, code: string): boolean {
  // A description adds the folder to a command, and a slot for its files.
  const command = code.replace(/(?: <files>)?(?: \(in [\w./@ -]*\))?$/, '')
  return type === NOTE || type === WRONG_PATH || isSafeToOffer(command)
}
