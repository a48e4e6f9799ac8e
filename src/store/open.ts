import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { messageOf, TmemError } from '../base/errors.ts'
import { backUp, restoreChoices } from './choices.ts'
import { Db, isCorruption, SQLITE } from './db.ts'
import { createViews, isLaidOut, layOut } from './layout.ts'
import { FORMAT, formatOf, migrate } from './migrations/index.ts'
import type { RecordType } from './record-type.ts'

export interface Store {
  db: Db
  /** The private folder that holds it. */
  folder: string
  /** Tells this database file from one that has since taken its place. */
  inode: number
  /** Set where this is only a stand-in, which can keep nothing. */
  refusal?: Error | undefined
}

export function databasePath(folder: string): string {
  return join(folder, 'tmem.db')
}

/** Opens the store, making it where there is none. A file that is no database is set aside first. */
export async function openStore(
  folder: string,
  types: RecordType[],
  patienceMs: number,
  note: (text: string) => void,
  refusal?: Error,
): Promise<Store> {
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  const connect = (): Store => {
    const db = new Db(databasePath(folder), types, patienceMs)
    return { db, folder, inode: statSync(databasePath(folder)).ino, refusal }
  }
  const store = connect()
  try {
    return await prepare(store, note)
  } catch (error) {
    if (!isCorruption(error)) throw error
    note(setAside(store))
    return prepare(connect(), note)
  }
}

/** A store that lasts as long as the process. */
export function scratchDb(types: RecordType[]): Db {
  const db = new Db(':memory:', types)
  migrate(db)
  layOut(db)
  createViews(db)
  return db
}

/** Reads every page, and throws as SQLite itself does when it meets a damaged one. */
export function checkIntegrity(db: Db): void {
  const [verdict] = db.column('PRAGMA integrity_check(1)')
  if (verdict !== 'ok') throw Object.assign(new Error(verdict), { errcode: SQLITE.corrupt })
}

/** Throws as a write would, and changes nothing. */
export async function checkWritable({ db, refusal }: Store): Promise<void> {
  if (refusal) throw refusal
  await db.write(() => db.run('UPDATE layouts SET version = version'))
}

/** Moves a corrupt database out of the way, whole, and says so. It never throws. */
export function setAside({ db, folder, inode, refusal }: Store): string {
  const path = databasePath(folder)
  const aside = `${path}.corrupt-${Date.now()}`
  try {
    // Windows renames no file that is open.
    db.close()
    if (refusal) throw refusal
    if (statSync(path, { throwIfNoEntry: false })?.ino === inode) {
      for (const suffix of ['-wal', '-shm', ''])
        if (existsSync(path + suffix)) renameSync(path + suffix, aside + suffix)
    }
    return `The database was corrupt. It is kept as ${aside}, and is being rebuilt from the logs and shared records.`
  } catch (error) {
    return `The database is corrupt, and could not be set aside: ${messageOf(error)}`
  }
}

async function prepare(store: Store, note: (text: string) => void): Promise<Store> {
  const { db, folder } = store
  try {
    const found = await db.patiently(() => formatOf(db))
    if (found > FORMAT) {
      throw new TmemError(
        `${databasePath(folder)} has format ${found}, and this tmem reads up to ${FORMAT}`,
        'It is left as it is; upgrade tmem',
      )
    }
    // Deleted text is overwritten, so that what was forgotten is not left in the file.
    await db.patiently(() =>
      db.raw.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON'),
    )
    if (found < FORMAT || !isLaidOut(db)) {
      await db.write(() => {
        // Another process may have got here first.
        const isNew = formatOf(db) === 0
        migrate(db)
        layOut(db)
        if (isNew) restoreChoices(store, note)
      })
      // Only now, or a process that is killed on the way would leave the sign of a lost database.
      await db.write(() => backUp(store))
    }
    createViews(db)
    return store
  } catch (error) {
    if (!isCorruption(error)) db.close()
    throw error
  }
}
