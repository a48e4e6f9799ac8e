import { digest } from '../base/text.ts'
import { type Outline, outlineOf } from '../symbols/index.ts'
import type { Db } from './db.ts'

const MOST_OUTLINES = 2000
const MOST_AHEAD = 100

/** Parses a file only when its content is new. It writes nothing, so that no probe waits for a lock. */
export async function cachedOutline(db: Db, path: string, text: string): Promise<Outline> {
  const content = contentOf(path, text)
  const unsaved = db.unsavedOutlines
  const cached = unsaved.get(content) ?? db.records<Outline>('SELECT data FROM outlines WHERE content = ?', content)[0]
  if (cached) return cached
  const outline = db.outlinesAhead.get(content) ?? (await outlineOf(path, text))
  if (outline && unsaved.size < MOST_OUTLINES) unsaved.set(content, outline)
  return outline ?? []
}

/** For a file that `cachedOutline` will probably be asked about. */
export async function outlineAhead({ outlinesAhead: ahead }: Db, path: string, text: string): Promise<void> {
  const content = contentOf(path, text)
  if (ahead.size >= MOST_AHEAD) ahead.clear()
  if (!ahead.has(content)) ahead.set(content, await outlineOf(path, text))
}

function contentOf(path: string, text: string): string {
  return digest(path.slice(path.lastIndexOf('.')), text)
}

/** Leaves them unsaved while another process is writing. */
export function saveOutlines(db: Db): void {
  const unsaved = db.unsavedOutlines
  if (unsaved.size === 0) return
  db.tryWrite(() => {
    for (const [content, outline] of unsaved)
      db.run('INSERT OR REPLACE INTO outlines VALUES (?, ?)', content, JSON.stringify(outline))
    db.run('DELETE FROM outlines WHERE rowid <= (SELECT max(rowid) FROM outlines) - ?', MOST_OUTLINES)
    unsaved.clear()
  })
}
