import type { Db } from '../db.ts'
import { FORMAT_1 } from './format-1.ts'
import { FORMAT_2 } from './format-2.ts'
import { FORMAT_3 } from './format-3.ts'

/** Each leads from the format before it. One that was released is never edited. */
export const MIGRATIONS = [FORMAT_1, FORMAT_2, FORMAT_3]

export const FORMAT = MIGRATIONS.length

/** 0 for a new database. */
export function formatOf(db: Db): number {
  return db.column<number>('PRAGMA user_version')[0] ?? 0
}

/** Call within a transaction. */
export function migrate(db: Db, migrations = MIGRATIONS): void {
  for (const migration of migrations.slice(formatOf(db))) db.raw.exec(migration)
  db.raw.exec(`PRAGMA user_version = ${migrations.length}`)
}
