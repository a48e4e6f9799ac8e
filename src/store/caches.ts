import type { Db } from './db.ts'

/** Results that are slow to work out. Each says itself what it was worked out from, and any may be gone. */

export function cached<Value>(db: Db, name: string): Value | undefined {
  return db.records<Value>('SELECT data FROM caches WHERE name = ?', name)[0]
}

/** Keeps all of them or none, and waits for no other writer. `isStillTrue` is asked under the lock. */
export function tryCache(db: Db, values: Record<string, unknown>, isStillTrue = () => true): void {
  const rows = Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)])
  db.tryWrite(() => {
    for (const row of isStillTrue() ? rows : []) db.run('INSERT OR REPLACE INTO caches VALUES (?, ?)', ...row)
  })
}

export function clearCaches(db: Db): void {
  db.run('DELETE FROM caches')
}
