import { removeAnchors } from '../anchors.ts'
import { choose } from '../choices.ts'
import type { Db } from '../db.ts'
import { addFact, addPin } from '../../memories/facts/known.ts'
import { addRepair } from '../../memories/repairs/known.ts'
import { indexTask, unindex } from '../search/index.ts'
import { addPlaybook } from '../../memories/playbooks/traces.ts'
import { type SharedRecord, taskOf } from './format.ts'

/** Copies a shared record into the tables that recall reads. */
export function cacheRecord(db: Db, name: string, size: number, record: SharedRecord): void {
  db.run('INSERT OR REPLACE INTO shared VALUES (?, ?, ?, ?)', name, size, record.data.id, taskOf(record))
  if (record.kind === 'repair') addRepair(db, record.data, name)
  else if (record.kind === 'fact') addFact(db, record.data, name)
  else if (record.kind === 'pin') addPin(db, record.data, name)
  else {
    addPlaybook(db, record.data, name)
    if (hasPlaybook(db, record.data.id) && !isOwn(db, record.data.id)) indexTask(db, record.data)
  }
}

/** For a record that someone withdrew. If this clone shared it, it keeps its own copy but never shares it again. */
export function uncacheRecord(db: Db, name: string): void {
  const [task = ''] = db.column('DELETE FROM shared WHERE name = ? RETURNING task', name)
  for (const table of ['playbooks', 'repairs', 'facts'])
    db.run(`DELETE FROM ${table} WHERE task = ? AND origin = ?`, task, name)
  db.run('DELETE FROM pins WHERE origin = ?', name)
  for (const item of db.column("SELECT id FROM choices WHERE kind = 'published' AND value = ?", name))
    choose(db, 'published', item, '')
  if (task === '' || hasPlaybook(db, task) || isOwn(db, task)) return
  removeAnchors(db, task)
  unindex(db, task)
}

function hasPlaybook(db: Db, task: string): boolean {
  return !!db.get('SELECT 1 FROM playbooks WHERE task = ?', task)
}

function isOwn(db: Db, task: string): boolean {
  return !!db.get('SELECT 1 FROM tasks WHERE id = ?', task)
}
