import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Repo } from '../../git/git.ts'
import { lastingStampOf } from '../../git/stamps.ts'
import { cached, clearCaches, tryCache } from '../caches.ts'
import { allChosen, choose } from '../choices.ts'
import type { Db } from '../db.ts'
import type { Entry } from '../record-type.ts'
import { addRecord, removeRecords } from '../records.ts'
import { entryOf, markerOf, RECORD_NAME, SHARED_FOLDER, SHARED_FORMAT, TOMBSTONE } from './format.ts'

/** What the folder held when it was last read. Git and tmem replace a file whole, which changes the folder's stamp. */
export interface Listing {
  stamp: string
  problems: string[]
}

interface Fresh {
  name: string
  size: number
  record: Entry
}

/** A large pull is taken in by parts, so that the lock is never held for long. A turn waits for a part under way. */
const RECORDS_A_WRITE = { atFullSpeed: 200, besideTurns: 12 }

export type Pace = keyof typeof RECORDS_A_WRITE

/**
 * Shows this connection the records that the worktree has now. A record never changes, so it is read once, unless
 * its size does or `thorough` asks for it. Returns one line for each record that was passed over.
 */
export function readShared(db: Db, repo: Repo, thorough = false, pace: Pace = 'atFullSpeed'): Promise<string[]> {
  const start = (): Promise<string[]> => readNow(db, repo, thorough, RECORDS_A_WRITE[pace])
  const reading = (db.shared.reading ?? Promise.resolve()).then(start, start)
  db.shared.reading = reading
  return reading
}

/** Tells one set of shown records from another. */
export function presentDigest(db: Db): string {
  return digest(db.column('SELECT group_concat(origin) FROM present')[0] ?? '')
}

async function readNow(db: Db, repo: Repo, thorough: boolean, atOnce: number): Promise<string[]> {
  const stamp = lastingStampOf(join(repo.root, SHARED_FOLDER))
  const cacheName = `shared ${repo.root}`
  const shown = db.shared.listing
  if (!thorough && shown?.stamp === stamp) return shown.problems
  const last = thorough || !stamp ? undefined : cached<Listing & { present: string }>(db, cacheName)
  if (last?.stamp === stamp) {
    showOnly(db, last.present)
    db.shared.listing = last
    return last.problems
  }
  const { present, unread, withdrawn, sizes } = compare(db, repo, thorough)
  const problems: string[] = []
  showOnly(db, JSON.stringify(present))
  if (unread.length > atOnce) db.expectManyWrites()
  while (unread.length + withdrawn.length > 0) {
    const fresh: Fresh[] = []
    for (const { name, size, isFile } of unread.splice(0, atOnce)) {
      const record = isFile ? recordAt(db, join(repo.root, SHARED_FOLDER, name), name, size) : 'it is no plain file'
      if (typeof record === 'string')
        problems.push(`${SHARED_FOLDER}/${name} is passed over and left as it is: ${record}.`)
      else if (record) fresh.push({ name, size, record })
      else if (sizes.has(name)) withdrawn.push(name)
    }
    if (fresh.length + withdrawn.length === 0) continue
    await db.write(() => {
      for (const name of withdrawn) uncacheRecord(db, name)
      for (const one of fresh) cacheRecord(db, one)
    })
    withdrawn.length = 0
    present.push(...fresh.map(({ name }) => name))
    if (unread.length > 0) await db.giveWay()
    repo.signal?.throwIfAborted()
  }
  db.shared.listing = { stamp, problems }
  if (stamp) tryCache(db, { [cacheName]: { stamp, problems, present: JSON.stringify(present) } })
  return problems
}

/** Sorts the folder's records by what the store has of them. */
function compare(db: Db, repo: Repo, thorough: boolean) {
  const { records, marked } = sharedFolder(repo, new Set(allChosen(db, 'withdrawn')))
  const rows = records.length > 0 ? db.all<{ name: string; size: number }>('SELECT name, size FROM shared') : []
  const sizes = new Map(rows.map(row => [row.name, row.size]))
  const present: string[] = []
  const unread: { name: string; size: number; isFile: boolean }[] = []
  for (const name of records.filter(name => !marked.has(name))) {
    const stats = lstatSync(join(repo.root, SHARED_FOLDER, name), { throwIfNoEntry: false })
    if (!stats || (stats.size === TOMBSTONE.length && !sizes.has(name) && !thorough)) continue
    if (stats.isFile() && sizes.get(name) === stats.size && !thorough) present.push(name)
    else unread.push({ name, size: stats.size, isFile: stats.isFile() })
  }
  return { present, unread, withdrawn: [...marked].filter(name => sizes.has(name)), sizes }
}

/** `names` is a list in JSON. */
function showOnly(db: Db, names: string): void {
  db.run("DELETE FROM present WHERE origin != ''")
  db.run('INSERT INTO present SELECT value FROM json_each(?)', names)
}

/**
 * Its files, the records among them, and those that a marker or one of the files in `withdrawn` withdraws. None where
 * the folder is a link, which could lead anywhere.
 */
export function sharedFolder(
  { root }: Pick<Repo, 'root'>,
  withdrawn = new Set<string>(),
): { names: string[]; records: string[]; marked: Set<string> } {
  const isFolder = (path: string): boolean => !!lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()
  const names = isFolder('.tmem') && isFolder(SHARED_FOLDER) ? readdirSync(join(root, SHARED_FOLDER)) : []
  const records = names.filter(name => RECORD_NAME.test(name)).sort()
  const others = withdrawn.union(new Set(names.length > records.length ? names : []))
  const marked = others.size > 0 ? records.filter(name => withdrawn.has(name) || others.has(markerOf(name))) : []
  return { names, records, marked: new Set(marked) }
}

/** The record, nothing for a tombstone or an unknown kind, or what is wrong with the file. */
function recordAt(db: Db, path: string, name: string, size: number): Entry | string | undefined {
  if (size > LIMITS.sharedRecordBytes) return `it is larger than ${LIMITS.sharedRecordBytes / 1024} KB`
  const text = new TextDecoder().decode(readFileSync(path))
  let value: { format?: unknown; kind?: unknown } | null
  try {
    value = JSON.parse(text)
  } catch {
    return 'it is damaged (not JSON in UTF-8)'
  }
  if (typeof value?.format === 'number' && value.format > SHARED_FORMAT)
    return `it has format ${value.format}, which needs a newer tmem`
  if (value?.kind === 'tombstone') return undefined
  return entryOf(db.types, value, name)
}

export function countShared(db: Db): number {
  return db.column<number>("SELECT count(*) FROM present WHERE origin != ''")[0] ?? 0
}

function cacheRecord(db: Db, { name, size, record: entry }: Fresh): void {
  const { id, taskId } = entry.type.identify(entry.record)
  db.run('INSERT OR REPLACE INTO shared VALUES (?, ?, ?, ?)', name, size, id, taskId)
  addRecord(db, entry, name)
  db.run('INSERT OR IGNORE INTO present VALUES (?)', name)
}

/** For a record that someone withdrew. If this clone shared it, it keeps its own copy but never shares it again. */
function uncacheRecord(db: Db, name: string): void {
  const [task = ''] = db.column('DELETE FROM shared WHERE name = ? RETURNING task', name)
  clearCaches(db)
  removeRecords(db, db.types, 'task = ? AND origin = ?', task, name)
  for (const item of db.column("SELECT id FROM choices WHERE kind = 'published' AND value = ?", name))
    choose(db, 'published', item, '')
}
