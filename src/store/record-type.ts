import type { SQLInputValue } from 'node:sqlite'
import type { GenericSchema } from 'valibot'
import type { Db } from './db.ts'
import type { SearchText } from './search/index.ts'
import type { Review } from './shared/review.ts'

/** Rows with one `id` are proofs of one memory. `part` tells apart several that one task gave. */
export interface Identity {
  id: string
  /** Empty for what a person wrote. */
  taskId: string
  time: number
  part?: string
}

/** A memory as `inspect`, the model's tools and the UI show it. */
export interface Description {
  title: string
  details: { label: string; text: string; as?: 'code' | 'diff' }[]
  sessionId?: string | undefined
  files?: string[]
}

/**
 * All that the store knows of one sort of record. Its table has the columns `id`, `task`, `part`, `origin`, `time`
 * and `data` (the record as JSON). `origin` is empty for what this clone learned, or else the shared file's name.
 * Queries go to the view `known_<table>`, which leaves out the shared records that this worktree lacks.
 */
export interface RecordType<Data = unknown> {
  /** In shared files and in messages. */
  name: string
  table: string
  /** How `status` counts it. `ids` is for a type whose rows are not all in force. */
  counted?: { field: string; label: string; ids?(db: Db): string[] }
  schema: GenericSchema<unknown, Data>
  /** Each leads from one version to the next, starting at 1. One that was released is never edited. */
  upgrades?: ((older: never) => unknown)[]
  identify(record: Data): Identity
  describe(record: Data, db: Db): Description
  /** Cuts a record to size once its secrets are gone. Nothing where it is then of no use. */
  fit?(record: Data): Data | undefined

  /**
   * More columns, and indexes over any columns. The table is laid out anew when their names change. A record that
   * quotes the task before its own names it in `earlier_task`, and is forgotten with either.
   */
  columns?: Record<string, { of(record: Data): SQLInputValue }['of']>
  indexes?: string[]
  /** Tables that follow from the records, by name, and what keeps them in step. */
  derived?: { tables: Record<string, string>; add(db: Db, record: Data): void; remove(db: Db, record: Data): void }
  searchText?(record: Data, origin: string): SearchText | undefined
  /** The files and the error messages that lead to the record's task. */
  anchors?(record: Data): { files?: string[]; errors?: string[] }

  /** Without it, learning a task again replaces its records. `person` is backed up, as no log can rebuild it. */
  source?: 'session' | 'person'
  /** Whether `gc` may remove it and leave the rest of its task. */
  isPrunable?: boolean
  /** What stays of it when its task is forgotten, such as that a failure was gone: ids, digests and times, and no word. */
  residue?(record: Data): Data | undefined
  /** For a task that an older release learned live, and whose log is now read. By default the fresh record holds. */
  relearn?(stored: Data, fresh: Data): Data
  /**
   * The record as the team may see it, or nothing if it is not for them. Without this, it never leaves the machine.
   * With nothing and a reason, it is listed as withheld. It is called again until the review has read all that
   * it asks about, so it must change nothing.
   */
  share?(record: Data, review: Review): Data | undefined
  /** Set where a person's words go out unchecked. Only a `share` that shows such a record, whole, may publish it. */
  isWordForWord?: boolean
  /** Whether a memory that already has these shared records gains from one more. */
  isNews?(record: Data, shared: Data[]): boolean
}

export interface Entry<Data = unknown> {
  type: RecordType<Data>
  record: Data
}

export function defineRecords<Data>(type: RecordType<Data>): RecordType<Data> {
  return type
}

export function entriesOf<Data>(type: RecordType<Data>, records: Data[]): Entry<Data>[] {
  return records.map(record => ({ type, record }))
}

export function recordsIn<Data>(entries: Entry[], type: RecordType<Data>): Data[] {
  return entries.flatMap(entry => (entry.type === type ? [entry.record as Data] : []))
}

export function versionOf({ upgrades = [] }: RecordType): number {
  return upgrades.length + 1
}

export function upgraded<Data>({ upgrades = [] }: RecordType<Data>, version: number, record: unknown): Data {
  return upgrades.slice(version - 1).reduce((older, upgrade) => upgrade(older as never), record) as Data
}
