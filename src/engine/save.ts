import { join } from 'node:path'
import { redactDeep } from '../analysis/redact/index.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { KINDS } from '../memories/index.ts'
import { isChosen } from '../store/choices.ts'
import { writeIfChanged } from '../store/files.ts'
import { offPeriods, overlaps } from '../store/off.ts'
import { saveOutlines } from '../store/outlines.ts'
import type { Entry } from '../store/record-type.ts'
import { addRecord } from '../store/records.ts'
import { type LearnedTask, mayLearn, saveTask } from '../store/tasks.ts'
import { allHints, type HintRecord, saveHints } from '../store/telemetry.ts'
import { viewsFolder } from '../store/views.ts'
import { learn, redactAndCut } from './learn.ts'
import type { Memory } from './memory.ts'

/** Stores what tasks teach, and the hints that they were given, in one transaction. Returns what was stored. */
export async function learnAndSave(
  memory: Memory,
  tasks: Task[],
  live: boolean,
  hints: HintRecord[] = [],
): Promise<LearnedTask[]> {
  const { db } = memory
  const learned: LearnedTask[] = []
  // A running session leaves out what happened while tmem was off. Its log does not.
  const off = live ? [] : offPeriods(memory.repo)
  for (const task of tasks.filter(task => mayLearn(db, task.id, live) && !overlaps(off, task.time, task.lastTime)))
    learned.push(await learn(task, { db, repo: memory.repo, isLive: live }))
  if (learned.length + hints.length === 0) return []
  const redacted = await redactDeep(hints)
  return db.write(() => {
    saveHints(db, redacted)
    return learned.filter(task => saveTask(db, task, live))
  })
}

/** For records that do not wait for their task's end. */
export async function saveEntries({ db }: Memory, entries: Entry[]): Promise<void> {
  const ready = await redactAndCut(entries)
  await db.write(() => {
    for (const entry of ready) addRecord(db, entry)
    for (const kind of KINDS) kind.expire?.(db)
  })
}

/** What follows any change to the store: sharing, where this clone has agreed to it, and the views. */
export async function shareAndWriteViews({ store, db, repo }: Memory, taskIds?: string[]): Promise<void> {
  if (isChosen(db, 'setting', 'auto-share')) {
    const { publishShown } = await import('../store/shared/publish.ts')
    await publishShown(store, repo, taskIds)
  }
  // Under the write lock, so that a slower process cannot put an older view over a newer one.
  await db.write(() => {
    saveOutlines(db)
    const folder = viewsFolder(repo)
    const lines = allHints(db).map(hint => `${JSON.stringify(hint)}\n`)
    writeIfChanged(join(folder, 'telemetry.jsonl'), lines.join(''))
    for (const kind of KINDS) kind.writeViews?.(db, folder, taskIds)
  })
}
