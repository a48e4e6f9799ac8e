import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../../git/git.ts'
import { allChosen, choose, PUBLISHED } from '../choices.ts'
import type { Db } from '../db.ts'
import { writeIfChanged } from '../files.ts'
import { folderInTree } from '../links.ts'
import type { RecordType } from '../record-type.ts'
import { markerOf, RECORD_NAME, SHARED_FOLDER, TOMBSTONE } from './format.ts'
import { lostAmong } from './lost.ts'
import { sharedFolder } from './read.ts'

/** A withdrawal is first noted in the store, within a transaction, and then written to the tree, where Git may undo it. */

/** The shared records of a memory or a task, which the store then no longer lists. */
export function takeShared(db: Db, id: string): string[] {
  const cached = db.column('DELETE FROM shared WHERE item = ?1 OR task = ?1 RETURNING name', id)
  return [...cached, ...db.column(`${PUBLISHED} AND id || ' ' LIKE ?`, `% ${id} %`)]
}

/** Likewise, but a pin goes without the facts that have its id. Call while its records are still there. */
export function takeSharedOfType(db: Db, { name, table }: RecordType, id: string): string[] {
  const sql = `DELETE FROM shared WHERE name IN (SELECT origin FROM ${table} WHERE id = ?) RETURNING name`
  return [...db.column(sql, id), ...db.column(`${PUBLISHED} AND id LIKE ?`, `${name} ${id} %`)]
}

/**
 * Returns the files for `writeTombstones`. A record that this branch lacks gets a marker beside its name: a tombstone
 * in its place would conflict in the merge.
 */
export function noteWithdrawals(db: Db, repo: Repo, names: string[]): string[] {
  const onDisk = new Set(names.length > 0 ? sharedFolder(repo).records : [])
  return [...new Set(names)].map(name => {
    const file = onDisk.has(name) ? name : markerOf(name)
    db.run("DELETE FROM choices WHERE kind = 'published' AND value = ?", name)
    choose(db, 'withdrawn', file, '')
    return file
  })
}

/** Returns how many. */
export function writeTombstones(repo: Repo, files: string[]): number {
  for (const file of files) writeIfChanged(join(folderInTree(repo, 'shared'), file), TOMBSTONE, folderInTree(repo))
  return files.length
}

/** Writes the withdrawals that Git has undone, and those whose record a merge has brought. Returns how many. */
export async function withdrawAgain(db: Db, repo: Repo): Promise<number> {
  const withdrawn = new Set(allChosen(db, 'withdrawn'))
  const { records, marked } = sharedFolder(repo, withdrawn)
  const holdsText = (path: string): boolean =>
    lstatSync(path).isFile() && !/"kind":\s*"tombstone"/.test(readFileSync(path, 'utf8'))
  const back = records.filter(name => marked.has(name) && holdsText(join(repo.root, SHARED_FOLDER, name)))
  const markers = new Set(withdrawn.values().filter(file => !RECORD_NAME.test(file)))
  const lost = await lostAmong(repo, markers.difference(new Set(records.map(markerOf))))
  return writeTombstones(repo, [...back, ...lost])
}
