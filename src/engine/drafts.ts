/**
 * What a running turn has taught so far lies beside its mark, as redacted as the store's records. No hint or search
 * sees it. If the turn never ends, whoever next opens the memory stores it, and needs no log for that.
 */

import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { open, rename, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { SUMMARY } from '../evidence/summaries/record.ts'
import type { Repo } from '../git/git.ts'
import { list, tryParse } from '../sessions/json.ts'
import type { Db } from '../store/db.ts'
import { databasePath, type Store } from '../store/open.ts'
import { recordsIn } from '../store/record-type.ts'
import { recordOf } from '../store/records.ts'
import { isHeld, markOf, runningFolder } from '../store/running.ts'
import { asPlain, fromPlain, type LearnedTask, type PlainTask, saveTask } from '../store/tasks.ts'

export async function writeDraft(repo: Repo, sessionId: string, tasks: LearnedTask[]): Promise<void> {
  const mark = markOf(repo, sessionId)
  await writeFile(`${mark}.new`, JSON.stringify(tasks.map(asPlain)), { flush: true })
  await rename(`${mark}.new`, `${mark}.json`)
}

/** For a draft whose tasks are stored, or must not be. */
export async function dropDraft(store: Store, mark: string): Promise<void> {
  if (!existsSync(`${mark}.json`)) return
  // A commit does not wait for the disk, and a power cut must find one of the two.
  const journal = await open(`${databasePath(store.folder)}-wal`, 'r+')
  await journal.sync().finally(() => journal.close())
  rmSync(`${mark}.json`, { force: true })
}

/** Stores the drafts of the sessions that died in a turn, and clears their marks away. */
export async function storeLeftDrafts(store: Store, repo: Repo): Promise<void> {
  const { db } = store
  const folder = runningFolder(repo)
  const names = existsSync(folder) ? readdirSync(folder) : []
  for (const mark of new Set(names.map(name => join(folder, name.replace(/\.(?:json|new)$/, ''))))) {
    if (isHeld(mark)) continue
    for (const leftover of [mark, `${mark}.new`]) rmSync(leftover, { force: true })
    if (!existsSync(`${mark}.json`)) continue
    const tasks = list(tryParse(readFileSync(`${mark}.json`, 'utf8'))).map(task => fromPlain(db, task as PlainTask))
    await db.write(() => {
      for (const task of tasks) if (isNews(db, task)) saveTask(db, task, true)
    })
    await dropDraft(store, mark)
  }
}

/** A process may die after its turn's end was stored, and before its draft was dropped. */
function isNews(db: Db, { id, entries }: LearnedTask): boolean {
  return recordsIn(entries, SUMMARY).some(({ lastTime }) => lastTime > (recordOf(db, SUMMARY, id)?.lastTime ?? -1))
}
