import { randomBytes } from 'node:crypto'
import { join } from 'node:path'
import { LIMITS } from '../../base/limits.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { choiceOf, choose, writeChoices } from '../choices.ts'
import type { Db } from '../db.ts'
import { asJson, writeIfChanged } from '../files.ts'
import type { Store } from '../open.ts'
import { viewsFolder } from '../../engine/views.ts'
import { nameOf, SHARED_FORMAT, type SharedItem, type SharedRecord, TOMBSTONE, taskOf } from './format.ts'
import { readShared, recordNames } from './read.ts'
import { scrubbed } from './scrub.ts'
import { validated } from './validate.ts'

export interface Draft {
  name: string
  record: SharedRecord
  /** The same for every version of one item. */
  key: string
  /** The record of an earlier version, from before its task went on. */
  replaces: string | undefined
}

/** More proofs than this of one fact or repair would add files and no knowledge. */
const ENOUGH_PROOFS = 3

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
  const proofs = new Map<string, number>()
  return ownItems(db, taskIds).flatMap((item): Draft[] => {
    const key = `${item.kind} ${item.data.id} ${taskOf(item)}`
    const published = choiceOf(db, 'published', key)
    if (published === '') return []
    const record = { format: SHARED_FORMAT, clone, ...scrubbed(item, names) }
    const name = nameOf(record)
    const replaces = published && onDisk.has(published) ? published : undefined
    const count = proofs.get(item.data.id) ?? sharedProofs(db, item)
    const isFit =
      typeof validated(record, name) !== 'string' && Buffer.byteLength(asJson(record)) <= LIMITS.sharedRecordBytes
    if (onDisk.has(name) || !isFit || !isStillRunnable(item, record) || (!replaces && count >= ENOUGH_PROOFS)) return []
    proofs.set(item.data.id, count + 1)
    return [{ name, record, key, replaces }]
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

/** Newest first. A playbook that has died is not worth a file. */
function ownItems(db: Db, taskIds: string[] | undefined): SharedItem[] {
  const own = <Data>(table: string, more = ''): Data[] =>
    db.records(
      `SELECT data FROM ${table} WHERE origin = '' AND (?1 IS NULL OR task IN (SELECT value FROM json_each(?1))) ${more} ORDER BY time DESC, task`,
      taskIds ? JSON.stringify(taskIds) : null,
    )
  const tagged = <Kind extends SharedItem['kind']>(kind: Kind, all: unknown[]): SharedItem[] =>
    all.map(data => ({ kind, data }) as SharedItem)
  return [
    ...tagged('playbook', own('playbooks', "AND task NOT IN (SELECT task FROM probes WHERE status = 'dead')")),
    ...tagged('repair', own('repairs')),
    ...tagged('fact', own('facts')),
    ...tagged('pin', db.records("SELECT data FROM pins WHERE origin = ''")),
  ]
}

/** A fact that has turned from working to broken, or back, is news however many proofs it has. */
function sharedProofs(db: Db, { kind, data }: SharedItem): number {
  if (kind === 'repair') return db.column("SELECT 1 FROM known_repairs WHERE id = ? AND origin != ''", data.id).length
  if (kind !== 'fact') return 0
  const shared = db.all<{ works: number; time: number }>(
    "SELECT works, time FROM known_facts WHERE id = ? AND origin != '' ORDER BY time",
    data.id,
  )
  const last = shared.at(-1)
  return last && last.time < data.time && !!last.works !== data.works ? ENOUGH_PROOFS - 1 : shared.length
}

/** A command that needed a path of this machine, other than its program's, is of no use elsewhere. */
function isStillRunnable(before: SharedItem, after: SharedItem): boolean {
  const argumentsOf = ({ kind, data }: SharedItem): string => {
    if (kind === 'playbook') return ''
    const fix = kind === 'repair' ? data.fix : data
    const command =
      'command' in fix ? fix.command : 'to' in fix ? [...fix.to.launcher, ...fix.to.options].join(' ') : ''
    return command.replace(/^\/\S*\//, '')
  }
  return argumentsOf(before) === argumentsOf(after)
}
