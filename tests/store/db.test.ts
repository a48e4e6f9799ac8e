import { expect, test } from 'vitest'
import { Db } from '../../src/store/db.ts'

test('numbered parameters bind by their numbers, and plain ones in their order', () => {
  const db = new Db(':memory:')
  expect({ ...db.get('SELECT ?2 AS a, ?1 AS b, ?2 AS c', 'one', null) }).toEqual({ a: null, b: 'one', c: null })
  expect({ ...db.get('SELECT ? AS a, ? AS b', 'one', 2) }).toEqual({ a: 'one', b: 2 })
  expect(() => db.get('SELECT ?1', 'one', 'two')).toThrow()
})
