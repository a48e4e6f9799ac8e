import type { DatabaseSync } from 'node:sqlite'
import type { History } from './history.ts'
import { type Commits, WINDOW } from './log.ts'

// What a commit changed is the same on every branch, so all worktrees share those rows, and a rebase
// or a switch reads only the commits that are new. A history is the digest of them for one HEAD.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS cochange_commits (id TEXT PRIMARY KEY, time INTEGER NOT NULL, changes TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS cochange_histories (tip TEXT PRIMARY KEY, history TEXT NOT NULL);`

const MOST_HISTORIES = 6
/** The slack holds other branches' commits, and makes pruning rare. */
const MOST_COMMITS = 1.5 * WINDOW

export function createTables(db: DatabaseSync): void {
  db.exec(SCHEMA)
}

/** As JSON, which is parsed only if a question comes. */
export function cachedHistory(db: DatabaseSync, tip: string): string | undefined {
  return db.prepare('SELECT history FROM cochange_histories WHERE tip = ?').get(tip)?.history as string | undefined
}

export function cachedCount(db: DatabaseSync): number {
  return Number(db.prepare('SELECT count(*) AS n FROM cochange_commits').get()?.n)
}

export function cachedCommits(db: DatabaseSync, ids: string[]): Commits {
  const rows = db
    .prepare('SELECT id, time, changes FROM cochange_commits WHERE id IN (SELECT value FROM json_each(?))')
    .all(JSON.stringify(ids)) as { id: string; time: number; changes: string }[]
  return new Map(rows.map(({ id, time, changes }) => [id, { time, changes: JSON.parse(changes) }]))
}

export function saveCommits(db: DatabaseSync, commits: Commits): void {
  const insert = db.prepare('INSERT OR IGNORE INTO cochange_commits VALUES (?, ?, ?)')
  write(db, () => {
    for (const [id, { time, changes }] of commits) insert.run(id, time, JSON.stringify(changes))
  })
}

/** Also keeps the cache bounded, sparing the given commits. */
export function saveHistory(db: DatabaseSync, tip: string, history: History, ids: string[]): void {
  const json = JSON.stringify(history)
  write(db, () => {
    db.prepare('INSERT OR REPLACE INTO cochange_histories VALUES (?, ?)').run(tip, json)
    db.exec(`DELETE FROM cochange_histories WHERE rowid NOT IN
      (SELECT rowid FROM cochange_histories ORDER BY rowid DESC LIMIT ${MOST_HISTORIES})`)
    if (cachedCount(db) <= MOST_COMMITS) return
    db.prepare('DELETE FROM cochange_commits WHERE id NOT IN (SELECT value FROM json_each(?))').run(JSON.stringify(ids))
  })
}

function write(db: DatabaseSync, work: () => void): void {
  db.exec('BEGIN IMMEDIATE')
  try {
    work()
    db.exec('COMMIT')
  } finally {
    if (db.isTransaction) db.exec('ROLLBACK')
  }
}
