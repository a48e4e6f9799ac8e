import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/git.ts'
import { worktreesOf } from '../git/tree.ts'
import { choose, writeChoices } from './choices.ts'
import { removeOldCopies } from './old-copies.ts'
import type { Store } from './open.ts'
import type { RecordType } from './record-type.ts'
import { removeRecords } from './records.ts'
import { withdraw } from './shared/withdraw.ts'
import { eraseHintTexts } from './telemetry.ts'
import { emptyReport, viewsFolder } from './views.ts'

/** Each of these returns how many shared records it withdrew. */

/** A damaged file that was set aside, or the unfinished copy that a killed writer left. Neither can be edited. */
const LEFTOVER = /\.corrupt-\d+|^\.draft-/

/** Removes tasks with all that they taught, or single memories, and bars them from coming back. */
export async function forget(store: Store, repo: Repo, ids: string[]): Promise<number> {
  const { db } = store
  const quoting = db.types.filter(type => type.columns?.earlier_task)
  const withdrawn = await writeChoices(store, () =>
    ids.reduce((count, id) => {
      choose(db, 'forgotten', id, '')
      db.run('DELETE FROM tasks WHERE id = ?', id)
      const own = removeRecords(db, db.types, 'id = ?1 OR task = ?1', id)
      eraseHintTexts(db, [id, ...own, ...removeRecords(db, quoting, 'earlier_task = ?', id)])
      return count + withdraw(db, repo, id, true)
    }, 0),
  )
  await removeCopies(store, repo)
  return withdrawn
}

/** Removes records of one type for good. All else that their tasks taught stays. */
export function prune(store: Store, repo: Repo, type: RecordType, ids: string[]): Promise<number> {
  const { db } = store
  return writeChoices(store, () =>
    ids.reduce((count, id) => {
      choose(db, 'pruned', id, '')
      removeRecords(db, [type], 'id = ?', id)
      return count + withdraw(db, repo, id, false)
    }, 0),
  )
}

/** Wherever text outlives its record. */
async function removeCopies(store: Store, repo: Repo): Promise<void> {
  const { db } = store
  emptyReport(store)
  for (const folder of [store.folder, viewsFolder(store)]) {
    for (const name of readdirSync(folder)) if (LEFTOVER.test(name)) rmSync(join(folder, name), { force: true })
  }
  for (const root of await worktreesOf(repo)) await removeOldCopies({ ...repo, root })
  await db.write(() =>
    db.raw.exec("DELETE FROM outlines; DELETE FROM caches; INSERT INTO search (search) VALUES ('optimize')"),
  )
  // A page keeps stale bytes in its gaps when rows move, and the write-ahead log keeps old pages.
  await db.patiently(() => db.raw.exec('VACUUM; PRAGMA wal_checkpoint(TRUNCATE)'))
}
