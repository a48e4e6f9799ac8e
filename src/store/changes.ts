import type { Db } from './db.ts'

/** Triggers number each change to a table, by task, so that the views are rewritten only where they are behind. */

export interface Changes {
  has(...tables: string[]): boolean
  /** The tasks whose rows in these tables changed. Nothing where all may have. */
  tasksIn(...tables: string[]): string[] | undefined
}

export const EVERYTHING: Changes = { has: () => true, tasksIn: () => undefined }

export function changeTriggers(table: string): string[] {
  return Object.entries({ INSERT: 'new', DELETE: 'old' }).map(
    ([event, row]) => `CREATE TRIGGER ${table}_${row} AFTER ${event} ON ${table} BEGIN
      INSERT OR REPLACE INTO changes (name, task) VALUES ('${table}', ${row}.task); END`,
  )
}

export function latestChange(db: Db): number {
  return db.column<number | null>('SELECT max(number) FROM changes')[0] ?? 0
}

/**
 * `alsoChanged` are tables whose rows changed for this connection only, as after a checkout.
 * `alsoTasks` count as changed in each of them.
 */
export function changesAfter(db: Db, number: number, alsoChanged: string[], alsoTasks: string[] = []): Changes {
  const rows = db.all<{ name: string; task: string }>('SELECT name, task FROM changes WHERE number > ?', number)
  const names = new Set([...rows.map(row => row.name), ...alsoChanged])
  return {
    has: (...tables) => tables.some(table => names.has(table)),
    tasksIn: (...tables) => [
      ...new Set([...rows.filter(row => tables.includes(row.name)).map(row => row.task), ...alsoTasks]),
    ],
  }
}
