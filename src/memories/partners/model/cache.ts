import type { DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import type { Repo } from '../../../git/git.ts'
import { type History, historyOf } from './history.ts'
import { type Commits, listLatest, readCommits, readLatest, WINDOW } from './log.ts'

// What a commit changed is the same on every branch, so all worktrees share those rows, and a rebase
// or a switch reads only the commits that are new. A history is the digest of them for one HEAD.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS cochange_commits (id TEXT PRIMARY KEY, time INTEGER NOT NULL, changes TEXT NOT NULL);
  CREATE TABLE IF NOT EXISTS cochange_histories (tip TEXT PRIMARY KEY, history TEXT NOT NULL);`

const MOST_HISTORIES = 6
/** The slack holds other branches' commits, and makes pruning rare. */
const MOST_COMMITS = 1.5 * WINDOW
/** How many cached commits are loaded before the thread gets its event loop back. */
const SLICE = 1000

/** Reads from Git only the commits that the cache lacks. `tip` names the history that `head` has in this clone. */
export async function historyAt(db: DatabaseSync, repo: Repo, head: string, tip: string): Promise<() => History> {
  db.exec(SCHEMA)
  const cached = db.prepare('SELECT history FROM cochange_histories WHERE tip = ?').get(tip)?.history
  // It is parsed only if a question comes.
  if (cached) return () => JSON.parse(String(cached))

  const known: Commits = new Map()
  // With nothing cached, listing the commits first would only walk the history twice.
  const listed = countOf(db) > 0 ? await listLatest(repo, head, WINDOW) : undefined
  const select = db.prepare('SELECT * FROM cochange_commits WHERE id IN (SELECT value FROM json_each(?))')
  for (let at = 0; listed && at < listed.length; at += SLICE) {
    for (const { id, time, changes } of select.all(JSON.stringify(listed.slice(at, at + SLICE))))
      known.set(String(id), { time: Number(time), changes: JSON.parse(String(changes)) })
    await setImmediate(undefined, { signal: repo.signal })
  }
  const missing = listed?.filter(id => !known.has(id))
  const insert = db.prepare('INSERT OR IGNORE INTO cochange_commits VALUES (?, ?, ?)')
  // Each batch is saved as it arrives, so a first build that is cut short goes on from there.
  for await (const batch of missing ? readCommits(repo, missing) : readLatest(repo, head, WINDOW)) {
    repo.signal?.throwIfAborted()
    write(db, () => {
      for (const [id, { time, changes }] of batch) insert.run(id, time, JSON.stringify(changes))
    })
    for (const [id, commit] of batch) known.set(id, commit)
  }

  const ids = listed ?? [...known.keys()]
  const history = historyOf(ids.flatMap(id => known.get(id) ?? []).reverse())
  const json = JSON.stringify(history)
  write(db, () => {
    db.prepare('INSERT OR REPLACE INTO cochange_histories VALUES (?, ?)').run(tip, json)
    db.exec(`DELETE FROM cochange_histories WHERE rowid NOT IN
      (SELECT rowid FROM cochange_histories ORDER BY rowid DESC LIMIT ${MOST_HISTORIES})`)
    if (countOf(db) <= MOST_COMMITS) return
    db.prepare('DELETE FROM cochange_commits WHERE id NOT IN (SELECT value FROM json_each(?))').run(JSON.stringify(ids))
  })
  return () => history
}

function countOf(db: DatabaseSync): number {
  return Number(db.prepare('SELECT count(*) AS n FROM cochange_commits').get()?.n)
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
