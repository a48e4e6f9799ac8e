import { lstatSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { LIMITS } from '../../base/limits.ts'
import type { Repo } from '../../git/git.ts'
import type { Db } from '../db.ts'
import { RECORD_NAME, SHARED_FOLDER, SHARED_FORMAT, type SharedRecord, TOMBSTONE } from './format.ts'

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
  const fresh: { name: string; size: number; record: SharedRecord }[] = []
  const withdrawn: string[] = []
  const problems: string[] = []
  for (const name of recordNames(repo)) {
    const path = join(repo.root, SHARED_FOLDER, name)
    const stats = lstatSync(path, { throwIfNoEntry: false })
    if (!stats || (stats.size === TOMBSTONE.length && !sizes.has(name) && !thorough)) continue
    if (stats.isFile() && sizes.get(name) === stats.size && !thorough) {
      present.push(name)
      continue
    }
    const record = !stats.isFile() ? 'it is no plain file' : await recordAt(path, name, stats.size)
    if (typeof record === 'string')
      problems.push(`${SHARED_FOLDER}/${name} is passed over and left as it is: ${record}.`)
    else if (record) fresh.push({ name, size: stats.size, record })
    else if (sizes.has(name)) withdrawn.push(name)
  }
  if (fresh.length + withdrawn.length > 0) {
    const { cacheRecord, uncacheRecord } = await import('./cache.ts')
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

/** None where the folder is a link, which could lead anywhere. */
export function recordNames({ root }: Repo): string[] {
  const isFolder = (path: string): boolean => !!lstatSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()
  if (!isFolder('.tmem') || !isFolder(SHARED_FOLDER)) return []
  return readdirSync(join(root, SHARED_FOLDER))
    .filter(name => RECORD_NAME.test(name))
    .sort()
}

/** The record, nothing for a tombstone, or what is wrong with the file. */
async function recordAt(path: string, name: string, size: number): Promise<SharedRecord | string | undefined> {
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
  const { validated } = await import('./validate.ts')
  const record = validated(value, name)
  return typeof record === 'string' ? `it is damaged (${record})` : record
}
