import { termsOf } from '../../analysis/terms.ts'
import type { Db } from '../db.ts'

/** Text is indexed as tmem's own terms, so SQLite only has to split at spaces. A change here rebuilds the index. */
export const SEARCH_TABLES = `
  DROP TABLE IF EXISTS search; DROP TABLE IF EXISTS search_ids; DROP TABLE IF EXISTS search_terms;
  CREATE VIRTUAL TABLE search USING fts5 (intent, names, body, tokenize = 'ascii');
  CREATE TABLE search_ids (row INTEGER PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, UNIQUE (id, kind));
  CREATE VIRTUAL TABLE search_terms USING fts5vocab (search, row);
`

export interface SearchText {
  title: string
  /** Files, symbols and commands. */
  names: string
  body: string
}

export function addDocument(db: Db, type: string, id: string, { title, names, body }: SearchText): void {
  removeDocument(db, type, id)
  const [row = 0] = db.column<number>('INSERT INTO search_ids (id, kind) VALUES (?, ?) RETURNING row', id, type)
  const columns = [title, names, body].map(text => termsOf(text).join(' '))
  db.run('INSERT INTO search (rowid, intent, names, body) VALUES (?, ?, ?, ?)', row, ...columns)
}

export function removeDocument(db: Db, type: string, id: string): void {
  for (const row of db.column<number>('DELETE FROM search_ids WHERE id = ? AND kind = ? RETURNING row', id, type)) {
    db.run('DELETE FROM search WHERE rowid = ?', row)
  }
}
