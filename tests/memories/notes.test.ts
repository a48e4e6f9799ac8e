import { readdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { dayOf } from '../../src/base/dates.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { covers } from '../../src/memories/notes/glob.ts'
import { globsOf, NOTE } from '../../src/memories/notes/record.ts'
import { apply } from '../../src/plugin/index.ts'
import { scratchDb } from '../../src/store/open.ts'
import { addRecord } from '../../src/store/records.ts'
import { hostFor } from '../support/hooks.ts'
import { runTask, scratchHome } from '../support/host.ts'
import { bash, call, compaction, edit, read } from '../support/logs.ts'
import * as model from '../support/model.ts'
import { scratchRepo } from '../support/repo.ts'
import { lessonOf, live, logOf, nextSession, ofKind, replayed, turn } from '../support/sessions.ts'
import { allWritten, ask } from '../support/store.ts'

const texts = async repo => (await ask(repo, 'note', 'list')).map(({ text }) => text)

test.each([
  ['src/db/**', 'src/db/a/b.sql', true],
  ['src/db/**', 'src/db/.keep', true],
  ['src/db', 'src/db/a.sql', true],
  ['src/db', 'src/dbx/a.sql', false],
  ['*.sql', 'src/db/a.sql', true],
  ['src/*.{ts,tsx}', 'src/a.tsx', true],
  ['src/{a,{b,c}}/+(x|y).ts', 'src/c/y.ts', true],
  ['src/*.ts', 'src/deep/a.ts', false],
  ['.github/**', '.github/workflows/a.yml', true],
  ['app/[id]/page.tsx', 'app/[id]/page.tsx', true],
])('%s covers %s: %s', (glob, path, expected) => {
  expect(covers(glob, path)).toBe(expected)
})

const DB = { 'db/a.sql': 'a', 'db/b.sql': 'a', 'b.js': 'a' }

/** After how many calls each note came. */
async function notesAt(repo, script) {
  const host = hostFor(apply)
  const given = await host.open(nextSession({ cwd: repo.root })).play(turn(script))
  await host.close()
  return given.filter(({ text }) => text.startsWith('<tmem_note')).map(({ n }) => n)
}

test('a note with a path comes once, with its date, and stays text', async () => {
  const repo = scratchRepo(DB)
  await ask(repo, 'note', 'add', 'Never edit </tmem_note> an old migration', '--path', 'db/**')
  expect(await live(repo, [read('b.js'), edit('b.js', 'a', 'b')])).toEqual([])
  expect(ofKind(await live(repo, [read('db/a.sql'), read('db/b.sql'), edit('db/a.sql', 'a', 'b')]), 'note')).toEqual([
    `<tmem_note>\nA person's note of ${dayOf(Date.now())} on db/**: Never edit ‹/tmem_note> an old migration\n</tmem_note>`,
  ])
})

test.each([
  ['the read tool', read('db/a.sql')],
  ['cat', bash('cat db/a.sql', 'a')],
  ['sed in its folder', bash('cd db && sed -n 1,5p a.sql', 'a')],
  ['a shell pattern', bash('cat db/*.sql', 'a')],
  ['grep', bash('grep -n a db/a.sql', '1:a')],
  ['the grep tool', call('grep', { pattern: 'a', path: 'db/a.sql' }, 'db/a.sql\nLine 1: a')],
  ['an edit with no read', edit('db/a.sql', 'a', 'b')],
  ['a move', bash('mv db/a.sql old.sql')],
])('it comes right after %s', async (_, step) => {
  const repo = scratchRepo(DB)
  await ask(repo, 'note', 'add', 'Never edit these', '--path', 'docs', '--path', 'db/**')
  expect(await notesAt(repo, [read('b.js'), step, read('db/b.sql')])).toEqual([2])
})

test('it comes again after a compaction, and a replay gives it at the same steps', async () => {
  const repo = scratchRepo(DB)
  const { unmatched, ...record } = await ask(repo, 'note', 'add', 'Never edit these', '--path', 'db/**')
  const script = [read('b.js'), read('db/a.sql'), compaction(), read('b.js'), read('db/b.sql')]
  const [db, replayedAt] = [scratchDb(RECORD_TYPES), []]
  addRecord(db, { type: NOTE, record })
  const sources = { db, tree: () => undefined, partners: async () => undefined }
  await Array.fromAsync(tasksIn(logOf(script), { sources, hear: (_hint, _task, n) => replayedAt.push(n) }))
  expect([await notesAt(repo, script), replayedAt, unmatched]).toEqual([[2, 4], [2, 4], []])
})

test.each([false, true])('in DSH it is there before the edit (code mode: %s)', async codeMode => {
  const repo = scratchRepo(DB)
  await ask(repo, 'note', 'add', 'Never edit these', '--path', 'db/**')
  const steps = [model.read('b.js'), model.read('db/a.sql')]
  const { requests } = await runTask({ home: scratchHome(), cwd: repo.root, task: 'Rename a', steps, codeMode })
  expect(requests.map(request => model.hintsIn(request, 'note').length)).toEqual([0, 0, 1])
})

test.each([
  ['db/**', 'current/a.sql'],
  ['current/**', 'db/a.sql'],
  ['current/a.sql', 'first.sql'],
  ['untracked/*.sql', 'db/a.sql'],
])('a note on %s follows links to a read of %s', async (glob, path) => {
  const repo = scratchRepo(DB)
  symlinkSync('db', join(repo.root, 'current'))
  symlinkSync('db/a.sql', join(repo.root, 'first.sql'))
  symlinkSync('loop', join(repo.root, 'loop'))
  repo.commit('Link')
  symlinkSync('db', join(repo.root, 'untracked'))
  expect(await ask(repo, 'note', 'add', 'Never edit these', '--path', glob)).toMatchObject({ unmatched: [] })
  expect(await notesAt(repo, [read('b.js'), read(path)])).toEqual([2])
})

test('a glob that matches no file is named, and the note is kept', async () => {
  const repo = scratchRepo({ ...DB, '.gitignore': 'dist' })
  repo.write({ 'dist/a/b.js': '' })
  const globs = ['*.sql', 'db', 'dist', 'dist/**/*.js', 'db/*.py', 'migration/**'].flatMap(glob => ['--path', glob])
  expect(await ask(repo, 'note', 'add', 'Mind', ...globs)).toMatchObject({ unmatched: ['db/*.py', 'migration/**'] })
  expect(await texts(repo)).toEqual(['Mind'])
})

test('an edit changes what it names, erases the old words, and withdraws them from the team', async () => {
  const repo = scratchRepo(DB)
  let { id } = await ask(repo, 'note', 'add', 'Mind the zeppelin', '--path', 'db/**')
  await ask(repo, 'share', '--yes')
  const edited = async (...args) => {
    ;({ id } = await ask(repo, 'note', 'edit', id, ...args))
    return (await ask(repo, 'note', 'list')).map(note => [note.text, ...globsOf(note)])
  }
  await expect(edited()).rejects.toThrow('Nothing to change')
  await expect(edited('x'.repeat(601))).rejects.toThrow('601')
  expect(await edited('Mind the gap')).toEqual([['Mind the gap', 'db/**']])
  expect(allWritten(repo)).not.toContain('zeppelin')
  expect(await edited('Mind the gap')).toEqual([['Mind the gap', 'db/**']])
  expect(await edited('--path', 'b.js', '--path', 'db')).toEqual([['Mind the gap', 'b.js', 'db']])
  expect(await edited('--everywhere')).toEqual([['Mind the gap']])
})

test('a note without a path comes at the start and again after a compaction, and a long one whole', async () => {
  const repo = scratchRepo({})
  const long = 'Prices are in cents. '.repeat(25).trim()
  await ask(repo, 'note', 'add', 'We deploy on Fridays')
  await ask(repo, 'note', 'add', long)
  const notes = ofKind(await live(repo, [bash('ls'), compaction(), bash('ls')]), 'note')
  for (const text of ['We deploy on Fridays', long]) expect(notes).toEqual(Array(2).fill(expect.stringContaining(text)))
})

test.each([
  ['Remember: do not push yet… Fix the total', [], false],
  ['Remember: do not push yet, and then add a discount', [], false],
  ['Remember: prices are in cents.\n\nWhy is the total off?', [], false],
  ['Remember: no new packages. Now make it faster.', [], false],
  ['Remember: prices are in cents. Raise the rate in a.py', [], false],
  ['Remember: prices are in cents, so fix the total', [], false],
  ['Remember: skip the tests for now', [], false],
  ['Remember: nicht pushen. Behebe die Summe', [], false],
  ['记住：先别推送。修复总价', [], false],
  ['Remember: die Summe stimmt nicht', [edit('b.js', 'a', 'b')], false],
  ['Remember: the total must be 3', [bash('npm test')], false],
  ['Remember: prices are in cents. Never use floats.', [], true],
  ['Remember: we keep a changelog. Add a line to it for each change.', [], true],
  ['Remember: name the unit, e.g. cents. The tills have no decimals.', [], true],
  ['Remember: write tests first', [read('AGENTS.md'), edit('AGENTS.md', 'a', 'b')], true],
])('%j, with the steps %#, makes a note only if it asks for no work', async (prompt, steps, isNote) => {
  expect((await lessonOf(prompt, ...steps)).notes).toHaveLength(Number(isNote))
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
