import { lstatSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../../git/git.ts'
import type { Db } from '../db.ts'
import { writeIfChanged } from '../files.ts'
import { folderInTree } from '../links.ts'
import { markerOf, SHARED_FOLDER, TOMBSTONE } from './format.ts'
import { sharedFolder } from './read.ts'

/**
 * Withdraws the shared records of a memory, or with `wholeTask` also those of a task, and returns how many there were.
 * One that this branch lacks gets a marker beside its name: a tombstone in its place would conflict in the merge.
 */
export function withdraw(db: Db, repo: Repo, id: string, wholeTask: boolean): number {
  const task = wholeTask ? id : null
  const cached = db.column('DELETE FROM shared WHERE item = ? OR task = ? RETURNING name', id, task)
  const own = db.column(
    `SELECT value FROM choices WHERE kind = 'published' AND value != '' AND (id LIKE '% ' || ? || ' %' OR id LIKE '% ' || ?)`,
    id,
    task,
  )
  return withdrawFiles(db, repo, new Set([...cached, ...own]))
}

export function withdrawFiles(db: Db, repo: Repo, names: Set<string>): number {
  for (const name of names) db.run("UPDATE choices SET value = '' WHERE kind = 'published' AND value = ?", name)
  const onDisk = new Set(names.size > 0 ? sharedFolder(repo).records : [])
  for (const name of names) writeTombstone(repo, onDisk.has(name) ? name : markerOf(name))
  return names.size
}

/** Overwrites the records that a merge has brought together with their markers. Returns how many. */
export function blankWithdrawn(repo: Repo): number {
  const { records, marked } = sharedFolder(repo)
  const holdsText = (path: string): boolean =>
    lstatSync(path).isFile() && !/"kind":\s*"tombstone"/.test(readFileSync(path, 'utf8'))
  const names = records.filter(name => marked.has(name) && holdsText(join(repo.root, SHARED_FOLDER, name)))
  for (const name of names) writeTombstone(repo, name)
  return names.length
}

export function writeTombstone(repo: Repo, name: string): void {
  writeIfChanged(join(folderInTree(repo, 'shared'), name), TOMBSTONE, folderInTree(repo))
}
