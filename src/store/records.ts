import type { SQLInputValue } from 'node:sqlite'
import { addErrorAnchors, addFileAnchors, removeAnchors } from './anchors.ts'
import { isChosen } from './choices.ts'
import type { Db } from './db.ts'
import type { Entry, RecordType } from './record-type.ts'
import { addDocument, removeDocument } from './search/index.ts'

/** Writes records of any type, and keeps the search index and the anchors in step. Call within a transaction. */

/** Returns false where the memory, or its task, was forgotten. */
export function addRecord(db: Db, { type, record }: Entry, origin = ''): boolean {
  const { id, taskId } = type.identify(record)
  if ([id, taskId].some(one => isChosen(db, 'forgotten', one)) || (type.isPrunable && isChosen(db, 'pruned', id)))
    return false
  insertRow(db, { type, record }, origin)
  const text = db.isSearched && type.searchText?.(record, origin)
  if (text) addDocument(db, type.name, id, text)
  addAnchors(db, { type, record })
  return true
}

export function insertRow(db: Db, { type, record }: Entry, origin: string): void {
  const { id, taskId, time, part = '' } = type.identify(record)
  const own = Object.values(type.columns ?? {}).map(of => of(record))
  const values = [id, taskId, part, origin, time, ...own, JSON.stringify(record)]
  db.run(`INSERT OR REPLACE INTO ${type.table} VALUES (${values.map(() => '?')})`, ...values)
  type.derived?.add(db, record)
}

/** Removes the rows of these types that `where` picks. */
export function removeRecords(db: Db, types: RecordType[], where: string, ...values: SQLInputValue[]): void {
  const anchored = new Set<string>()
  for (const type of types) {
    for (const record of db.records(`DELETE FROM ${type.table} WHERE ${where} RETURNING data`, ...values)) {
      const { id, taskId } = type.identify(record)
      type.derived?.remove(db, record)
      if (type.searchText && db.isSearched) indexAgain(db, type, id)
      if (type.anchors) anchored.add(taskId)
    }
  }
  for (const taskId of anchored) anchorAgain(db, taskId)
}

/** A memory's newest record. */
export function recordOf<Data>(db: Db, type: RecordType<Data>, id: string): Data | undefined {
  return db.records<Data>(`SELECT data FROM known_${type.table} WHERE id = ? ORDER BY time DESC, origin LIMIT 1`, id)[0]
}

export function recordsOfTask<Data>(db: Db, type: RecordType<Data>, taskId: string): Data[] {
  return db.records(`SELECT data FROM known_${type.table} WHERE task = ? ORDER BY time, id`, taskId)
}

/** The newest record of each memory, newest first. */
export function allRecords<Data>(db: Db, type: RecordType<Data>): Data[] {
  return db.records(`SELECT data, max(time) AS newest FROM known_${type.table} GROUP BY id ORDER BY newest DESC, id`)
}

export function countOf(db: Db, { table, counted }: RecordType): number {
  return counted?.ids?.(db).length ?? db.column<number>(`SELECT count(DISTINCT id) FROM known_${table}`)[0] ?? 0
}

/** The ids of this type that start so. */
export function idsStarting(db: Db, { table }: RecordType, prefix: string, most: number): string[] {
  return db.column(`SELECT DISTINCT id FROM known_${table} WHERE id >= ?1 AND id < ?1 || 'g' LIMIT ?2`, prefix, most)
}

export function addAnchors(db: Db, { type, record }: Entry): void {
  if (!type.anchors) return
  const { files = [], errors = [] } = type.anchors(record)
  const { taskId } = type.identify(record)
  addFileAnchors(db, taskId, files)
  addErrorAnchors(db, taskId, errors)
}

function anchorAgain(db: Db, taskId: string): void {
  removeAnchors(db, taskId)
  for (const type of db.types.filter(type => type.anchors)) {
    for (const record of db.records(`SELECT data FROM ${type.table} WHERE task = ?`, taskId))
      addAnchors(db, { type, record })
  }
}

function indexAgain(db: Db, type: RecordType, id: string): void {
  const sql = `SELECT data, origin FROM ${type.table} WHERE id = ? ORDER BY time DESC, origin DESC LIMIT 1`
  const row = db.get<{ data: string; origin: string }>(sql, id)
  const text = row && type.searchText?.(JSON.parse(row.data), row.origin)
  if (text) addDocument(db, type.name, id, text)
  else removeDocument(db, type.name, id)
}

/** Where several types have an id, the first in the list stands for it. */
export function entryOf(db: Db, id: string): Entry | undefined {
  for (const type of db.types) {
    const record = recordOf(db, type, id)
    if (record) return { type, record }
  }
  return undefined
}
