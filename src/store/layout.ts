import { TmemError } from '../base/errors.ts'
import { changeTriggers } from './changes.ts'
import type { Db } from './db.ts'
import { type RecordType, upgraded, versionOf } from './record-type.ts'
import { addAnchors, insertRow } from './records.ts'
import { addDocument, SEARCH_TABLES } from './search/index.ts'

/** A record's JSON is what is kept. Columns, indexes and the search index follow from it, and are made anew at need. */

interface Stored {
  version: number
  layout: string
}

export function isLaidOut(db: Db): boolean {
  return staleTypes(db).length === 0 && hasSearchIndex(db)
}

/** Call within a transaction. */
export function layOut(db: Db): void {
  const stale = staleTypes(db)
  for (const [type, stored] of stale) layOutTable(db, type, stored)
  if (stale.some(([type]) => type.searchText) || !hasSearchIndex(db)) rebuildSearchIndex(db)
}

/**
 * The database serves every worktree, but a connection sees only the shared records that its own has checked out.
 * The shared copy of one of this clone's own records says less than that, and is left out.
 */
export function createViews(db: Db): void {
  const views = db.types.map(
    ({ table }) =>
      `CREATE TEMP VIEW known_${table} AS SELECT * FROM ${table} AS one WHERE +origin = '' OR (+origin IN present
         AND NOT EXISTS (SELECT 1 FROM ${table} WHERE id = one.id AND task = one.task AND part = one.part AND origin = ''));`,
  )
  db.raw.exec(`PRAGMA temp_store = MEMORY; CREATE TEMP TABLE present (origin TEXT PRIMARY KEY) WITHOUT ROWID;
    INSERT INTO present VALUES (''); ${views.join('\n')}`)
}

function staleTypes(db: Db): [RecordType, Stored | undefined][] {
  const layouts = new Map(db.all<Stored & { name: string }>('SELECT * FROM layouts').map(row => [row.name, row]))
  return db.types.flatMap((type): [RecordType, Stored | undefined][] => {
    const stored = layouts.get(type.table)
    if (stored && stored.version > versionOf(type)) {
      throw new TmemError(`A newer tmem wrote the ${type.name} records`, 'They are left as they are; upgrade tmem')
    }
    return stored?.version === versionOf(type) && stored.layout === layoutOf(type) ? [] : [[type, stored]]
  })
}

function layoutOf({ table, columns = {}, indexes = [], derived }: RecordType): string {
  // The record comes last, so that reading the other columns never loads it.
  const names = ['id TEXT, task TEXT, part TEXT, origin TEXT, time INTEGER', ...Object.keys(columns), 'data TEXT']
  return [
    `CREATE TABLE ${table} (${names.join(', ')}, PRIMARY KEY (id, task, part, origin))`,
    ...['task', ...indexes].map((index, i) => `CREATE INDEX ${table}_${i} ON ${table} (${index})`),
    ...changeTriggers(table),
    ...Object.entries(derived?.tables ?? {}).map(([name, definition]) => `CREATE TABLE ${name} ${definition}`),
  ].join(';\n')
}

function layOutTable(db: Db, type: RecordType, stored: Stored | undefined): void {
  const rows = stored ? rowsOf(db, type) : []
  for (const table of [type.table, ...Object.keys(type.derived?.tables ?? {})])
    db.raw.exec(`DROP TABLE IF EXISTS ${table}`)
  db.raw.exec(layoutOf(type))
  for (const { data, origin } of rows) {
    const entry = { type, record: upgraded(type, stored?.version ?? 1, JSON.parse(data)) }
    insertRow(db, entry, origin)
    addAnchors(db, entry)
  }
  db.run('INSERT OR REPLACE INTO layouts VALUES (?, ?, ?)', type.table, versionOf(type), layoutOf(type))
}

function hasSearchIndex(db: Db): boolean {
  const sql = `SELECT 1 FROM layouts WHERE name = 'search' AND layout = ?
    AND (SELECT count(*) FROM sqlite_master WHERE name IN ('search', 'search_ids', 'search_terms')) = 3`
  return !!db.get(sql, SEARCH_TABLES)
}

function rebuildSearchIndex(db: Db): void {
  db.raw.exec(SEARCH_TABLES)
  for (const type of db.types.filter(type => type.searchText)) {
    for (const { data, origin } of rowsOf(db, type)) {
      const record = JSON.parse(data)
      const text = type.searchText?.(record, origin)
      if (text) addDocument(db, type.name, type.identify(record).id, text)
    }
  }
  db.run("INSERT OR REPLACE INTO layouts VALUES ('search', 1, ?)", SEARCH_TABLES)
}

function rowsOf(db: Db, { table }: RecordType): { data: string; origin: string }[] {
  return db.all(`SELECT data, origin FROM ${table} ORDER BY rowid`)
}
