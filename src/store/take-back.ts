import type { Repo } from '../git/git.ts'
import { writeChoices } from './choices.ts'
import type { Store } from './open.ts'
import type { RecordType } from './record-type.ts'
import { removeRecords } from './records.ts'
import { noteWithdrawals, writeTombstones } from './shared/withdraw.ts'

/** Removes a memory's records of one type, and bars nothing. Returns how many shared ones it withdrew. */
export async function takeBack(store: Store, repo: Repo, type: RecordType, id: string): Promise<number> {
  const { db } = store
  const files = await writeChoices(store, () => {
    const sql = `DELETE FROM shared WHERE name IN (SELECT origin FROM ${type.table} WHERE id = ?) RETURNING name`
    const names = db.column(sql, id)
    removeRecords(db, [type], 'id = ?', id)
    return noteWithdrawals(db, repo, names)
  })
  return writeTombstones(repo, files)
}
