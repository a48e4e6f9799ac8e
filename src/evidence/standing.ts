/** What still stands of past work: not what a person marked as wrong, and not an answer that its session took back. */

import { correctionIn, type Reply } from '../analysis/corrections.ts'
import { allChosen } from '../store/choices.ts'
import type { Db } from '../store/db.ts'
import { recordOf } from '../store/records.ts'
import { traceOf } from './playbooks/traces.ts'
import { SUMMARY, type Summary } from './summaries/record.ts'
import { subagentsOf } from './summaries/stored.ts'

const MOST_LATER_TASKS = 5

/** The marked ids, and the tasks that a mark covers: a playbook's, a task's subagents, and one whose prompt is a note. */
export function wrongIdsOf(db: Db, marks = allChosen(db, 'wrong')): Set<string> {
  const ids = new Set(marks)
  for (const id of ids) {
    const task = recordOf(db, SUMMARY, id)
    for (const part of [...(traceOf(db, id)?.playbooks ?? []), ...(task ? subagentsOf(db, task) : [])]) ids.add(part.id)
    for (const { table } of db.types.filter(type => type.source === 'person'))
      for (const taskId of db.column(`SELECT task FROM ${table} WHERE id = ? AND task > ''`, id)) ids.add(taskId)
  }
  return ids
}

export function correctionOf(db: Db, task: Summary, wrong: Pick<ReadonlySet<string>, 'has'>): Reply | undefined {
  const sql = 'SELECT data FROM summaries WHERE session = ? AND time > ? ORDER BY time LIMIT ?'
  const later = db.records<Summary>(sql, task.sessionId, task.time, MOST_LATER_TASKS)
  return correctionIn(
    task,
    later.filter(({ id }) => !wrong.has(id)),
  )
}
