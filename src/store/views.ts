import { lstatSync, mkdirSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../base/text.ts'
import { fieldsOf, headOf, type Repo, tryGit } from '../git/git.ts'
import { tasksThatChanged } from './anchors.ts'
import { type Changes, changesAfter, EVERYTHING, latestChange } from './changes.ts'
import type { Db } from './db.ts'
import { readIfThere, writeIfChanged } from './files.ts'
import type { Store } from './open.ts'
import { presentDigest } from './shared/read.ts'

/** The views are files for people and scripts. Links in the tree lead to them, so they hold only what `share` could publish. */

export const REPORT = 'report.html'
export const TO_A_VIEW = /(?:^|[/\\])tmem[/\\]views[/\\][^/\\]+[/\\]?$/
/** The `format` field of the JSON views. It rises only when their documented fields change. */
export const VIEW_FORMAT = 1

/** It holds prompts, so it is no view. */
export function reportPath({ folder, refusal }: Store): string {
  if (refusal) throw refusal
  return join(folder, REPORT)
}

export function viewsFolder({ folder, refusal }: Store): string {
  if (refusal) throw refusal
  const views = join(folder, 'views')
  mkdirSync(views, { recursive: true })
  return views
}

/**
 * Calls `write` with what changed since the views were last written, and not at all where nothing did. No lock is
 * held: a writer that finds that the store has moved on meanwhile writes again, so an older view never stays.
 * `isThorough` also mends views that someone edited or removed, and adds what new commits have come to show.
 */
export async function updateViews(
  store: Store,
  repo: Repo,
  isThorough: boolean,
  write: (folder: string, changes: Changes) => Promise<void>,
): Promise<void> {
  const { db } = store
  const folder = viewsFolder(store)
  const path = join(store.folder, 'views.stamp')
  const [number, identity, wasPresent, files, wasHead = ''] = readIfThere(path).split(' ')
  const isSound =
    identity === identityOf(db) && (isThorough ? files === filesIn(folder) : readdirSync(folder).length > 0)
  const head = isThorough ? ((await headOf(repo)) ?? 'unborn') : isSound ? wasHead : ''
  const committed = head === wasHead ? [] : await tasksCommitted(db, repo, wasHead, head)
  const present = presentDigest(db)
  const isSameTree = present === wasPresent && head === wasHead
  const sharable = isSameTree ? [] : db.types.filter(type => type.share).map(type => type.table)
  let written = isSound && committed ? Number(number) : undefined
  if (written === latestChange(db) && isSameTree) return
  do {
    const latest = latestChange(db)
    await write(folder, written === undefined ? EVERYTHING : changesAfter(db, written, sharable, committed ?? []))
    written = latest
    writeIfChanged(path, [written, identityOf(db), present, filesIn(folder), head].join(' '))
  } while (written !== latestChange(db))
}

/** The tasks whose files differ between two commits. Nothing where Git cannot tell. */
async function tasksCommitted(db: Db, repo: Repo, from: string, to: string): Promise<string[] | undefined> {
  const paths = await tryGit(repo, ['diff-tree', '-r', '-z', '--name-only', '--end-of-options', from, to, '--'])
  return paths === undefined ? undefined : tasksThatChanged(db, fieldsOf(paths))
}

export function isReport(text: string): boolean {
  return /^<!doctype html>/i.test(text) && text.slice(0, 2000).includes('<title>tmem report')
}

/** A rebuilt database numbers its changes anew. */
function identityOf(db: Db): string {
  return `shown-${VIEW_FORMAT}-${db.column("SELECT task FROM changes WHERE name = 'database'")[0]}`
}

function filesIn(folder: string): string {
  const names = readdirSync(folder).filter(name => !name.startsWith('.'))
  return digest(...names.map(name => `${name} ${lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs}`))
}
