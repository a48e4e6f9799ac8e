import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { after, doing, hostFor } from '../support/hooks.ts'
import { runTask, scratchHome } from '../support/host.ts'
import { bash } from '../support/logs.ts'
import * as model from '../support/model.ts'
import { lacksModule, passes } from '../support/outputs.ts'
import { repoAt, scratchDir, scratchRepo } from '../support/repo.ts'
import { callsIn, live, nextSession, ofKind, turn } from '../support/sessions.ts'
import { ask, pathsOf, stored, summaries } from '../support/store.ts'

const TWO = 'def first():\n    return 1\n\ndef second():\n    return 2\n'
const FILES = { 'a.py': TWO, 'b.py': TWO, 'c.py': TWO, 'tools/rewrite': '#!/bin/sh\nsed -i s/1/7/ "$@"\n' }

test('Git shows what a command changed, also when the agent commits on the way', async () => {
  const repo = scratchRepo(FILES)
  const { run } = callsIn(repo)
  await live(repo, [
    run('tools/rewrite a.py && git commit -qam Work'),
    run('sed -i s/2/3/ b*.py'),
    run('sed -i s/none/x/ c.py'),
    passes(),
  ])
  expect(summaries(repo)[0].files).toEqual([
    { path: 'a.py', op: 'update', symbols: ['first'] },
    { path: 'b.py', op: 'update', symbols: ['second'] },
  ])
})

test('of the texts parsed while the model thinks, none of an ignored file is stored', async () => {
  const repo = scratchRepo({ ...FILES, '.gitignore': 'local.py' })
  repo.write({ 'local.py': TWO })
  const { change } = callsIn(repo)
  const steps = [change('local.py', 'first', 'private'), change('a.py', 'first', 'final'), passes()]
  await live(
    repo,
    steps.map(step => after(() => sleep(200), step)),
  )
  expect(stored(repo, 'outlines').map(symbols => symbols.map(({ name }) => name))).toEqual([['final', 'second']])
})

test('the user’s changes, before the task or during it, are not the task’s', async () => {
  const repo = scratchRepo(FILES)
  repo.write({ 'a.py': TWO.replace('2', '20'), 'notes.txt': 'mine' })
  const { run } = callsIn(repo)
  const userEdits = () => repo.write({ 'c.py': '', 'b.py': repo.read('b.py').replace('2', '30') })
  await live(repo, [run('tools/rewrite a.py b.py'), after(userEdits, run('sed -i s/7/8/ b.py')), passes()])
  const [{ files, diff }] = summaries(repo)
  expect(files.map(({ path, symbols }) => [path, ...symbols])).toEqual([
    ['a.py', 'first'],
    ['b.py', 'first'],
  ])
  expect(diff).not.toMatch(/20|30/)
})

test('a second session’s edit, in the middle of a command, is not the task’s', async () => {
  const repo = scratchRepo(FILES)
  const { run, change } = callsIn(repo)
  const host = hostFor(apply)
  const [first, second] = [0, 1].map(() => host.open(nextSession({ cwd: repo.root })))
  const rewrite = run('tools/rewrite a.py')
  const slowly = doing(rewrite, () => second.play(turn(['Second', change('b.py', '2', '3')])).then(rewrite.run))
  await first.play(turn(['First', slowly]))
  await host.close()
  expect(summaries(repo).map(pathsOf)).toEqual([['a.py'], ['b.py']])
})

test('nor is the edit of a session in another DSH process, which ends before the command does', async () => {
  const repo = scratchRepo({ ...FILES, '.gitignore': '*.flag' })
  const inDsh = (task, ...steps) => runTask({ home: scratchHome(), cwd: repo.root, task, steps })
  repo.commit('Wait', { 'tools/slowly': '#!/bin/sh\ntouch on.flag\nuntil [ -e go.flag ]; do sleep 0.05; done\n' })
  const first = inDsh('First', model.bash('tools/slowly && tools/rewrite a.py'))
  const onceBegun = async () => {
    await expect.poll(() => repo.read('on.flag'), { timeout: 60_000 }).toBe('')
    return model.read('b.py')
  }
  await inDsh('Second', onceBegun, model.edit('b.py', '2', '3')).finally(() => repo.write({ 'go.flag': '' }))
  await first
  expect(summaries(repo).map(pathsOf).sort()).toEqual([['a.py'], ['b.py']])
})

test('an edit that was restored, and what a pull brought, are not kept', async () => {
  const repo = scratchRepo(FILES)
  repo.git('switch', '--create', 'upstream')
  repo.commit('Theirs', { 'c.py': '' })
  repo.git('switch', 'main')
  const { run, change } = callsIn(repo)
  await live(repo, [
    change('a.py', '1', '5'),
    run('git checkout a.py'),
    run('git merge upstream'),
    change('b.py', '1', '5'),
  ])
  expect(summaries(repo).map(pathsOf)).toEqual([['b.py']])
})

test('a subfolder, a linked worktree that is then removed, and git clean leave one whole memory', async () => {
  const repo = scratchRepo({ 'web/package.json': '{ "scripts": { "build": "" } }' })
  const linked = repoAt(scratchDir())
  repo.git('worktree', 'add', '--detach', linked.root)
  await live(linked, [lacksModule(), bash('npm install'), bash('npm run build')], { cwd: join(linked.root, 'web') })
  repo.git('worktree', 'remove', linked.root)
  await ask(repo, 'sync')
  repo.git('clean', '-fdx')
  mkdirSync(join(repo.root, 'docs'))
  const hints = await live(repo, [lacksModule('cd ../web && npm run build')], { cwd: join(repo.root, 'docs') })
  expect(ofKind(hints, 'env_facts')).toEqual([expect.stringContaining('`npm run build` in web')])
  expect(ofKind(hints, 'repair')).toEqual([expect.stringContaining('Run first, in web: npm install\n')])
  expect(JSON.parse(repo.read('.git/tmem/views/env_facts.json')).facts).toHaveLength(1)
  expect(repo.git('status', '--porcelain')).toBe('')
})
