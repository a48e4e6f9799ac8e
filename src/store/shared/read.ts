import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../base/limits.ts'
import type { Repo } from '../../git/git.ts'
import { choose } from '../choices.ts'
import type { Db } from '../db.ts'
import type { Entry } from '../record-type.ts'
import { addRecord, removeRecords } from '../records.ts'
import { entryOf, markerOf, RECORD_NAME, SHARED_FOLDER, SHARED_FORMAT, TOMBSTONE } from './format.ts'

export interface SharedReading {
  /** One line for each record that was passed over. */
  problems: string[]
  changed: boolean
}

/**
 * Shows this connection the records that the worktree has now. A record never changes, so it is read once, unless
 * its size does or `thorough` asks for it.
 */
export async function readShared(db: Db, repo: Repo, thorough = false): Promise<SharedReading> {
  const sizes = new Map(
    db.all<{ name: string; size: number }>('SELECT name, size FROM shared').map(row => [row.name, row.size]),
  )
  const present: string[] = []
  const fresh: { name: string; size: number; record: Entry }[] = []
  const withdrawn: string[] = []
  const problems: string[] = []
  const { records, marked } = sharedFolder(repo)
  for (const name of records) {
    if (marked.has(name)) {
      if (sizes.has(name)) withdrawn.push(name)
      continue
    }
    const path = join(repo.root, SHARED_FOLDER, name)
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats || (stats.size === TOMBSTONE.length && !sizes.has(name) && !thorough)) continue
    if (stats.isFile() && sizes.get(name) === stats.size && !thorough) {
      present.push(name)
      continue
    }
    const record = !stats.isFile() ? 'it is no plain file' : recordAt(db, path, name, stats.size)
    if (typeof record === 'string')
      problems.push(`${SHARED_FOLDER}/${name} is passed over and left as it is: ${record}.`)
    else if (record) fresh.push({ name, size: stats.size, record })
    else if (sizes.has(name)) withdrawn.push(name)
  }
  if (fresh.length + withdrawn.length > 0) {
    await db.write(() => {
      for (const name of withdrawn) uncacheRecord(db, name)
      for (const { name, size, record } of fresh) cacheRecord(db, name, size, record)
    })
  }
  db.run("DELETE FROM present WHERE origin != ''")
  db.run(
    'INSERT INTO present SELECT value FROM json_each(?)',
    JSON.stringify([...present, ...fresh.map(({ name }) => name)]),
  )
  return { problems, changed: fresh.length + withdrawn.length > 0 }
}

/** The records' names, and those that a marker withdraws. None where the folder is a link, which could lead anywhere. */
export function sharedFolder({ root }: Repo): { records: string[]; marked: Set<string> } {
  const isFolder = (path: string): boolean => !!lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()
  const names = isFolder('.tmem') && isFolder(SHARED_FOLDER) ? readdirSync(join(root, SHARED_FOLDER)) : []
  const records = names.filter(name => RECORD_NAME.test(name)).sort()
  const others = new Set(names.length > records.length ? names : [])
  return { records, marked: new Set(others.size > 0 ? records.filter(name => others.has(markerOf(name))) : []) }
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

function cacheRecord(db: Db, name: string, size: number, entry: Entry): void {
  const { id, taskId } = entry.type.identify(entry.record)
  db.run('INSERT OR REPLACE INTO shared VALUES (?, ?, ?, ?)', name, size, id, taskId)
  addRecord(db, entry, name)
}

/** For a record that someone withdrew. If this clone shared it, it keeps its own copy but never shares it again. */
function uncacheRecord(db: Db, name: string): void {
  const [task = ''] = db.column('DELETE FROM shared WHERE name = ? RETURNING task', name)
  removeRecords(db, db.types, 'task = ? AND origin = ?', task, name)
  for (const item of db.column("SELECT id FROM choices WHERE kind = 'published' AND value = ?", name))
    choose(db, 'published', item, '')
}
