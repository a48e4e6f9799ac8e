import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'
import { recordOf } from '../../store/records.ts'
import type { Link } from './shapes.ts'

/** Where several types have an id, the first in the list stands for it. */
export function entryOf(db: Db, id: string): Entry | undefined {
  for (const type of db.types) {
    const record = recordOf(db, type, id)
    if (record) return { type, record }
  }
  return undefined
}

/** What never was a record, such as a pair of files, has an id that is fit to read. */
export function linkTo(db: Db, id: string): Link {
  const entry = entryOf(db, id)
  const title = entry ? entry.type.describe(entry.record, db).title : /^[0-9a-f]{16}$/.test(id) ? '' : id
  return { id, title, hasPage: !!entry }
}
