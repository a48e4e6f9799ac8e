import { learn } from './engine.ts'
import type { HintRecord } from '../memories/repairs/followed.ts'
import type { Lesson } from '../memories/summaries/record.ts'
import type { Task } from '../analysis/task/tasks.ts'
import type { Memory } from './memory.ts'
import { isChosen } from '../store/choices.ts'
import { mayLearn, saveLesson } from '../store/lessons.ts'
import { saveOutlines } from '../store/outlines.ts'
import { saveHints } from '../store/telemetry.ts'
import { writeViews } from './views.ts'

/** Learns from tasks and stores them in one transaction. Returns the lessons that were stored. */
export async function keep(memory: Memory, tasks: Task[], live: boolean, hints: HintRecord[] = []): Promise<Lesson[]> {
  const { db } = memory
  const lessons: Lesson[] = []
  for (const task of tasks.filter(task => task.steps.length > 0 && mayLearn(db, task.id, live)))
    lessons.push(await learn(task, memory))
  if (lessons.length + hints.length === 0) return []
  return db.write(() => {
    saveHints(db, hints)
    return lessons.filter(lesson => saveLesson(db, lesson, live))
  })
}

/** What follows any change to the store: sharing, where this clone has agreed to it, and the views. */
export async function settle({ store, db, repo }: Memory, taskIds?: string[]): Promise<void> {
  if (isChosen(db, 'setting', 'auto-share')) {
    const { draftsOf, publish } = await import('../store/shared/publish.ts')
    await publish(store, repo, await draftsOf(store, repo, taskIds))
  }
  // Under the write lock, so that a slower process cannot put an older view over a newer one.
  await db.write(() => {
    saveOutlines(db)
    writeViews(db, repo, taskIds)
  })
}
