import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { Db } from '../../src/store/db.ts'
import { forget } from '../../src/store/forget.ts'
import { databasePath, openStore } from '../../src/store/open.ts'
import { addRecord } from '../../src/store/records.ts'
import { CLI, run, tmem } from '../support/cli.ts'
import { bash, call, compaction, edit, read, says, turnEnd } from '../support/logs.ts'
import { fails, lacksModule, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, logOf, ofKind } from '../support/sessions.ts'
import { allWritten, ask, stored, summaries } from '../support/store.ts'

/** Every made-up word here starts alike, so that a stem of one is found too. */
const wordsLeftIn = repo => allWritten(repo).match(/.{0,60}zqx\w*/gi) ?? []
const TEST = 'tests/test_zqxsuite.py::test_zqxcase'
const FAILURE = { error: "KeyError: 'zqxerror'", file: 'zqxfile.py', symbol: 'zqxsymbol', tests: [TEST] }
const missing = path => call('read', { file_path: path }, `Error: file not found: ${path}`, { isError: true })
const LINT = bash(
  'golangci-lint run',
  'zqxlinted.go:1:1: Unchecked zqxmessage (errcheck)\n\tdefer zqxrows.Close()\n\t^\n1 issues:',
  1,
)

function repoWithWork() {
  const repo = scratchRepo({
    'package.json': '{ "scripts": { "build:zqx": "" } }',
    '.gitignore': 'made/\n',
    'bin/generate': '#!/bin/sh\nmkdir made && touch made/zqxmade.js\n',
  })
  repo.write({
    'zqxfile.py': 'def zqxsymbol():\n    return zqxold\n',
    'zqxlinted.go': 'defer zqxrows.Close()\n',
    'zqxright.yaml': '',
  })
  return repo
}

test('after forget, no word of a task is left in any table or file, for every type of record', async () => {
  const repo = repoWithWork()
  const { change, run } = callsIn(repo)
  await live(repo, [
    'Mend the zqxprompt',
    run('bin/generate'),
    lacksModule('npm run build:zqx'),
    bash('npm install', 'added 3 packages'),
    bash('npm run build:zqx'),
    missing('zqxright.yml'),
    read('zqxright.yaml', 'zqxread'),
    fails(FAILURE),
    change('zqxfile.py', 'zqxold', 'zqxnew'),
    passes(),
    says('The zqxconclusion is in.'),
    turnEnd(),
    'Also do the zqxfollowup',
    LINT,
    change('zqxlinted.go', 'defer zqxrows.Close()', 'defer zqxquietly(zqxrows)'),
    bash('golangci-lint run', '0 issues.'),
    passes(),
    compaction(),
    turnEnd(),
    'Remember: the zqxnote comes first',
  ])
  await live(repo, [
    'Go on with zqxfile.py',
    lacksModule('npm run build:zqx'),
    edit('zqxother.py', 'a', 'b'),
    fails(FAILURE),
  ])
  await live(repo, ['Explain the taxes'])
  await ask(repo, 'share', '--yes')
  await ask(repo, 'sync')
  await ask(repo, 'report')
  // A pin is no task's.
  expect(RECORD_TYPES.filter(type => stored(repo, type.table).length === 0).map(type => type.name)).toEqual(['pin'])

  for (const { id } of summaries(repo).filter(task => /zqx/.test(task.prompt))) {
    if (summaries(repo).some(task => task.id === id)) await ask(repo, 'forget', id)
  }
  expect(wordsLeftIn(repo)).toEqual([])
  expect(summaries(repo)).toMatchObject([{ prompt: 'Explain the taxes' }])
})

test('a task takes its subagents’ tasks with it, and the copies that were set aside', async () => {
  const repo = repoWithWork()
  const options = { id: 'parent', startedAt: 1_790_000_000_000 }
  await live(repo, ['Mend the zqxprompt', passes(), passes()], options)
  const header = { origin: 'subagent', parentSession: 'parent' }
  await live(repo, ['Look into the zqxpart', passes()], { startedAt: options.startedAt + 2000, header })
  repo.write({ '.git/tmem/tmem.db.corrupt-1': 'zqxprompt', '.git/tmem/views/.draft-1': 'zqxprompt' })
  await ask(repo, 'forget', summaries(repo)[0].id)
  expect(wordsLeftIn(repo)).toEqual([])
})

