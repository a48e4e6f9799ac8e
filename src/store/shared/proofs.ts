import type { Db } from '../db.ts'
import type { Entry } from '../record-type.ts'

/** Tells whether a memory gains from one more proof. It counts those that were ever shared, on any branch. */
export class Proofs {
  readonly #db: Db
  readonly #shared = new Map<string, unknown[]>()

  constructor(db: Db) {
    this.#db = db
  }

  gainFrom(entry: Entry): boolean {
    return entry.type.isNews?.(entry.record, this.#of(entry)) ?? true
  }

  /** Counts it too, where it is news. */
  add(entry: Entry): boolean {
    const isNews = this.gainFrom(entry)
    if (isNews && entry.type.isNews) this.#of(entry).push(entry.record)
    return isNews
  }

  #of({ type, record }: Entry): unknown[] {
    const { id } = type.identify(record)
    const sql = `SELECT data FROM ${type.table} WHERE id = ? AND origin != '' ORDER BY +time`
    const shared = this.#shared.get(id) ?? this.#db.records(sql, id)
    this.#shared.set(id, shared)
    return shared
  }
}
