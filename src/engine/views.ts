import { join } from 'node:path'
import { KINDS } from '../memories/index.ts'
import { writeIfChanged } from '../store/files.ts'
import { removeOldCopies } from '../store/old-copies.ts'
import { Reviewer } from '../store/shared/reviewer.ts'
import { allHints } from '../store/telemetry.ts'
import { updateViews } from '../store/views.ts'
import type { Memory } from './memory.ts'

/** Brings the views up to date. It adds nothing to the working tree. */
export async function writeViews({ store, db, repo }: Memory, isThorough: boolean): Promise<void> {
  await removeOldCopies(store, repo)
  const reviewer = new Reviewer(db, repo, isThorough ? 'whole' : 'atTurn')
  await updateViews(store, repo, isThorough, async (folder, changes) => {
    if (changes.has('hints')) {
      const lines = allHints(db).map(hint => `${JSON.stringify(hint)}\n`)
      writeIfChanged(join(folder, 'telemetry.jsonl'), lines.join(''))
    }
    for (const kind of KINDS) await kind.writeViews?.(db, folder, changes, reviewer)
  })
}
