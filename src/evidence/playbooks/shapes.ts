import { digest } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import { areAlike, leastSharedFiles, type Shape, shapeOf } from './likeness.ts'
import type { Playbook } from './record.ts'

/** Which playbooks are alike is worked out as each arrives, so that reading a trace compares nothing. */
export const SHAPES = {
  tables: {
    shapes: '(id TEXT PRIMARY KEY, data TEXT NOT NULL) WITHOUT ROWID',
    shape_files: '(path TEXT, shape TEXT, PRIMARY KEY (path, shape)) WITHOUT ROWID',
    likenesses: '(a TEXT, b TEXT, PRIMARY KEY (a, b)) WITHOUT ROWID',
  },
  add,
  remove,
}

export function shapeIdOf(playbook: Playbook): string {
  return digest(JSON.stringify(shapeOf(playbook)))
}

function add(db: Db, playbook: Playbook): void {
  const [shape, id] = [shapeOf(playbook), shapeIdOf(playbook)]
  if (db.run('INSERT OR IGNORE INTO shapes VALUES (?, ?)', id, JSON.stringify(shape)) === 0) return
  for (const other of shapesNear(db, shape).filter(other => areAlike(shape, JSON.parse(other.data)))) {
    db.run('INSERT OR IGNORE INTO likenesses VALUES (?1, ?2), (?2, ?1)', id, other.id)
  }
  for (const path of shape.files) db.run('INSERT OR IGNORE INTO shape_files VALUES (?, ?)', path, id)
}

function remove(db: Db, playbook: Playbook): void {
  const id = shapeIdOf(playbook)
  db.run('DELETE FROM probes WHERE task = ?1 AND NOT EXISTS (SELECT 1 FROM playbooks WHERE task = ?1)', playbook.id)
  if (db.get('SELECT 1 FROM playbooks WHERE shape = ?', id)) return
  db.run('DELETE FROM shapes WHERE id = ?', id)
  for (const { path } of playbook.files) db.run('DELETE FROM shape_files WHERE path = ? AND shape = ?', path, id)
  for (const other of db.column('DELETE FROM likenesses WHERE a = ? RETURNING b', id))
    db.run('DELETE FROM likenesses WHERE a = ? AND b = ?', other, id)
}

/** The shapes that share enough files to be alike. */
function shapesNear(db: Db, shape: Shape): { id: string; data: string }[] {
  return db.all(
    `SELECT id, data FROM shapes WHERE id IN (
       SELECT shape FROM shape_files WHERE path IN (SELECT value FROM json_each(?))
       GROUP BY +shape HAVING count(*) >= ?)`,
    JSON.stringify(shape.files),
    leastSharedFiles(shape),
  )
}
