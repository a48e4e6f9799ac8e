import { lstatSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../base/text.ts'
import { fieldsOf, headOf, type Repo, tryGit } from '../git/git.ts'
import { KINDS } from '../memories/index.ts'
import { tasksThatChanged } from '../store/anchors.ts'
import { changesAfter, EVERYTHING, latestChange } from '../store/changes.ts'
import type { Db } from '../store/db.ts'
import { readIfThere, writeIfChanged } from '../store/files.ts'
import { removeOldCopies } from '../store/old-copies.ts'
import { presentDigest } from '../store/shared/read.ts'
import { Reviewer } from '../store/shared/reviewer.ts'
import { allHints } from '../store/telemetry.ts'
import { VIEW_FORMAT, viewsFolder } from '../store/views.ts'
import type { Memory } from './memory.ts'

/**
 * Writes the views that are behind, and adds nothing to the working tree. No lock is held: a writer that
 * finds that the store has moved on meanwhile writes again, so an older view never stays.
 * `isThorough` also mends views that someone edited or removed, and adds what new commits have come to show.
 */
export async function writeViews({ store, db, repo }: Memory, isThorough: boolean): Promise<void> {
  await removeOldCopies(store, repo)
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
  const reviewer = new Reviewer(db, repo, isThorough ? 'whole' : 'atTurn')
  do {
    const latest = latestChange(db)
    const changes = written === undefined ? EVERYTHING : changesAfter(db, written, sharable, committed ?? [])
    const hints = changes.has('hints') && allHints(db).map(hint => `${JSON.stringify(hint)}\n`)
    if (hints) writeIfChanged(join(folder, 'telemetry.jsonl'), hints.join(''))
    for (const kind of KINDS) await kind.writeViews?.(db, folder, changes, reviewer)
    written = latest
    writeIfChanged(path, [written, identityOf(db), present, filesIn(folder), head].join(' '))
  } while (written !== latestChange(db))
}

/** The tasks whose files differ between two commits. Nothing where Git cannot tell. */
async function tasksCommitted(db: Db, repo: Repo, from: string, to: string): Promise<string[] | undefined> {
  const paths = await tryGit(repo, ['diff-tree', '-r', '-z', '--name-only', '--end-of-options', from, to, '--'])
  return paths === undefined ? undefined : tasksThatChanged(db, fieldsOf(paths))
}

/** A rebuilt database numbers its changes anew. */
function identityOf(db: Db): string {
  return `shown-${VIEW_FORMAT}-${db.column("SELECT task FROM changes WHERE name = 'database'")[0]}`
}

function filesIn(folder: string): string {
  const names = readdirSync(folder).filter(name => !name.startsWith('.'))
  return digest(...names.map(name => `${name} ${lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs}`))
}
