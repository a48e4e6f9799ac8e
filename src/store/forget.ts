import { existsSync, readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, TmemError } from '../base/errors.ts'
import type { Repo } from '../git/git.ts'
import { worktreesOf } from '../git/tree.ts'
import { choose, writeChoices } from './choices.ts'
import { isCorruption } from './db.ts'
import { causeOf } from './explain.ts'
import { cutHints } from './forgotten-hints.ts'
import { removeOldCopies } from './old-copies.ts'
import type { Store } from './open.ts'
import { type Entry, entriesOf, type RecordType } from './record-type.ts'
import { insertRow, removeRecords } from './records.ts'
import { runningFolder } from './running.ts'
import { noteWithdrawals, takeShared, takeSharedOfType, writeTombstones } from './shared/withdraw.ts'
import { reportPath, viewsFolder } from './views.ts'

/** A damaged file that was set aside, what a killed writer left, or a running turn's draft, which its next step renews. */
const LEFTOVER = /\.corrupt-\d+|^\.draft-|\.lock\.json$/

/**
 * Removes tasks with all that they taught, or single memories, and bars them from coming back. `alongside` runs in
 * the same transaction. Returns how many shared records it withdrew.
 */
export async function forget(store: Store, repo: Repo, ids: string[], alongside?: () => void): Promise<number> {
  const { db } = store
  const files = await writeChoices(store, () => {
    alongside?.()
    const removed = ids.flatMap(id => {
      choose(db, 'forgotten', id, '')
      db.run('DELETE FROM tasks WHERE id = ?', id)
      return db.types.flatMap(type => removeOf(store, type, id))
    })
    const names = ids.flatMap(id => takeShared(db, id))
    cutHints(db, ids, removed)
    for (const { type, record } of removed) {
      const residue = ids.includes(type.identify(record).id) ? undefined : type.residue?.(record)
      if (residue) insertRow(db, { type, record: residue }, '')
    }
    choose(db, 'setting', 'erase', 'due')
    return noteWithdrawals(db, repo, names)
  }).catch(cause => {
    throw causeOf(cause) ? new TmemError(`Nothing was forgotten, as ${causeOf(cause)}`, undefined, { cause }) : cause
  })
  await erase(store, repo, files)
  return files.length
}

/** Removes memories of one type, for good where it `isPrunable`, and nothing else. Returns as `forget` does. */
export async function takeBack(store: Store, repo: Repo, type: RecordType, ids: string[]): Promise<number> {
  const { db } = store
  const files = await writeChoices(store, () => {
    const names = ids.flatMap(id => takeSharedOfType(db, type, id))
    for (const id of ids) {
      if (type.isPrunable) choose(db, 'pruned', id, '')
      removeRecords(db, [type], 'id = ?', id)
    }
    return noteWithdrawals(db, repo, names)
  })
  return writeTombstones(repo, files)
}

/** Takes forgotten text from wherever it outlives its record. It stays due until it has once gone through. */
export async function erase(store: Store, repo: Repo, tombstones: string[] = []): Promise<void> {
  const { db } = store
  try {
    for (const root of await worktreesOf(repo)) await removeOldCopies(store, { ...repo, root })
    rmSync(reportPath(store), { force: true })
    for (const folder of [store.folder, viewsFolder(store), runningFolder(repo)].filter(existsSync)) {
      for (const name of readdirSync(folder)) if (LEFTOVER.test(name)) rmSync(join(folder, name), { force: true })
    }
    writeTombstones(repo, tombstones)
    await db.write(() =>
      db.raw.exec("DELETE FROM outlines; DELETE FROM caches; INSERT INTO search (search) VALUES ('optimize')"),
    )
    // A page keeps stale bytes in its gaps when rows move, and the write-ahead log keeps old pages.
    await db.patiently(() => db.raw.exec('VACUUM'))
    if (db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy)
      throw new Error('another process is reading it')
    await writeChoices(store, () => choose(db, 'setting', 'erase', undefined))
  } catch (cause) {
    if (isCorruption(cause)) throw cause
    throw new TmemError(
      `It is forgotten, but its words may still be in the store's files, as ${causeOf(cause) ?? messageOf(cause)}`,
      'Once that is over, "tmem sync" erases them',
      { cause },
    )
  }
}

function removeOf({ db }: Store, type: RecordType, id: string): Entry[] {
  const where = `id = ?1 OR task = ?1${type.columns?.earlier_task ? ' OR earlier_task = ?1' : ''}`
  const records = db.records(`SELECT data FROM ${type.table} WHERE ${where}`, id)
  removeRecords(db, [type], where, id)
  return entriesOf(type, records)
}
