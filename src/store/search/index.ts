import { termsOf } from '../../analysis/terms.ts'
import type { CompactedStep } from '../../memories/compacted-steps/in-sight.ts'
import type { Playbook, Summary } from '../../memories/summaries/record.ts'
import type { Db } from '../db.ts'

/** Text is indexed as tmem's own terms, so SQLite only has to split at spaces. */
const TABLES = `
  DROP TABLE IF EXISTS search; DROP TABLE IF EXISTS search_ids; DROP TABLE IF EXISTS search_terms;
  CREATE VIRTUAL TABLE search USING fts5 (intent, names, body, tokenize = 'ascii');
  CREATE TABLE search_ids (row INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, kind TEXT NOT NULL);
  CREATE VIRTUAL TABLE search_terms USING fts5vocab (search, row);
`

export type DocumentKind = 'task' | 'episode'

export function hasSearchIndex(db: Db): boolean {
  return db.column("SELECT name FROM sqlite_master WHERE name IN ('search', 'search_ids', 'search_terms')").length === 3
}

/** The index is a cache of the other tables. */
export function rebuildSearchIndex(db: Db): void {
  db.raw.exec(TABLES)
  for (const playbook of db.records<Playbook>('SELECT data FROM playbooks WHERE task NOT IN (SELECT id FROM tasks)'))
    indexTask(db, playbook)
  for (const summary of db.records<Summary>('SELECT summary FROM tasks')) indexTask(db, summary)
  for (const episode of db.records<CompactedStep>('SELECT data FROM episodes')) indexEpisode(db, episode)
}

export function indexTask(db: Db, task: Summary | Playbook): void {
  const names = task.files.flatMap(file => [file.path, ...file.symbols])
  const body = ['prompt' in task ? task.prompt : '', ...task.steps.map(step => step.text)]
  add(db, task.id, 'task', [task.intent, names.join(' '), body.join(' ')])
}

export function indexEpisode(db: Db, { id, label, output }: CompactedStep): void {
  add(db, id, 'episode', ['', label, output])
}

export function unindex(db: Db, id: string): void {
  for (const row of db.column<number>('DELETE FROM search_ids WHERE id = ? RETURNING row', id)) {
    db.run('DELETE FROM search WHERE rowid = ?', row)
  }
}

function add(db: Db, id: string, kind: DocumentKind, columns: [string, string, string]): void {
  unindex(db, id)
  const [row = 0] = db.column<number>('INSERT INTO search_ids (id, kind) VALUES (?, ?) RETURNING row', id, kind)
  db.run(
    'INSERT INTO search (rowid, intent, names, body) VALUES (?, ?, ?, ?)',
    row,
    ...columns.map(text => termsOf(text).join(' ')),
  )
}
