import type { Db } from '../../store/db.ts'
import { entryOf } from '../../store/records.ts'
import type { Link } from './shapes.ts'

/** What never was a record, such as a pair of files, has an id that is fit to read. */
export function linkTo(db: Db, id: string): Link {
  const entry = entryOf(db, id)
  const title = entry ? entry.type.describe(entry.record, db).title : /^[0-9a-f]{16}$/.test(id) ? '' : id
  return { id, title, hasPage: !!entry }
}