test('forget needs four characters of an id', async () => {
  const repo = repoWithWork()
  await live(repo, [passes()])
  const [{ id }] = summaries(repo)
  await expect(ask(repo, 'forget', id.slice(0, 3))).rejects.toThrow('at least four characters')
  expect(await ask(repo, 'forget', id.slice(0, 4))).toMatchObject({ forgotten: [id] })
})

test('a subagent’s task takes its report out of its parent, also when the log is read again', async () => {
  const repo = repoWithWork()
  const options = { id: 'parent', cwd: repo.root, startedAt: 1_790_000_000_000 }
  const report = call('subagent', { prompt: 'Look' }, 'The zqxcause is a stale cache.')
  const parent = logOf(['Mend the cart', passes(), report, passes()], options)
  const header = { origin: 'subagent', parentSession: 'parent' }
  const script = ['Look into the zqxpart', says('The zqxcause is a stale cache.')]
  await ask(repo, 'capture', parent, logOf(script, { cwd: repo.root, startedAt: options.startedAt + 2000, header }))
  expect(summaries(repo)[0].reports).toHaveLength(1)
  await ask(repo, 'forget', summaries(repo)[1].id)
  expect(wordsLeftIn(repo)).toEqual([])
  await ask(repo, 'capture', parent)
  expect(wordsLeftIn(repo)).toEqual([])
  expect(summaries(repo)).toMatchObject([{ prompt: 'Mend the cart' }])
})

test('a repair that the next task finished is forgotten with the task in which its failure was', async () => {
  const repo = repoWithWork()
  const mended = [bash('npm install', 'added 3 packages'), bash('npm run build')]
  const failure = bash('npm run build', "Error: Cannot find module 'zqxmodule'", 1)
  await live(repo, ['Mend the zqxprompt', failure, turnEnd(), 'Install the packages and build the whole shop', mended])
  expect(stored(repo, 'repairs')).toHaveLength(1)
  await ask(repo, 'forget', summaries(repo).find(task => /zqx/.test(task.prompt)).id)
  expect(wordsLeftIn(repo)).toEqual([])
  expect(summaries(repo)).toHaveLength(1)
})

const raising = land => [
  `Update the tax rate for ${land}`,
  ...['a.py', 'b.py'].map(file => edit(file, 'rate = 1', 'rate = 2')),
  passes(),
]

test.each([0, 1, 2])('task %i of a playbook goes alone, and the playbook is made anew', async which => {
  const repo = scratchRepo({ 'a.py': 'rate = 2\n', 'b.py': 'rate = 2\n' })
  await ask(repo, 'capture', ...['Germany', 'France', 'Spain'].map(land => logOf(raising(land))))
  await ask(repo, 'share', '--yes')
  const tasks = summaries(repo)
  const [{ id, intent }] = tasks.splice(which, 1)
  const { stdout } = tmem(['forget', id], { cwd: repo.root })
  expect(stdout).toContain(`Forgot task ${id} (${intent}).\nIts playbook is made anew from 2 other tasks`)
  expect(summaries(repo)).toEqual(tasks)
  expect(await ask(repo, 'list')).toMatchObject([{ mergeCount: 2 }])
  expect(stored(repo, 'playbooks').filter(playbook => playbook.id === id)).toEqual([])
})

test('a subagent that the next task started at once stays', async () => {
  const repo = repoWithWork()
  await live(repo, ['Mend the cart total', passes(), turnEnd(), 'Explain how taxes are rounded', passes()], { id: 'p' })
  const [first, second] = summaries(repo)
  const header = { origin: 'subagent', parentSession: 'p' }
  await live(repo, ['Look into the rounding', passes()], { startedAt: second.time - 1000, header })
  await ask(repo, 'forget', first.id)
  expect(summaries(repo)).toHaveLength(2)
})

