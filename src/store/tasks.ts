import { isChosen } from './choices.ts'
import type { Db } from './db.ts'
import { FORMAT } from './migrations/index.ts'
import type { Entry } from './record-type.ts'
import { upgraded, versionOf } from './record-type.ts'
import { addRecord, removeRecords } from './records.ts'

/** All that one task teaches. */
export interface LearnedTask {
  id: string
  time: number
  entries: Entry[]
}

/** A record's type has functions, so a file or another thread gets its name. */
export type PlainTask = Omit<LearnedTask, 'entries'> & { entries: { type: string; version: number; record: unknown }[] }

export function asPlain(task: LearnedTask): PlainTask {
  const entries = task.entries.map(({ type, record }) => ({ type: type.name, version: versionOf(type), record }))
  return { ...task, entries }
}

export function fromPlain(db: Db, task: PlainTask): LearnedTask {
  const entries = task.entries.flatMap(({ type: name, version, record }) => {
    const type = db.types.find(type => type.name === name && version <= versionOf(type))
    return type ? [{ type, record: upgraded(type, version, record) }] : []
  })
  return { ...task, entries }
}

/** The plugin saw the working tree, so a log only adds to what it learned, and only after an upgrade. */
export function mayLearn(db: Db, taskId: string, live: boolean): boolean {
  if (isChosen(db, 'forgotten', taskId)) return false
  return live || !db.get('SELECT 1 FROM tasks WHERE id = ? AND live AND format = ?', taskId, FORMAT)
}

/** Replaces what an earlier look at the task left. Call within a transaction. Returns false where it may not. */
export function saveTask(db: Db, { id, time, entries }: LearnedTask, live: boolean): boolean {
  if (!mayLearn(db, id, live)) return false
  const earlier = db.get<{ live: number; format: number }>('SELECT live, format FROM tasks WHERE id = ?', id)
  const onlyAdds = !!earlier && earlier.format < FORMAT && !live
  if (earlier && !onlyAdds) {
    const learned = db.types.filter(type => !type.source)
    removeRecords(db, learned, "task = ? AND origin = ''", id)
  }
  db.run('INSERT OR REPLACE INTO tasks VALUES (?, ?, ?, ?)', id, Number(live || !!earlier?.live), time, FORMAT)
  for (const entry of entries) addRecord(db, onlyAdds && earlier.live ? relearned(db, entry) : entry)
  return true
}

function relearned(db: Db, { type, record }: Entry): Entry {
  const { id, taskId, part = '' } = type.identify(record)
  const sql = `SELECT data FROM ${type.table} WHERE id = ? AND task = ? AND part = ? AND origin = ''`
  const [stored] = db.records(sql, id, taskId, part)
  return { type, record: stored && type.relearn ? type.relearn(stored, record) : record }
}

/** Newest first. */
export function latestTasks(db: Db, most: number): string[] {
  return db.column('SELECT id FROM tasks ORDER BY time DESC, rowid DESC LIMIT ?', most)
}
