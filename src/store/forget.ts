import { rmSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/git.ts'
import { removeAnchors } from './anchors.ts'
import { choose, writeChoices } from './choices.ts'
import type { Db } from './db.ts'
import { writeIfChanged } from './files.ts'
import type { Store } from './open.ts'
import { unindex } from './search/index.ts'
import { TOMBSTONE } from './shared/format.ts'
import { removePlaybooks } from '../memories/playbooks/traces.ts'
import { REPORT, viewsFolder } from '../engine/views.ts'

/** Each of these returns how many shared records it withdrew. */

/** Removes tasks with all that they taught, or repairs, facts and episodes, and bars them from coming back. */
export async function forget(store: Store, repo: Repo, ids: string[]): Promise<number> {
  const { db } = store
  const withdrawn = await writeChoices(store, () =>
    ids.reduce((count, id) => {
      choose(db, 'forgotten', id, '')
      removePlaybooks(db, id)
      removeAnchors(db, id)
      db.run('DELETE FROM tasks WHERE id = ?', id)
      db.run('DELETE FROM pins WHERE id = ?', id)
      db.run("DELETE FROM red_tests WHERE data ->> 'taskId' = ?", id)
      for (const table of ['repairs', 'facts']) db.run(`DELETE FROM ${table} WHERE id = ?1 OR task = ?1`, id)
      for (const gone of [id, ...db.column('DELETE FROM episodes WHERE id = ?1 OR task = ?1 RETURNING id', id)])
        unindex(db, gone)
      return count + withdraw(db, repo, 'item = ?1 OR task = ?1', id)
    }, 0),
  )
  rmSync(join(viewsFolder(repo), REPORT), { force: true })
  // The search index and the write-ahead log would otherwise keep the text for a while.
  await db.write(() => db.run("INSERT INTO search (search) VALUES ('optimize')"))
  db.raw.exec('PRAGMA wal_checkpoint(TRUNCATE)')
  return withdrawn
}

/** Removes tasks' playbooks for good. Their local summaries and their facts stay. */
export function prune(store: Store, repo: Repo, taskIds: string[]): Promise<number> {
  const { db } = store
  return writeChoices(store, () =>
    taskIds.reduce((count, id) => {
      choose(db, 'pruned', id, '')
      removePlaybooks(db, id)
      return count + withdraw(db, repo, 'item = ?1', id)
    }, 0),
  )
}

function withdraw(db: Db, repo: Repo, where: string, id: string): number {
  const names = db.column(`DELETE FROM shared WHERE (${where}) AND name IN present RETURNING name`, id)
  for (const name of names) writeIfChanged(join(viewsFolder(repo, 'shared'), name), TOMBSTONE, viewsFolder(repo))
  return names.length
}
