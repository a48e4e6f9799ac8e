import { cpSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { expect, test } from 'vitest'
import { Db } from '../../src/store/db.ts'
import { FORMAT, formatOf, MIGRATIONS, migrate } from '../../src/store/migrations/index.ts'
import { openStore } from '../../src/store/open.ts'
import { addRecord, allRecords } from '../../src/store/records.ts'
import { nameOf } from '../../src/store/shared/format.ts'
import { readShared } from '../../src/store/shared/read.ts'
import { tmem } from '../support/cli.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { live } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

const FIXTURE = join(import.meta.dirname, '../fixtures/format-1')
const sharedFile = file => ({ [`.tmem/shared/${nameOf(file)}`]: JSON.stringify(file) })

function withDb(folder, use) {
  const db = new Db(join(folder, 'tmem.db'))
  try {
    return use(db)
  } finally {
    db.close()
  }
}

test('a format 1 store that shares by itself keeps its ids and choices, and changes no tracked file', async () => {
  const repo = scratchRepo({
    'shop/cart.py': 'def total(cart):\n    return sum(cart.lines)\n',
    'package.json': '{ "scripts": { "build": "" } }\n',
  })
  const folder = join(repo.commonDir, 'tmem')
  cpSync(join(FIXTURE, 'private'), folder, { recursive: true })
  cpSync(join(FIXTURE, 'shared'), join(repo.root, '.tmem/shared'), { recursive: true })
  repo.commit('Share')
  const kept = db => ({
    ids: ['tasks', 'repairs', 'facts', 'pins'].map(table => db.column(`SELECT DISTINCT id FROM ${table} ORDER BY id`)),
    choices: db.all('SELECT * FROM choices'),
  })
  withDb(folder, db => db.run("INSERT INTO choices VALUES ('setting', 'auto-share', 'on')"))
  const before = withDb(folder, kept)
  expect(before.ids.every(ids => ids.length > 0)).toBe(true)

  expect(tmem(['sync'], { cwd: repo.root })).toMatchObject({ status: 0, stderr: '' })
  await ask(repo, 'share', '--yes')
  expect(withDb(folder, kept)).toEqual({ ids: before.ids, choices: expect.arrayContaining(before.choices) })
  await live(repo, ['Explain the cart'])
  expect(repo.git('status', '--porcelain', '--untracked-files=no')).toBe('')
})

test('a clone with no store reads the shared records of format 1, and passes over unknown kinds quietly', async () => {
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "build": "" } }\n' })
  cpSync(join(FIXTURE, 'shared'), join(repo.root, '.tmem/shared'), { recursive: true })
  const later = { format: 2, clone: '0123456789abcdef', data: { any: 'thing' } }
  repo.write({ ...sharedFile({ ...later, kind: 'benchmark' }), ...sharedFile({ ...later, kind: 'fact', version: 99 }) })
  const { stdout, stderr } = tmem(['status', '--json'], { cwd: repo.root })
  expect({ stderr, ...JSON.parse(stdout) }).toMatchObject({ stderr: '', traces: 2, repairs: 3 })
})

test.each([1, FORMAT])('a later migration runs once on a store of format %i, and keeps what it holds', format => {
  const folder = scratchDir()
  cpSync(join(FIXTURE, 'private'), folder, { recursive: true })
  withDb(folder, db => {
    migrate(db, MIGRATIONS.slice(0, format))
    const later = [...MIGRATIONS, "ALTER TABLE tasks ADD COLUMN mood TEXT DEFAULT 'calm'"]
    for (const _ of ['upgrade', 'next opening']) migrate(db, later)
    expect([formatOf(db), db.column('SELECT mood FROM tasks')]).toEqual([FORMAT + 1, ['calm', 'calm']])
  })
})

test('a new type of record needs no migration, and its later version reads the stored and the shared ones', async () => {
  const repo = scratchRepo()
  const folder = join(repo.commonDir, 'tmem')
  const typeOf = (field, upgrades) => ({
    name: 'motto',
    table: 'mottoes',
    schema: v.object({ id: v.string(), [field]: v.string() }),
    upgrades,
    identify: ({ id }) => ({ id, taskId: '', time: 0 }),
    share: record => record,
  })
  const [first, second] = [typeOf('text', []), typeOf('words', [({ id, text }) => ({ id, words: text })])]
  mkdirSync(folder)
  cpSync(join(FIXTURE, 'private/tmem.db'), join(folder, 'tmem.db'))
  const older = await openStore(folder, [first], 0, expect.fail)
  addRecord(older.db, { type: first, record: { id: 'a', text: 'stored' } })
  older.db.close()
  repo.write(sharedFile({ format: 2, clone: '0123456789abcdef', kind: 'motto', data: { id: 'b', text: 'shared' } }))

  const { db } = await openStore(folder, [second], 0, expect.fail)
  expect(await readShared(db, repo)).toEqual([])
  expect(allRecords(db, second).map(({ words }) => words)).toEqual(['stored', 'shared'])
  db.close()
  await expect(openStore(folder, [first], 0, expect.fail)).rejects.toThrow('upgrade tmem')
})
