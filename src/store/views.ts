import { lstatSync, mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../base/text.ts'
import { type Changes, changesAfter, EVERYTHING, latestChange } from './changes.ts'
import type { Db } from './db.ts'
import { readIfThere, writeIfChanged } from './files.ts'
import type { Store } from './open.ts'

/** The views are files for people and scripts, in the private folder. Hints never read them. */

export const REPORT = 'report.html'
/** The `format` field of the JSON views. It rises only when their documented fields change. */
export const VIEW_FORMAT = 1

const EMPTIED_REPORT = `<!doctype html>
<meta charset="utf-8">
<title>tmem report</title>
<p>This report held something that was then forgotten. Run <code>tmem report</code> for a new one.</p>
`

export function viewsFolder({ folder, refusal }: Store): string {
  if (refusal) throw refusal
  const views = join(folder, 'views')
  mkdirSync(views, { recursive: true })
  return views
}

/**
 * Calls `write` with what changed since the views were last written, and not at all where nothing did. No lock is
 * held: a writer that finds that the store has moved on meanwhile writes again, so an older view never stays.
 * `isThorough` also mends views that someone edited or removed.
 */
export function updateViews(
  store: Store,
  isThorough: boolean,
  write: (folder: string, changes: Changes) => void,
): void {
  const { db } = store
  const folder = viewsFolder(store)
  const path = join(store.folder, 'views.stamp')
  const [number, identity, wasPresent, files] = readIfThere(path).split(' ')
  const isSound =
    identity === identityOf(db) && (isThorough ? files === filesIn(folder) : readdirSync(folder).length > 0)
  const present = digest(db.column('SELECT group_concat(origin) FROM present')[0] ?? '')
  const sharable = present === wasPresent ? [] : db.types.filter(type => type.share).map(type => type.table)
  let written = isSound ? Number(number) : undefined
  if (written === latestChange(db) && present === wasPresent) return
  do {
    const latest = latestChange(db)
    write(folder, written === undefined ? EVERYTHING : changesAfter(db, written, sharable))
    written = latest
    writeIfChanged(path, [written, identityOf(db), present, filesIn(folder)].join(' '))
  } while (written !== latestChange(db))
}

/** The file stays, so that no link to it dangles. */
export function emptyReport(store: Store): void {
  const path = join(viewsFolder(store), REPORT)
  if (lstatSync(path, { throwIfNoEntry: false })) writeIfChanged(path, EMPTIED_REPORT)
}

export function isReport(text: string): boolean {
  return /^<!doctype html>/i.test(text) && text.slice(0, 2000).includes('<title>tmem report')
}

/** A rebuilt database numbers its changes anew. */
function identityOf(db: Db): string {
  return `${VIEW_FORMAT}-${db.column("SELECT task FROM changes WHERE name = 'database'")[0]}`
}

function filesIn(folder: string): string {
  const names = readdirSync(folder).filter(name => name !== REPORT && !name.startsWith('.'))
  return digest(...names.map(name => `${name} ${lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs}`))
}
