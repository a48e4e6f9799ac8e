import { execFileSync } from 'node:child_process'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { statusOf } from '../../src/git/tree.ts'
import { after } from '../support/hooks.ts'
import { event } from '../support/logs.ts'
import { passes } from '../support/outputs.ts'
import { repoAt, scratchDir, scratchRepo } from '../support/repo.ts'
import { callsIn, live } from '../support/sessions.ts'
import { ask, pathsOf, stored, summaries } from '../support/store.ts'

vi.mock('../../src/git/tree.ts', { spy: true })

const TWO = 'def first():\n    return 1\n\ndef second():\n    return 2\n'
const TOOLS = { 'tools/rewrite': '#!/bin/sh\nsed -i s/1/7/ "$@"\n', 'tools/remove': '#!/bin/sh\nrm "$@"\n' }
const sources = (count, text = TWO) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`f${n}.py`, text]))

/** Its index is a large tree's, though the files in it are not checked out. */
function largeRepo() {
  const repo = scratchRepo({ ...TOOLS, ...sources(6) })
  const paths = Array.from({ length: 4000 }, (_, n) => `far/${'a'.repeat(220)}${n}`)
  const blob = repo.git('rev-parse', 'HEAD:f0.py')
  const git = (lines, ...args) => execFileSync('git', args, { cwd: repo.root, input: `${lines.join('\n')}\n` })
  git(
    paths.map(path => `100644 ${blob}\t${path}`),
    'update-index',
    '--index-info',
  )
  git(paths, 'update-index', '--skip-worktree', '--stdin')
  repo.git('commit', '--quiet', '--message', 'Grow')
  return repo
}

test('an edit is seen among 150 dirty files, without the changes that were there', async () => {
  const repo = scratchRepo({ ...TOOLS, ...sources(150) })
  repo.write(sources(150, TWO.replace('2', '20')))
  await live(repo, [callsIn(repo).run('tools/rewrite f99.py'), passes()])
  expect(summaries(repo)[0].files).toEqual([{ path: 'f99.py', op: 'update', symbols: ['first'] }])
})

test('in a large tree a script costs one git status, and the user’s edits stay the user’s', async () => {
  const repo = largeRepo()
  const { run, change } = callsIn(repo)
  repo.write({ 'f0.py': TWO.replace('2', '20') })
  const userEdits = async () => {
    repo.write({ 'f3.py': '' })
    await sleep(50)
  }
  vi.mocked(statusOf).mockClear()
  await live(repo, [
    run('tools/rewrite f0.py f1.py'),
    change('f2.py', '2', '3'),
    after(userEdits, run('tools/rewrite f2.py')),
    run('tools/remove f4.py'),
  ])
  expect(statusOf).toHaveBeenCalledTimes(1 + 3)
  const [summary] = summaries(repo)
  expect(pathsOf(summary)).toEqual(['f0.py', 'f1.py', 'f2.py', 'f4.py'])
  expect(summary.diff).not.toContain('20')
})

test('in a large tree, what a merge brought between two scripts is not the task’s', async () => {
  const repo = largeRepo()
  repo.git('switch', '--quiet', '--create', 'upstream')
  repo.commit('Theirs', { 'f1.py': TWO.replace('2', '20') })
  repo.git('switch', '--quiet', 'main')
  const { run } = callsIn(repo)
  await live(repo, [run('tools/rewrite f0.py'), run('git merge upstream'), run('tools/rewrite f1.py')])
  const [summary] = summaries(repo)
  expect(pathsOf(summary)).toEqual(['f0.py', 'f1.py'])
  expect(summary.diff).not.toContain('20')
})

test('a file too large to parse is guarded by its edited line', async () => {
  const repo = scratchRepo({ 'large.py': `${TWO}${'# filler\n'.repeat(40_000)}`, 'small.py': TWO })
  const { change } = callsIn(repo)
  await live(repo, [change('large.py', 'return 1', 'return 10'), change('small.py', '1', '5'), passes()])
  expect(stored(repo, 'playbooks')[0].guards).toMatchObject([
    { path: 'large.py', symbols: [], text: 'return 10' },
    { path: 'small.py', symbols: [{ name: 'first' }] },
  ])
  expect(await ask(repo, 'list')).toMatchObject([{ status: 'L0' }])
  repo.git('checkout', 'large.py')
  expect(await ask(repo, 'list')).toMatchObject([{ status: 'L1' }])
})

test.each([
  ['working-directory/change', repo => join(repo.root, '.agents/worktrees/fix')],
  ['workspace-root/change', () => join(scratchDir(), 'fix')],
])('after %s into a worktree, edits are seen and guarded there', async (type, folderFor) => {
  const repo = scratchRepo({ ...TOOLS, ...sources(2), '.gitignore': '.agents\n' })
  const linked = repoAt(folderFor(repo))
  repo.git('worktree', 'add', '--quiet', '-b', 'fix', linked.root)
  const { run, change } = callsIn(linked)
  const script = [run('tools/rewrite f0.py'), change('f1.py', '2', '3'), passes()]
  await live(repo, ['Mend both', event(type, { cwd: linked.root }), ...script])
  expect(summaries(repo)).toMatchObject([
    {
      branch: 'fix',
      files: [
        { path: 'f0.py', symbols: ['first'] },
        { path: 'f1.py', symbols: ['second'] },
      ],
    },
  ])
})

test('a session that wanders into another repository stores nothing there', async () => {
  const [repo, other] = [scratchRepo(sources(1)), scratchRepo(sources(1))]
  const away = event('working-directory/change', { cwd: other.root })
  await live(repo, ['Mend it', away, callsIn(other).change('f0.py', '1', '5')])
  expect(summaries(repo).map(pathsOf)).toEqual([[]])
  expect(() => summaries(other)).toThrow()
})
