import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { isListed, steadyFileOf } from '../../analysis/attempts/symptoms.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { changedLines } from '../../analysis/patch.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import { digest } from '../../base/text.ts'
import { choiceOf, isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { gistOf, lessonIdOf } from '../attempts/ids.ts'
import type { StoredAttempt } from '../attempts/record.ts'

/** Older formats derived ids otherwise. A lesson keeps its id, so that what was marked, forgotten or shared stays so. */

/** Notes which lesson and which call an older id stands for. As choices, these outlast the record and the database. */
export function keepOlderId(db: Db, attempt: StoredAttempt): void {
  const lesson = lessonIdOf(attempt)
  if (attempt.id === lesson) return
  const names = [attempt.end.is === 'left' || remedyOf(attempt) ? lesson : '', callOf(attempt)].filter(Boolean)
  for (const name of names) db.run("INSERT OR IGNORE INTO choices VALUES ('older-id', ?, ?)", name, attempt.id)
}

/** Each attempt under the id that its lesson already has. A task that may have lost one to `forget` gains none. */
export function underStoredIds(db: Db, table: string, task: Task, attempts: StoredAttempt[]): StoredAttempt[] {
  const isOlder = task.time <= Number(choiceOf(db, 'setting', 'older-until') ?? -1)
  const sql = `SELECT data FROM ${table} WHERE task = ? AND origin = '' AND id != lesson ORDER BY part`
  const stored = new Set(isOlder ? db.records<StoredAttempt>(sql, task.id) : [])
  const olders = new Map<StoredAttempt, StoredAttempt>()
  for (const nameOf of [lessonIdOf, (one: StoredAttempt) => one.symptom.key, (one: StoredAttempt) => one.callId]) {
    const named = Map.groupBy(stored, nameOf)
    for (const attempt of attempts.filter(one => stored.size > 0 && !olders.has(one))) {
      const older = named.get(nameOf(attempt))?.shift()
      if (older && stored.delete(older)) olders.set(attempt, older)
    }
  }
  const gainsNone = mayBeForgotten(db, task) || isChosen(db, 'older-id', task.id)
  const learned = attempts.flatMap(attempt => {
    const older = olders.get(attempt)
    if (older) return { ...attempt, id: older.id, callId: older.callId }
    const [ofLesson, ofCall] = [attempt.id, callOf(attempt)].map(name => choiceOf(db, 'older-id', name))
    const isMarked = (id = ''): boolean => isChosen(db, 'forgotten', id) || isChosen(db, 'wrong', id)
    const id = [ofLesson, ofCall, ...format2IdsOf(attempt)].find(isMarked) ?? ofLesson
    return id || !gainsNone ? { ...attempt, id: id ?? attempt.id } : []
  })
  return [...learned, ...stored.values().map(unproven)]
}

/** A log shows all that a correction or a flake rests on. One that it does not bear out is kept, and proves nothing. */
function unproven(attempt: StoredAttempt): StoredAttempt {
  const { end } = attempt
  if (end.is !== 'gone' || attempt.between.length + attempt.edits.length > 0) return attempt
  return { ...attempt, end: { ...end, difference: { removed: [], added: [] }, isRepeat: false } }
}

function callOf({ taskId, callId, symptom }: StoredAttempt): string {
  return callId && !isListed(symptom) ? digest(taskId, callId) : ''
}

/** Format 1 left no sign of which task a forgotten memory came from. */
export function mayBeForgotten(db: Db, task: Task): boolean {
  return task.time <= Number(choiceOf(db, 'setting', 'forgot-until') ?? -1)
}

/** What format 2 most likely called it. */
function format2IdsOf(attempt: StoredAttempt): string[] {
  const { symptom, failed, end } = attempt
  const remedy = remedyOf(attempt)
  const idOf = (...parts: string[]): string => digest(symptom.key, ...parts)
  if (symptom.sort === 'test') return [digest(symptom.text)]
  if (symptom.sort === 'finding') {
    const message = symptom.text.replace(/ \(\S+\)$/, '').replace(/\b\d+\b/g, '0')
    return [digest(steadyFileOf(symptom), digest(symptom.symbol ?? '', message))]
  }
  if (remedy?.is === 'removal') return [idOf('prerequisite', remedy.folder)]
  if (remedy?.is === 'edit')
    return [idOf('edit', ...remedy.edits.flatMap(({ path, hunks }) => [path, ...changedLines(hunks).added]).sort())]
  if (remedy?.is === 'setup') {
    const commands = remedy.lines.flatMap(({ text, folder }) => commandsIn(text, folder))
    const words = commands.flatMap(({ runner, purpose, scope }) => [runner, ...(purpose === 'fix' ? [] : scope)])
    return [idOf('prerequisite', remedy.lines[0]?.folder ?? '', ...words)]
  }
  if (remedy?.is !== 'correction' || end.is !== 'gone') return []
  if (gistOf(end.difference) === 'quotes')
    return [digest(digest('shape', 'no-match', ''), 'substitute', 'corrected', '', '-', '-')]
  const { removed, added, folder = '-' } = end.difference
  return [
    idOf('substitute', end.rerun.folder, ...added.flatMap(({ text }) => text.split(' '))),
    idOf('substitute', 'corrected', failed.program, folder, '-', ...[...removed, ...added].map(({ text }) => text)),
  ]
}
