import { redactDeep } from '../analysis/redact/index.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { KINDS } from '../memories/index.ts'
import { choose, isChosen, writeChoices } from '../store/choices.ts'
import { isOff, offPeriods, overlaps, refuseWhileOff } from '../store/off.ts'
import { saveOutlines } from '../store/outlines.ts'
import type { Entry } from '../store/record-type.ts'
import { addRecord } from '../store/records.ts'
import { type LearnedTask, mayLearn, saveTask } from '../store/tasks.ts'
import { type HintRecord, saveHints } from '../store/telemetry.ts'
import { learn, redactAndCut } from './learn.ts'
import type { Memory } from './memory.ts'
import { writeViews } from './views.ts'

/** What the tasks teach, but for those that may not be stored. */
export async function learnAll(memory: Memory, tasks: Task[], live: boolean): Promise<LearnedTask[]> {
  if (!mayStore(memory)) return []
  const { db } = memory
  const learned: LearnedTask[] = []
  // A running session leaves out what happened while tmem was off. Its log does not.
  const off = live ? [] : offPeriods(memory.repo)
  for (const task of tasks.filter(task => mayLearn(db, task.id, live) && !overlaps(off, task.time, task.lastTime)))
    learned.push(await learn(task, { db, repo: memory.repo, isLive: live }, memory.privateFiles))
  // The next turn may change what Git ignores.
  if (live) memory.privateFiles.close()
  return learned
}

/** Stores tasks, and the hints that they were given, in one transaction. Returns the tasks that were stored. */
export async function saveAll(
  memory: Memory,
  tasks: LearnedTask[],
  live: boolean,
  hints: HintRecord[] = [],
): Promise<LearnedTask[]> {
  if (tasks.length + hints.length === 0 || !mayStore(memory)) return []
  const { db } = memory
  const redacted = await redactDeep(hints)
  return db.write(() => {
    saveHints(db, redacted)
    return tasks.filter(task => saveTask(db, task, live))
  })
}

/** For records that do not wait for their task's end. */
export async function saveEntries(memory: Memory, entries: Entry[]): Promise<void> {
  if (!mayStore(memory)) return
  const { db } = memory
  const ready = await redactAndCut(await memory.privateFiles.leftOutOf(entries))
  await db.write(() => {
    for (const entry of ready) addRecord(db, entry)
    for (const kind of KINDS) kind.expire?.(db)
  })
}

/** For what a person wrote, which lifts any mark against its id. */
export async function saveWritten(memory: Memory, entry: Entry): Promise<void> {
  const { id } = entry.type.identify(entry.record)
  refuseWhileOff(memory.repo)
  await writeChoices(memory.store, () => {
    for (const mark of ['forgotten', 'wrong'] as const) choose(memory.db, mark, id, undefined)
    addRecord(memory.db, entry)
  })
  await shareAndWriteViews(memory, [])
}

/** What follows any change to the store: sharing, where this clone has agreed to it, and the views. */
export async function shareAndWriteViews(memory: Memory, taskIds?: string[]): Promise<void> {
  await share(memory, taskIds)
  await writeViews(memory, !taskIds)
}

/** All of `shareAndWriteViews` but the views. */
export async function share(memory: Memory, taskIds?: string[]): Promise<void> {
  const { store, db, repo } = memory
  if (!mayStore(memory)) return
  saveOutlines(db)
  if (!isChosen(db, 'setting', 'auto-share')) return
  const { publishShown } = await import('../store/shared/publish.ts')
  await publishShown(store, repo, taskIds)
}

function mayStore({ store, repo }: Memory): boolean {
  if (isOff(repo)) return false
  if (store.refusal) throw store.refusal
  return true
}
