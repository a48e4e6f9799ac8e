import { randomBytes } from 'node:crypto'
import { is } from 'valibot'
import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Repo } from '../../git/git.ts'
import { choiceOf, choose, FORGOTTEN, PUBLISHED, writeChoices } from '../choices.ts'
import type { Db } from '../db.ts'
import { asJson } from '../files.ts'
import type { Store } from '../open.ts'
import { type Entry, versionOf } from '../record-type.ts'
import { nameOf, type SharedRecord, sharedRecordOf } from './format.ts'
import { lostAmong } from './lost.ts'
import { sharedFolder } from './read.ts'
import { Reviewer } from './reviewer.ts'

/** One of this clone's records that the team does not have. */
interface Unshared {
  own: Entry
  /** The same for every state of one record. */
  key: string
  /** Tells those states apart. */
  state: string
  /** The file of an earlier state, from before its task went on, or one that was lost before it was committed. */
  replaces: string | undefined
  /** The proofs of its memory that were ever shared, on any branch. The records of one memory have one list. */
  proofs: unknown[]
}

/** A file that `share` could write. */
export interface SharedFile extends Unshared {
  name: string
  content: SharedRecord
  entry: Entry
  /** Why it is withheld. Empty where the repository shows all that it holds. */
  reasons: string[]
  /** False where not even a person may add it. */
  isWritable: boolean
}

/** With `taskIds`, only the records of these tasks. */
export async function filesToShare(store: Store, repo: Repo, taskIds?: string[]): Promise<SharedFile[]> {
  const { db } = store
  const unshared = await unsharedRecords(db, repo, taskIds)
  if (unshared.length === 0) return []
  const clone = choiceOf(db, 'setting', 'clone') ?? (await nameClone(store))
  const reviewed = await new Reviewer(db, repo, taskIds ? 'atTurn' : 'whole').each(unshared, (one, review) => {
    const { type } = one.own
    const record = review.judge(type, one.own.record)
    if (!record && review.reasons.size === 0) return []
    return [{ ...one, entry: record ? { type, record } : one.own, reasons: [...review.reasons], isWritable: !!record }]
  })
  const files = reviewed.flat().map(one => fileOf(one, clone))
  // A withheld proof must not take the place of one that may be shared.
  return files
    .sort((a, b) => Math.sign(a.reasons.length) - Math.sign(b.reasons.length))
    .filter(file => file.replaces || (isNews(file) && file.proofs.push(file.own.record)))
}

function isNews({ own, proofs }: Unshared): boolean {
  return own.type.isNews?.(own.record, proofs) ?? true
}

/** A file that a teammate's tmem would call damaged is never written. */
function fileOf(reviewed: Omit<SharedFile, 'name' | 'content'>, clone: string): SharedFile {
  const content = sharedRecordOf(reviewed.entry, clone)
  const file = { ...reviewed, content, name: nameOf(content) }
  const isSmall = Buffer.byteLength(asJson(content)) <= LIMITS.sharedRecordBytes
  if (isSmall && is(reviewed.entry.type.schema, content.data)) return file
  const reason = 'it is too large, or names a place outside the repository'
  return { ...file, isWritable: false, reasons: [...file.reasons, reason] }
}

/** Newest first. A record is committed once: one that only this branch lacks, or that was removed, is not written again. */
async function unsharedRecords(db: Db, repo: Repo, taskIds: string[] | undefined): Promise<Unshared[]> {
  const onDisk = new Set(sharedFolder(repo).records)
  const published = taskIds ? [] : db.column(PUBLISHED)
  const lost = await lostAmong(repo, new Set(published))
  const found: Unshared[] = []
  const seen = new Set<string>()
  for (const type of db.types.filter(type => type.share)) {
    const rows = db.all<{ id: string; task: string; data: string }>(
      `SELECT id, task, data FROM ${type.table} WHERE origin = '' AND +task NOT IN ${FORGOTTEN}
       AND +id NOT IN (SELECT id FROM choices WHERE kind = 'wrong')
       ${taskIds ? 'AND task IN (SELECT value FROM json_each(?))' : ''} ORDER BY +time DESC, task, part`,
      ...(taskIds ? [JSON.stringify(['', ...taskIds])] : []),
    )
    const sharedProofs = `SELECT data FROM ${type.table} WHERE id = ? AND origin != '' ORDER BY +time`
    const proofsById = new Map<string, unknown[]>()
    for (const { id, task, data } of rows) {
      const key = `${type.name} ${id} ${task}`
      if (seen.has(key)) continue
      seen.add(key)
      const [version, state] = [`${versionOf(type)} `, `${versionOf(type)} ${digest(data)}`]
      const replaces = choiceOf(db, 'published', key)
      const earlier = choiceOf(db, 'published-from', key)
      // An upgrade changes a record's form and not its news.
      const hasChanged = !!earlier?.startsWith(version) && earlier !== state
      const isDue = !!replaces && (lost.has(replaces) || (onDisk.has(replaces) && hasChanged))
      if (!isDue && replaces !== undefined) continue
      const proofs = proofsById.get(id) ?? (type.isNews ? db.records(sharedProofs, id) : [])
      proofsById.set(id, proofs)
      const one = { own: { type, record: JSON.parse(data) }, key, state, replaces, proofs }
      if (isDue || isNews(one)) found.push(one)
    }
  }
  return found
}

function nameClone(store: Store): Promise<string> {
  return writeChoices(store, () => {
    const clone = choiceOf(store.db, 'setting', 'clone') ?? randomBytes(8).toString('hex')
    choose(store.db, 'setting', 'clone', clone)
    return clone
  })
}
