import { stampOf } from '../../store/browsing.ts'
import type { Db } from '../../store/db.ts'

/** Returns a keeper of one value for each store, which it makes anew only after the store has changed. */
export function keptUntilChange<Value>(): (db: Db, make: () => Value) => Value {
  const values = new WeakMap<Db, { stamp: string; value: Value }>()
  return (db, make) => {
    const [stamp, kept] = [stampOf(db), values.get(db)]
    if (kept?.stamp === stamp) return kept.value
    const value = make()
    values.set(db, { stamp, value })
    return value
  }
}
