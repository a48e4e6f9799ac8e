import { randomBytes } from 'node:crypto'
import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Repo } from '../../git/git.ts'
import { choiceOf, choose, writeChoices } from '../choices.ts'
import type { Db } from '../db.ts'
import { asJson } from '../files.ts'
import type { Store } from '../open.ts'
import { type Entry, versionOf } from '../record-type.ts'
import { entryOf, nameOf, type SharedRecord, sharedRecordOf } from './format.ts'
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

/** A turn's end searches this much of a large repository. The next `sync` searches the rest. */
const MOST_CHARS_AT_A_TURN = 16 * 1024 * 1024

/** With `taskIds`, only the records of these tasks. */
export async function filesToShare(store: Store, repo: Repo, taskIds?: string[]): Promise<SharedFile[]> {
  const { db } = store
  const unshared = unsharedRecords(db, repo, taskIds)
  if (unshared.length === 0) return []
  const clone = choiceOf(db, 'setting', 'clone') ?? (await nameClone(store))
  const shown = await Shown.of(repo)
  const fixedWords = new Map(db.types.map(type => [type, new Set(fixedWordsOf(type.schema))]))
  const reviewed = (one: Unshared): SharedFile[] => {
    const { type } = one.own
    const review = new Review(db, shown)
    const record = type.share?.(one.own.record, review)
    if (!record && review.reasons.size === 0) return []
    const entry = record ? { type, record } : one.own
    const content = sharedRecordOf(entry, clone)
    if (record) review.finish(record, fixedWords.get(type) ?? new Set())
    return [{ ...one, name: nameOf(content), content, entry, reasons: [...review.reasons], isWritable: !!record }]
  }
  let files = unshared.flatMap(reviewed)
  while (await shown.settle(taskIds ? MOST_CHARS_AT_A_TURN : Number.POSITIVE_INFINITY))
    files = unshared.flatMap(reviewed)
  const checked = (file: SharedFile): SharedFile =>
    typeof entryOf(db.types, file.content, file.name) === 'object' &&
    Buffer.byteLength(asJson(file.content)) <= LIMITS.sharedRecordBytes
      ? file
      : {
          ...file,
          isWritable: false,
          reasons: [...file.reasons, 'it is too large, or names a place outside the repository'],
        }
  // A withheld proof must not take the place of one that may be shared.
  return files
    .map(checked)
    .sort((a, b) => Math.sign(a.reasons.length) - Math.sign(b.reasons.length))
    .filter(newsFilter(db))
}

/** Newest first. A record is published once: one that this branch lacks, or that was removed, is not written again. */
function unsharedRecords(db: Db, repo: Repo, taskIds: string[] | undefined): Unshared[] {
  const onDisk = new Set(sharedFolder(repo).records)
  const found = new Map<string, Unshared | undefined>()
  const isNews = (own: Entry): boolean => newsFilter(db)({ own, replaces: undefined })
  for (const type of db.types.filter(type => type.share)) {
    const rows = db.all<{ id: string; task: string; data: string }>(
      `SELECT id, task, data FROM ${type.table} WHERE origin = ''
       AND (?1 IS NULL OR task = '' OR task IN (SELECT value FROM json_each(?1))) ORDER BY time DESC, task, part`,
      taskIds ? JSON.stringify(taskIds) : null,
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
      found.set(key, own && (hasChanged || isNews(own)) ? { own, key, state, replaces } : undefined)
    }
  }
  return [...found.values()].filter(one => !!one)
}

/** Counts the proofs that were ever shared, on any branch, and those that it lets through. */
function newsFilter(db: Db): (one: Pick<Unshared, 'own' | 'replaces'>) => boolean {
  const proofs = new Map<string, unknown[]>()
  return ({ own: { type, record }, replaces }) => {
    if (!type.isNews || replaces) return true
    const { id } = type.identify(record)
    const sql = `SELECT data FROM ${type.table} WHERE id = ? AND origin != '' ORDER BY time`
    const shared = proofs.get(id) ?? db.records(sql, id)
    const isNews = type.isNews(record, shared)
    proofs.set(id, isNews ? [...shared, record] : shared)
    return isNews
  }
}

function nameClone(store: Store): Promise<string> {
  return writeChoices(store, () => {
    const clone = choiceOf(store.db, 'setting', 'clone') ?? randomBytes(8).toString('hex')
    choose(store.db, 'setting', 'clone', clone)
    return clone
  })
}
