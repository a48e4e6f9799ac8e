import { expect, test, vi } from 'vitest'
import { Db } from '../../src/store/db.ts'

test('numbered parameters bind as SQLite says, though Node is given none', () => {
  const db = new Db(':memory:')
  const prepare = vi.spyOn(db.raw, 'prepare')
  const row = db.get("SELECT ?2 AS a, 'it''s ?1' AS b, ?1 AS c, ? AS d, ?2 AS e", 'one', 'two', 'three')
  expect({ ...row }).toEqual({ a: 'two', b: "it's ?1", c: 'one', d: 'three', e: 'two' })
  expect(prepare).toHaveBeenCalledWith("SELECT ? AS a, 'it''s ?1' AS b, ? AS c, ? AS d, ? AS e")
  expect(() => db.get('SELECT ?1, ?2', 'one')).toThrow()
})
