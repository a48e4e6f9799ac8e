import { join } from 'node:path'
import { KINDS } from '../memories/index.ts'
import { writeIfChanged } from '../store/files.ts'
import { removeOldCopies } from '../store/old-copies.ts'
import { allHints } from '../store/telemetry.ts'
import { updateViews } from '../store/views.ts'
import type { Memory } from './memory.ts'

/** Brings the views up to date. It adds nothing to the working tree. */
export async function writeViews({ store, db, repo }: Memory, isThorough: boolean): Promise<void> {
  updateViews(store, isThorough, (folder, changes) => {
    if (changes.has('hints')) {
      const lines = allHints(db).map(hint => `${JSON.stringify(hint)}\n`)
      writeIfChanged(join(folder, 'telemetry.jsonl'), lines.join(''))
    }
    for (const kind of KINDS) kind.writeViews?.(db, folder, changes)
  })
  await removeOldCopies(repo)
}
