import type { Db } from '../db.ts'
import { documentOf, type SearchText } from './document.ts'

export type { SearchText }

/** Text is indexed as tmem's own terms, so SQLite only has to split at spaces. A change here rebuilds the index. */
export const SEARCH_TABLES = `
  DROP TABLE IF EXISTS search; DROP TABLE IF EXISTS search_ids; DROP TABLE IF EXISTS search_terms;
  CREATE VIRTUAL TABLE search USING fts5 (title, names, body, tokenize = 'ascii');
  CREATE TABLE search_ids (row INTEGER PRIMARY KEY, id TEXT NOT NULL, kind TEXT NOT NULL, answered INTEGER, UNIQUE (id, kind));
  CREATE VIRTUAL TABLE search_terms USING fts5vocab (search, row);
`

/** FTS5 writes out a segment whenever another statement comes between two of its rows, so they all come last. */
export function addDocument(db: Db, type: string, id: string, text: SearchText): void {
  removeDocument(db, type, id)
  const sql = 'INSERT INTO search_ids VALUES (NULL, ?, ?, ?) RETURNING row'
  const [row = 0] = db.column<number>(sql, id, type, text.answered ?? null)
  db.atCommit(`add ${row}`, () => {
    const { title, names, body } = documentOf(text, db.knownWords)
    const columns = [title, names, body].map(terms => terms.join(' '))
    db.run('INSERT INTO search (rowid, title, names, body) VALUES (?, ?, ?, ?)', row, ...columns)
  })
}

export function removeDocument(db: Db, type: string, id: string): void {
  for (const row of db.column<number>('DELETE FROM search_ids WHERE id = ? AND kind = ? RETURNING row', id, type)) {
    db.run('DELETE FROM search WHERE rowid = ?', row)
    db.atCommit(`add ${row}`, () => {})
  }
}
