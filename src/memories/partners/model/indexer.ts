import type { DatabaseSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import type { Repo } from '../../../git/git.ts'
import { cachedCommits, cachedCount, cachedHistory, createTables, saveCommits, saveHistory } from './cache.ts'
import { type History, historyOf } from './history.ts'
import { type Commits, listLatest, readCommits, readLatest, WINDOW } from './log.ts'

/** How many cached commits are loaded before the host gets its event loop back. */
const SLICE = 1000

/** Reads from Git only the commits that the cache lacks. `tip` names the history that `head` has in this clone. */
export async function historyAt(db: DatabaseSync, repo: Repo, head: string, tip: string): Promise<() => History> {
  createTables(db)
  const cached = cachedHistory(db, tip)
  if (cached) return () => JSON.parse(cached)

  const known: Commits = new Map()
  const learn = (commits: Commits): void => {
    for (const [id, commit] of commits) known.set(id, commit)
  }
  // With nothing cached, listing the commits first would only walk the history twice.
  const listed = cachedCount(db) > 0 ? await listLatest(repo, head, WINDOW) : undefined
  for (let at = 0; listed && at < listed.length; at += SLICE) {
    learn(cachedCommits(db, listed.slice(at, at + SLICE)))
    await setImmediate(undefined, { signal: repo.signal })
  }
  const missing = listed?.filter(id => !known.has(id))
  // Each batch is saved as it arrives, so a first build that is cut short goes on from there.
  for await (const batch of missing ? readCommits(repo, missing) : readLatest(repo, head, WINDOW)) {
    repo.signal?.throwIfAborted()
    saveCommits(db, batch)
    learn(batch)
  }

  const ids = listed ?? [...known.keys()]
  const history = historyOf(ids.flatMap(id => known.get(id) ?? []).reverse())
  saveHistory(db, tip, history, ids)
  return () => history
}
