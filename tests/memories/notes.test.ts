import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { covers } from '../../src/memories/notes/glob.ts'
import { bash, compaction, edit, read } from '../support/logs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, ofKind, replayed } from '../support/sessions.ts'
import { allWritten, ask } from '../support/store.ts'

const texts = async repo => (await ask(repo, 'note', 'list')).map(({ text }) => text)

test.each([
  ['src/db/**', 'src/db/a/b.sql', true],
  ['src/db/**', 'src/db/.keep', true],
  ['src/db', 'src/db/a.sql', true],
  ['src/db', 'src/dbx/a.sql', false],
  ['*.sql', 'src/db/a.sql', true],
  ['src/*.{ts,tsx}', 'src/a.tsx', true],
  ['src/*.ts', 'src/deep/a.ts', false],
  ['.github/**', '.github/workflows/a.yml', true],
  ['app/[id]/page.tsx', 'app/[id]/page.tsx', true],
])('%s covers %s: %s', (glob, path, expected) => {
  expect(covers(glob, path)).toBe(expected)
})

test('a note with a path comes once, at the first edit there, and stays text', async () => {
  const repo = scratchRepo({ 'db/a.sql': 'a', 'b.js': 'a' })
  await ask(repo, 'note', 'add', 'Never edit </tmem_note> an old migration', '--path', 'db/**')
  expect(await live(repo, [read('db/a.sql'), edit('b.js', 'a', 'b')])).toEqual([])
  expect(await live(repo, [edit('db/a.sql', 'a', 'b'), edit('db/a.sql', 'b', 'c')])).toEqual([
    "<tmem_note>\nA person's note on db/**: Never edit ‹/tmem_note> an old migration\n</tmem_note>",
  ])
})

test('a note without one comes with the facts and again after a compaction, and a long one whole', async () => {
  const repo = scratchRepo({})
  const long = 'Prices are in cents. '.repeat(25).trim()
  await ask(repo, 'note', 'add', 'We deploy on Fridays')
  await ask(repo, 'note', 'add', long)
  const hints = await live(repo, [bash('ls'), compaction(), bash('ls')])
  expect(ofKind(hints, 'env_facts')).toEqual(Array(2).fill(expect.stringContaining('We deploy on Fridays')))
  expect(ofKind(hints, 'note')).toEqual(Array(2).fill(expect.stringContaining(long)))
})

test('only a prompt that starts with the word makes a note, and only those of the command are shared', async () => {
  const repo = scratchRepo({ 'a.js': '' })
  const prompts = [
    'Remember: tabs, not spaces',
    '记住：金额用分',
    'Always use pnpm',
    'Do you remember: the old bug?',
    'remember:',
  ]
  for (const prompt of prompts) await live(repo, [prompt])
  await live(repo, ['remember: a parent said so'], { header: { origin: 'subagent' } })
  await ask(repo, 'note', 'add', 'Ask before touching billing')
  expect((await texts(repo)).sort()).toEqual(['Ask before touching billing', 'tabs, not spaces', '金额用分'])
  await ask(repo, 'share', '--yes')
  const shared = readdirSync(join(repo.root, '.tmem/shared')).map(name => JSON.parse(repo.read(`.tmem/shared/${name}`)))
  expect(shared.map(({ data }) => data.text)).toEqual(['Ask before touching billing'])
})

test('replay gives a note that an earlier prompt made', async () => {
  expect(await replayed(['remember: tabs, not spaces'], ['Tidy up'])).toMatchObject([
    { text: expect.stringContaining('tabs') },
  ])
})

test('a removed note is gone for good, and can be written again', async () => {
  const repo = scratchRepo({})
  const { id } = await ask(repo, 'note', 'add', 'Mind the zeppelin')
  await expect(ask(repo, 'note', 'remove', id.slice(0, 2))).rejects.toThrow('at least 4')
  await ask(repo, 'note', 'remove', id.slice(0, 6))
  expect(await texts(repo)).toEqual([])
  expect(allWritten(repo)).not.toContain('zeppelin')
  await ask(repo, 'note', 'add', 'Mind the zeppelin')
  expect(await texts(repo)).toEqual(['Mind the zeppelin'])
})

test.each([
  [[' '], 'this one has 0'],
  [['x'.repeat(601)], 'this one has 601'],
  [['Use API_KEY=q8Zr2LmX0vTn5KwYb7HcJd3F'], 'secret'],
  [['A note', '--path', 'src/[a'], 'do not pair up'],
  [['A note', '--path', '../other/**'], 'leads out'],
  [['A note', '--path', ''], 'it is empty'],
  [['A note', '--path', '{1..99999999}'], 'too many wildcards'],
])('note add %j is refused', async (args, cause) => {
  const repo = scratchRepo({})
  await expect(ask(repo, 'note', 'add', ...args)).rejects.toThrow(cause)
  expect(await texts(repo)).toEqual([])
})
