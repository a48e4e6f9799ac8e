import type { Lesson, Summary } from '../memories/summaries/record.ts'
import { addFileAnchors, removeAnchors } from './anchors.ts'
import { isChosen } from './choices.ts'
import type { Db } from './db.ts'
import { addFact } from '../memories/facts/known.ts'
import { addRepair } from '../memories/repairs/known.ts'
import { indexTask } from './search/index.ts'
import { addPlaybook } from '../memories/playbooks/traces.ts'

/** Replaces what an earlier look at the task left. Returns false where the lesson may not be stored. */
export function saveLesson(db: Db, { summary, playbook, repairs, facts }: Lesson, live: boolean): boolean {
  const { id, time } = summary
  if (!mayLearn(db, id, live)) return false
  if (db.get('SELECT 1 FROM tasks WHERE id = ?', id)) {
    for (const table of ['playbooks', 'repairs', 'facts'])
      db.run(`DELETE FROM ${table} WHERE task = ? AND origin = ''`, id)
    if (!db.get('SELECT 1 FROM playbooks WHERE task = ?', id)) removeAnchors(db, id)
    if (live) db.run('DELETE FROM probes WHERE task = ?', id)
  }
  db.run('INSERT OR REPLACE INTO tasks VALUES (?, ?, ?, ?)', id, Number(live), time, JSON.stringify(summary))
  addFileAnchors(
    db,
    id,
    summary.files.map(file => file.path),
  )
  if (playbook) addPlaybook(db, playbook, '')
  for (const repair of repairs) addRepair(db, repair, '')
  for (const fact of facts) addFact(db, fact, '')
  indexTask(db, summary)
  return true
}

/** The plugin saw the working tree, so a log never overwrites what it learned. */
export function mayLearn(db: Db, taskId: string, live: boolean): boolean {
  return !isChosen(db, 'forgotten', taskId) && (live || !db.get('SELECT 1 FROM tasks WHERE id = ? AND live', taskId))
}

export function summaryOf(db: Db, taskId: string): Summary | undefined {
  return db.records<Summary>('SELECT summary FROM tasks WHERE id = ?', taskId)[0]
}

/** Newest first. */
export function allSummaries(db: Db): Summary[] {
  return db.records('SELECT summary FROM tasks ORDER BY time DESC, id')
}