test('another session’s hint keeps its text while a memory in it remains, less the forgotten words', async () => {
  const repo = repoWithWork()
  await live(repo, [passes(), bash('npm run build:zqx')])
  await live(repo, ['Test the shop', passes()])
  await live(repo, ['Say hello to the team'])
  const [first, second] = summaries(repo)
  const texts = () => stored(repo, 'hints').map(hint => hint.said?.text)
  expect(texts()).toEqual(Array(2).fill(expect.stringMatching(/pytest.*build:zqx|build:zqx.*pytest/s)))
  await ask(repo, 'forget', first.id)
  expect(texts()).toEqual(Array(2).fill(expect.stringContaining('pytest')))
  expect(wordsLeftIn(repo)).toEqual([])
  await ask(repo, 'forget', second.id)
  expect(texts()).toEqual([undefined, undefined])
})

test('a failure that a forgotten task showed gone stays gone', async () => {
  const repo = scratchRepo({ 'shop/cart.py': '', 'tests/test_cart.py': '' })
  const isToldOld = async () =>
    ofKind(await live(repo, ['Look at the taxes', edit('tax.md', 'a', 'b'), fails()]), 'known').length > 0
  await live(repo, ['Check the cart', fails()])
  expect(await isToldOld()).toBe(true)
  await live(repo, ['Run the zqxprompt', passes()])
  await ask(repo, 'forget', summaries(repo).at(-1).id)
  expect(await isToldOld()).toBe(false)
})

test('a record may leave a residue, which outlasts a lost database and goes with its own id', async () => {
  const [repo, id, taskId] = [scratchRepo(), 'a'.repeat(16), 'b'.repeat(16)]
  const type = { name: 'pass', table: 'passes', identify: one => one, residue: one => ({ ...one, test: '' }) }
  const open = () => openStore(join(repo.commonDir, 'tmem'), [type], 0, expect.fail)
  const first = await open()
  await first.db.write(() => addRecord(first.db, { type, record: { id, taskId, time: 1, test: 'zqxtest' } }))
  await forget(first, repo, [taskId])
  first.db.close()
  expect(wordsLeftIn(repo)).toEqual([])
  rmSync(databasePath(first.folder))
  const second = await open()
  expect(stored(repo, 'passes')).toEqual([{ id, taskId, time: 1, test: '' }])
  await forget(second, repo, [id])
  second.db.close()
  expect(stored(repo, 'passes')).toEqual([])
})

test('forget says so while a reader keeps the old words alive, and sync erases them afterwards', async () => {
  const repo = repoWithWork()
  await live(repo, ['Mend the zqxprompt', passes()])
  const [{ id }] = summaries(repo)
  const reader = new Db(join(repo.commonDir, 'tmem/tmem.db'))
  reader.raw.exec('BEGIN; SELECT * FROM summaries')
  const { status, stderr } = tmem(['forget', id], { cwd: repo.root })
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/is forgotten, but.*is reading/) })
  reader.raw.exec('COMMIT')
  expect(tmem(['doctor'], { cwd: repo.root }).stdout).toMatch(/fault +Store +Forgotten words/)
  await ask(repo, 'sync')
  expect(wordsLeftIn(repo)).toEqual([])
  reader.close()
})

test('with too little room, forget says truly what came of it, and can be run again', async () => {
  const repo = repoWithWork()
  await live(repo, ['Mend the zqxprompt', passes()])
  const [{ id }] = summaries(repo)
  // A limit on file size stops writes as a full disk does.
  const forgetWithin = kb =>
    run('bash', ['-c', `trap "" XFSZ; ulimit -f ${kb}; exec "$@"`, 'bash', process.execPath, CLI, 'forget', id], {
      cwd: repo.root,
    })
  const said = []
  for (let kb = 40; summaries(repo).length > 0; kb += 100) said.push(forgetWithin(kb))
  const failure = words => ({ status: 1, stderr: expect.stringMatching(words) })
  expect(said.pop()).toMatchObject(failure(/is forgotten, but its words may still be.*as the disk/))
  expect(said).not.toEqual([])
  for (const earlier of said) expect(earlier).toMatchObject(failure(/Nothing was forgotten, as the disk/))
  await ask(repo, 'forget', id)
  expect(wordsLeftIn(repo)).toEqual([])
})
