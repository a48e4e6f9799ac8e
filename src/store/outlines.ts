import { type Outline, outlineOf } from '../repo/symbols/index.ts'
import { digest } from '../text.ts'
import type { Db } from './db.ts'

const MOST_OUTLINES = 2000

/** Parses a file only when its content is new. */
export async function cachedOutline(db: Db, path: string, text: string): Promise<Outline> {
  const content = digest(path.slice(path.lastIndexOf('.')), text)
  const [cached] = db.records<Outline>('SELECT data FROM outlines WHERE content = ?', content)
  if (cached) return cached
  const outline = await outlineOf(path, text)
  if (!outline) return []
  await db.write(() => {
    db.run('INSERT OR REPLACE INTO outlines VALUES (?, ?)', content, JSON.stringify(outline))
    db.run('DELETE FROM outlines WHERE rowid <= (SELECT max(rowid) FROM outlines) - ?', MOST_OUTLINES)
  })
  return outline
}
