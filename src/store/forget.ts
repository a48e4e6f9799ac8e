import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/git.ts'
import { choose, writeChoices } from './choices.ts'
import type { Db } from './db.ts'
import { writeIfChanged } from './files.ts'
import type { Store } from './open.ts'
import type { RecordType } from './record-type.ts'
import { removeRecords } from './records.ts'
import { TOMBSTONE } from './shared/format.ts'
import { eraseHintTexts } from './telemetry.ts'
import { REPORT, viewsFolder } from './views.ts'

/** Each of these returns how many shared records it withdrew. */

/** Removes tasks with all that they taught, or single memories, and bars them from coming back. */
export async function forget(store: Store, repo: Repo, ids: string[]): Promise<number> {
  const { db } = store
  const withdrawn = await writeChoices(store, () =>
    ids.reduce((count, id) => {
      choose(db, 'forgotten', id, '')
      db.run('DELETE FROM tasks WHERE id = ?', id)
      eraseHintTexts(db, [id, ...removeRecords(db, db.types, 'id = ?1 OR task = ?1', id)])
      return count + withdraw(db, repo, 'item = ?1 OR task = ?1', id)
    }, 0),
  )
  rmSync(join(viewsFolder(repo), REPORT), { force: true })
  // The search index and the write-ahead log would otherwise keep the text for a while.
  await db.write(() => db.run("INSERT INTO search (search) VALUES ('optimize')"))
  db.raw.exec('PRAGMA wal_checkpoint(TRUNCATE)')
  return withdrawn
}

/** Removes records of one type for good. All else that their tasks taught stays. */
export function prune(store: Store, repo: Repo, type: RecordType, ids: string[]): Promise<number> {
  const { db } = store
  return writeChoices(store, () =>
    ids.reduce((count, id) => {
      choose(db, 'pruned', id, '')
      removeRecords(db, [type], 'id = ?', id)
      return count + withdraw(db, repo, 'item = ?1', id)
    }, 0),
  )
}

function withdraw(db: Db, repo: Repo, where: string, id: string): number {
  const names = db.column(`DELETE FROM shared WHERE (${where}) AND name IN present RETURNING name`, id)
  for (const name of names) writeIfChanged(join(viewsFolder(repo, 'shared'), name), TOMBSTONE, viewsFolder(repo))
  return names.length
}
