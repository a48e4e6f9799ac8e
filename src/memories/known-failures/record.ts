import type { RedTest } from './learn.ts'
import type { Db } from '../../store/db.ts'

const MOST_TESTS = 2000

export function redTests(db: Db): RedTest[] {
  return db.records('SELECT data FROM red_tests')
}

export function saveRedTests(db: Db, red: RedTest[], green: RedTest[]): void {
  for (const { test } of green) db.run('DELETE FROM red_tests WHERE test = ?', test)
  for (const entry of red)
    db.run('INSERT OR REPLACE INTO red_tests VALUES (?, ?, ?)', entry.test, entry.time, JSON.stringify(entry))
  db.run(
    'DELETE FROM red_tests WHERE test IN (SELECT test FROM red_tests ORDER BY time DESC LIMIT -1 OFFSET ?)',
    MOST_TESTS,
  )
}
