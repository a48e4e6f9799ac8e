import { randomBytes } from 'node:crypto'
import { is } from 'valibot'
import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Repo } from '../../git/git.ts'
import { choiceOf, choose, writeChoices } from '../choices.ts'
import type { Db } from '../db.ts'
import { asJson } from '../files.ts'
import type { Store } from '../open.ts'
import { type Entry, versionOf } from '../record-type.ts'
import { nameOf, type SharedRecord, sharedRecordOf } from './format.ts'
import { Proofs } from './proofs.ts'
import { sharedFolder } from './read.ts'
import { fixedWordsOf, Review } from './review.ts'
import { Shown } from './shown.ts'

/** One of this clone's records that the team does not have. */
interface Unshared {
  own: Entry
  /** The same for every state of one record. */
  key: string
  /** Tells those states apart. */
  state: string
  /** The file of an earlier state, from before its task went on. */
  replaces: string | undefined
}

interface Reviewed extends Unshared {
  entry: Entry
  /** Why it is withheld. Empty where the repository shows all that it holds. */
  reasons: string[]
  /** False where not even a person may add it. */
  isWritable: boolean
}

/** A file that `share` could write. */
export interface SharedFile extends Reviewed {
  name: string
  content: SharedRecord
}

/** A turn's end searches this much of a large repository. The next `sync` searches the rest. */
const MOST_CHARS_AT_A_TURN = 16 * 1024 * 1024

/** With `taskIds`, only the records of these tasks. */
export async function filesToShare(store: Store, repo: Repo, taskIds?: string[]): Promise<SharedFile[]> {
  const { db } = store
  const proofs = new Proofs(db)
  const unshared = unsharedRecords(db, repo, proofs, taskIds)
  if (unshared.length === 0) return []
  const clone = choiceOf(db, 'setting', 'clone') ?? (await nameClone(store))
  const shown = await Shown.of(repo)
  const fixedWords = new Map(db.types.map(type => [type, new Set(fixedWordsOf(type.schema))]))
  const reviewOne = (one: Unshared): Reviewed[] => {
    const { type } = one.own
    const review = new Review(db, shown)
    const record = type.share?.(one.own.record, review)
    if (record) review.finish(record, fixedWords.get(type) ?? new Set())
    else if (review.reasons.size === 0) return []
    return [{ ...one, entry: record ? { type, record } : one.own, reasons: [...review.reasons], isWritable: !!record }]
  }
  const mostChars = taskIds ? MOST_CHARS_AT_A_TURN : Number.POSITIVE_INFINITY
  let reviewed = unshared.flatMap(reviewOne)
  while (await shown.settle(mostChars)) reviewed = unshared.flatMap(reviewOne)
  // A withheld proof must not take the place of one that may be shared.
  return reviewed
    .map(one => fileOf(one, clone))
    .sort((a, b) => Math.sign(a.reasons.length) - Math.sign(b.reasons.length))
    .filter(file => file.replaces || proofs.add(file.own))
}

/** A file that a teammate's tmem would call damaged is never written. */
function fileOf(reviewed: Reviewed, clone: string): SharedFile {
  const content = sharedRecordOf(reviewed.entry, clone)
  const file = { ...reviewed, content, name: nameOf(content) }
  const isSmall = Buffer.byteLength(asJson(content)) <= LIMITS.sharedRecordBytes
  if (isSmall && is(reviewed.entry.type.schema, content.data)) return file
  const reason = 'it is too large, or names a place outside the repository'
  return { ...file, isWritable: false, reasons: [...file.reasons, reason] }
}

/** Newest first. A record is published once: one that this branch lacks, or that was removed, is not written again. */
function unsharedRecords(db: Db, repo: Repo, proofs: Proofs, taskIds: string[] | undefined): Unshared[] {
  const onDisk = new Set(sharedFolder(repo).records)
  const found = new Map<string, Unshared | undefined>()
  for (const type of db.types.filter(type => type.share)) {
    const rows = db.all<{ id: string; task: string; data: string }>(
      `SELECT id, task, data FROM ${type.table} WHERE origin = ''
       ${taskIds ? 'AND task IN (SELECT value FROM json_each(?))' : ''} ORDER BY +time DESC, task, part`,
      ...(taskIds ? [JSON.stringify(['', ...taskIds])] : []),
    )
    for (const { id, task, data } of rows) {
      const key = `${type.name} ${id} ${task}`
      if (found.has(key)) continue
      const [version, state] = [`${versionOf(type)} `, `${versionOf(type)} ${digest(data)}`]
      const replaces = choiceOf(db, 'published', key)
      const earlier = choiceOf(db, 'published-from', key)
      // An upgrade changes a record's form and not its news.
      const hasChanged = !!replaces && onDisk.has(replaces) && !!earlier?.startsWith(version) && earlier !== state
      const own = hasChanged || replaces === undefined ? { type, record: JSON.parse(data) } : undefined
      found.set(key, own && (hasChanged || proofs.gainFrom(own)) ? { own, key, state, replaces } : undefined)
    }
  }
  return [...found.values()].filter(one => !!one)
}

function nameClone(store: Store): Promise<string> {
  return writeChoices(store, () => {
    const clone = choiceOf(store.db, 'setting', 'clone') ?? randomBytes(8).toString('hex')
    choose(store.db, 'setting', 'clone', clone)
    return clone
  })
}
