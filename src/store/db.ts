import type { DatabaseSync, SQLInputValue, StatementResultingChanges, StatementSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import type { Outline } from '../symbols/index.ts'
import type { RecordType } from './record-type.ts'
import type { Listing } from './shared/read.ts'

export const SQLITE = { busy: 5, corrupt: 11, full: 13, notADatabase: 26 }
/** SQLite waits with the whole process standing still, so it waits briefly and `patiently` does the rest. */
const BLOCKING_WAIT_MS = 200
const GIVE_WAY_MS = 10

/** One connection, with its statements prepared once. */
export class Db {
  readonly raw: DatabaseSync
  /** The sorts of record that it holds. */
  readonly types: RecordType[]
  /** Where nobody will search, no text is indexed. */
  isSearched = true
  /** The outlines that were parsed and are not stored yet, by content. */
  readonly unsavedOutlines = new Map<string, Outline>()
  /** Likewise, those parsed ahead of need. None is stored until it is asked for, since its file may be private or change again. */
  readonly outlinesAhead = new Map<string, Outline | undefined>()
  /** The search terms of the words that it has indexed. */
  readonly knownWords = new Map<string, string[]>()
  /** What it last read of the shared folder, and the reading under way. */
  readonly shared: { listing?: Listing; reading?: Promise<unknown> } = {}
  readonly #patienceMs: number
  readonly #atCommit = new Map<string, () => void>()
  readonly #statements = new Map<string, StatementSync>()

  constructor(path: string, types: RecordType[] = [], patienceMs = 0) {
    this.types = types
    this.raw = new (sqlite().DatabaseSync)(path)
    this.#patienceMs = patienceMs
    this.#waitWhenBusy()
  }

  all<Row>(sql: string, ...values: SQLInputValue[]): Row[] {
    return this.#execute('all', sql, values) as Row[]
  }

  get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#execute('get', sql, values) as Row | undefined
  }

  /** The first column of each row. */
  column<Value = string>(sql: string, ...values: SQLInputValue[]): Value[] {
    return this.all<Record<string, Value>>(sql, ...values).map(row => Object.values(row)[0] as Value)
  }

  /** The first column of each row, parsed as JSON. */
  records<Value>(sql: string, ...values: SQLInputValue[]): Value[] {
    return this.column(sql, ...values).map(text => JSON.parse(text))
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: SQLInputValue[]): number {
    return Number((this.#execute('run', sql, values) as StatementResultingChanges).changes)
  }

  /** Runs `work` as one transaction, waiting for other writers. */
  write<Result>(work: () => Result): Promise<Result> {
    return this.patiently(() => this.#transaction(work))
  }

  /** Within `write`, puts work off until just before the commit. Later work of the same name takes its place. */
  atCommit(name: string, work: () => void): void {
    if (this.raw.isTransaction) this.#atCommit.set(name, work)
    else work()
  }

  /** As `write`, for work that can be left undone: it neither waits for another writer nor fails for want of a store. */
  tryWrite(work: () => void): void {
    this.raw.exec('PRAGMA busy_timeout = 0')
    try {
      this.#transaction(work)
    } catch (error) {
      if (sqliteCode(error) === undefined || isCorruption(error)) throw error
    } finally {
      this.#waitWhenBusy()
    }
  }

  /** For thousands of transactions in a row: a checkpoint waits for the disk, so the log may grow to 64 MB between two. */
  expectManyWrites(): void {
    this.raw.exec('PRAGMA wal_autocheckpoint = 16000; PRAGMA cache_size = -16000')
  }

  /** For a long run of writes. A writer that waits for the lock only looks now and then. */
  async giveWay(): Promise<void> {
    await sleep(GIVE_WAY_MS)
  }

  async patiently<Result>(attempt: () => Result | Promise<Result>): Promise<Result> {
    const deadline = performance.now() + this.#patienceMs
    for (;;) {
      try {
        return await attempt()
      } catch (error) {
        if (sqliteCode(error) !== SQLITE.busy || performance.now() > deadline) throw error
        await sleep(20)
      }
    }
  }

  close(): void {
    if (this.raw.isOpen) this.raw.close()
  }

  #transaction<Result>(work: () => Result): Result {
    this.raw.exec('BEGIN IMMEDIATE')
    try {
      const result = work()
      for (const last of this.#atCommit.values()) last()
      this.raw.exec('COMMIT')
      return result
    } catch (error) {
      if (this.raw.isTransaction) this.raw.exec('ROLLBACK')
      throw error
    } finally {
      this.#atCommit.clear()
    }
  }

  #waitWhenBusy(): void {
    this.raw.exec(`PRAGMA busy_timeout = ${Math.max(BLOCKING_WAIT_MS, this.#patienceMs / 10)}`)
  }

  #execute(how: 'all' | 'get' | 'run', sql: string, values: SQLInputValue[]): unknown {
    const statement = this.#statements.get(sql) ?? this.raw.prepare(sql)
    this.#statements.set(sql, statement)
    if (!sql.includes('?1')) return statement[how](...values)
    // Node 22.19 and 24.0 to 24.6 bind a numbered parameter only by its name.
    return statement[how](Object.fromEntries(values.map((value, i) => [`?${i + 1}`, value])))
  }
}

export function isCorruption(error: unknown): boolean {
  return sqliteCode(error) === SQLITE.corrupt || sqliteCode(error) === SQLITE.notADatabase
}

export function sqliteCode(error: unknown): number | undefined {
  const code = (error as { errcode?: unknown } | undefined)?.errcode
  return typeof code === 'number' ? code & 0xff : undefined
}

/** Node 22 warns that SQLite is experimental, which a user can do nothing about. */
function sqlite(): typeof import('node:sqlite') {
  const { emitWarning } = process
  process.emitWarning = () => {}
  try {
    return process.getBuiltinModule('node:sqlite')
  } finally {
    process.emitWarning = emitWarning
  }
}
