import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { LIMITS } from '../../base/limits.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { choiceOf, choose, writeChoices } from '../choices.ts'
import type { Db } from '../db.ts'
import { asJson, writeIfChanged } from '../files.ts'
import type { Store } from '../open.ts'
import type { Entry } from '../record-type.ts'
import { viewsFolder } from '../views.ts'
import { entryOf, nameOf, type SharedRecord, sharedRecordOf, TOMBSTONE } from './format.ts'
import { readShared, recordNames } from './read.ts'
import { scrubbed } from './scrub.ts'

export interface Draft {
  name: string
  record: SharedRecord
  entry: Entry
  /** The same for every version of one item. */
  key: string
  /** The record of an earlier version, from before its task went on. */
  replaces: string | undefined
}

/** The records that `share` would write now; with `taskIds`, only those of these tasks. */
export async function draftsOf(store: Store, repo: Repo, taskIds?: string[]): Promise<Draft[]> {
  const { db } = store
  const clone = choiceOf(db, 'setting', 'clone') ?? (await nameClone(store))
  const identity = (await tryGit(repo, ['config', '--get-regexp', String.raw`^user\.(name|email)$`])) ?? ''
  const names = [
    ...identity.split('\n').map(line => line.replace(/^\S+ /, '')),
    process.env.USER ?? process.env.USERNAME ?? '',
  ]
  const onDisk = new Set(recordNames(repo))
  const proofs = new Map<string, unknown[]>()
  return ownEntries(db, taskIds).flatMap(({ type, record: own }): Draft[] => {
    const { id, taskId } = type.identify(own)
    const key = `${type.name} ${id} ${taskId}`
    const published = choiceOf(db, 'published', key)
    const shareable = published === '' ? undefined : type.share?.(own, db)
    if (!shareable) return []
    const entry = { type, record: scrubbed(shareable, names) }
    const record = sharedRecordOf(entry, clone)
    const name = nameOf(record)
    const replaces = published && onDisk.has(published) ? published : undefined
    const shared =
      proofs.get(id) ??
      db.records(`SELECT data FROM known_${type.table} WHERE id = ? AND origin != '' ORDER BY time`, id)
    const isFit =
      typeof entryOf(db.types, record, name) === 'object' &&
      Buffer.byteLength(asJson(record)) <= LIMITS.sharedRecordBytes
    if (onDisk.has(name) || !isFit || (!replaces && type.isNews?.(own, shared) === false)) return []
    proofs.set(id, [...shared, own])
    return [{ name, record, entry, key, replaces }]
  })
}

export async function publish(store: Store, repo: Repo, drafts: Draft[]): Promise<void> {
  if (drafts.length === 0) return
  const [staging, folder] = [viewsFolder(repo), viewsFolder(repo, 'shared')]
  await writeChoices(store, () => {
    for (const { name, record, key, replaces } of drafts) {
      writeIfChanged(join(folder, name), asJson(record), staging)
      if (replaces) writeIfChanged(join(folder, replaces), TOMBSTONE, staging)
      choose(store.db, 'published', key, name)
    }
  })
  await readShared(store.db, repo)
}

function nameClone(store: Store): Promise<string> {
  return writeChoices(store, () => {
    const clone = choiceOf(store.db, 'setting', 'clone') ?? randomBytes(8).toString('hex')
    choose(store.db, 'setting', 'clone', clone)
    return clone
  })
}

/** Newest first. */
function ownEntries(db: Db, taskIds: string[] | undefined): Entry[] {
  return db.types
    .filter(type => type.share)
    .flatMap(type =>
      db
        .records(
          `SELECT data FROM ${type.table} WHERE origin = ''
           AND (?1 IS NULL OR task = '' OR task IN (SELECT value FROM json_each(?1))) ORDER BY time DESC, task`,
          taskIds ? JSON.stringify(taskIds) : null,
        )
        .map(record => ({ type, record })),
    )
}
