import { TmemError } from '../../base/errors.ts'
import { clip } from '../../base/text.ts'
import type { Summary } from '../../evidence/summaries/record.ts'
import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'
import { entryOf, idsStarting } from '../../store/records.ts'
import { type FoundTask, findTask } from './lookup.ts'
import { findSession } from './session.ts'

export type Item = FoundTask | Entry

/** A session's id may be all hexadecimal too, so a memory's comes first. */
export function resolveIdOrSession(db: Db, prefix: string, howToList: string): Item | { session: Summary[] } {
  const session = idsOf(db, prefix).length > 0 ? [] : findSession(db, prefix)
  return session.length > 0 ? { session } : resolveId(db, prefix, howToList)
}

/** The task, or the memory of any kind, whose id starts so. */
export function resolveId(db: Db, prefix: string, howToList: string): Item {
  const ids = idsOf(db, prefix)
  const [id] = ids
  if (ids.length > 1)
    throw new TmemError(`"${prefix}" is the start of several ids (${ids.slice(0, 5).join(', ')})`, 'Give more of it')
  const item = id && (findTask(db, id) ?? entryOf(db, id))
  if (!item) throw new TmemError(`Nothing has an id that starts with ${JSON.stringify(clip(prefix, 40))}`, howToList)
  return item
}

function idsOf(db: Db, prefix: string): string[] {
  return /^[0-9a-f]+$/.test(prefix) ? [...new Set(db.types.flatMap(type => idsStarting(db, type, prefix, 6)))] : []
}
