import { expect, test } from 'vitest'
import { passes } from '../support/outputs.ts'
import { repoAt, scratchDir } from '../support/repo.ts'
import { live } from '../support/sessions.ts'
import { ask } from '../support/store.ts'
import { cloneOf, learn, MENDING, mendedRepo, recordsOf, share, sharedText, sharing } from './support.ts'

/** What the post-commit hook runs. */
async function commit(repo, message) {
  repo.commit(message)
  await ask(repo, 'sync')
}

test('with --auto, a commit on an older branch writes no record again, and the way back is free', async () => {
  const repo = await sharing(MENDING, MENDING, MENDING, MENDING)
  await ask(repo, 'share', '--auto', '--yes')
  repo.git('switch', '--create', 'older', 'HEAD~')
  await commit(repo, 'Work on the older branch')
  expect(recordsOf(repo)).toEqual({})
  repo.git('checkout', 'main')
  expect(repo.git('status', '--porcelain')).toBe('')
})

test('records removed with git rm stay removed', async () => {
  const repo = await sharing(MENDING, MENDING, MENDING, MENDING)
  await ask(repo, 'share', '--auto', '--yes')
  repo.git('rm', '-r', '.tmem/shared')
  await commit(repo, 'Remove the records')
  await ask(repo, 'share', '--yes')
  expect(recordsOf(repo)).toEqual({})
})

test('with --auto, a commit changes no record that is already there', async () => {
  const repo = mendedRepo()
  await ask(repo, 'share', '--auto', '--yes')
  await live(repo, MENDING)
  expect(sharedText(repo)).toContain('"playbook"')
  repo.write({ 'shop/cart.py': '' })
  await commit(repo, 'Go on')
  expect(repo.git('status', '--porcelain')).toBe('')
})

test.each([
  ['into main', ['switch', 'main'], 'topic'],
  ['into the branch', ['switch', 'topic'], 'main'],
])('shared on one branch and forgotten on another, a record is withdrawn by a merge %s', async (_name, to, other) => {
  const repo = mendedRepo()
  await learn(repo, MENDING, [passes('npm run build')])
  repo.git('switch', '--create', 'topic')
  await share(repo)
  repo.git('switch', 'main')
  const [{ id }] = await ask(repo, 'list')
  expect(await ask(repo, 'forget', id)).toMatchObject({ withdrawn: 3 })
  repo.commit('Forget')
  repo.git(...to)
  repo.git('merge', '--no-edit', other)

  const teammate = cloneOf(repo)
  expect(await ask(teammate, 'status')).toMatchObject({ traces: 0, repairs: 0, facts: 1 })
  await commit(repo, 'Go on')
  expect(sharedText(repo)).not.toContain('cart')
})

test('a teammate who had the record loses it with the pull', async () => {
  const repo = await sharing(MENDING)
  const teammate = cloneOf(repo)
  expect(await ask(teammate, 'status')).toMatchObject({ traces: 1 })
  repo.git('switch', '--create', 'older', 'HEAD~')
  await ask(repo, 'forget', (await ask(repo, 'list'))[0].id)
  repo.commit('Forget')
  teammate.git('pull', '--no-rebase', '--no-edit', 'origin', 'older')
  expect(await ask(teammate, 'status')).toMatchObject({ traces: 0, repairs: 0, sharedRecords: 0 })
})

test.each([
  ['git clean', repo => repo.git('clean', '-fd')],
  ['a commit that was undone', repo => [repo.commit('Share'), repo.git('reset', '--hard', 'HEAD~')]],
])('records that were lost to %s are written again', async (_name, lose) => {
  const repo = mendedRepo()
  await learn(repo, MENDING, MENDING, MENDING, MENDING)
  await ask(repo, 'share', '--yes')
  const written = recordsOf(repo)
  lose(repo)
  expect(recordsOf(repo)).toEqual({})
  await ask(repo, 'share', '--yes')
  expect(recordsOf(repo)).toEqual(written)
})

test('records that wait in a stash or in another worktree are not written again', async () => {
  const [repo, other] = [mendedRepo(), repoAt(scratchDir())]
  repo.git('worktree', 'add', other.root)
  await learn(repo, MENDING)
  await ask(repo, 'share', '--yes')
  expect((await ask(other, 'share', '--yes')).shared).toEqual([])
  repo.git('stash', '--include-untracked')
  expect((await ask(repo, 'share', '--yes')).shared).toEqual([])
})

test.each([
  ['forget', 'share', async repo => ask(repo, 'forget', (await ask(repo, 'lookup', 'cart'))[0].id)],
  ['fact unpin', 'sync', repo => ask(repo, 'fact', 'unpin', 'make check')],
])('what %s withdrew and git reset brought back stays unread, and %s withdraws it again', async (_, next, withdraw) => {
  const repo = mendedRepo()
  await learn(repo, MENDING)
  await ask(repo, 'fact', 'add', 'make check')
  await share(repo)
  await withdraw(repo)
  const [withdrawn, facts] = [recordsOf(repo), await ask(repo, 'fact', 'list')]
  repo.git('reset', '--hard')
  expect(recordsOf(repo)).not.toEqual(withdrawn)
  expect(await ask(repo, 'fact', 'list')).toEqual(facts)
  await ask(repo, next)
  expect(recordsOf(repo)).toEqual(withdrawn)
})

test('a marker that was never committed is written again, and one that was is not', async () => {
  const repo = await sharing(MENDING)
  repo.git('switch', '--create', 'older', 'HEAD~')
  await ask(repo, 'forget', (await ask(repo, 'list'))[0].id)
  const markers = recordsOf(repo)
  repo.git('clean', '-fd')
  await share(repo)
  expect(recordsOf(repo)).toEqual(markers)
  repo.git('switch', '--create', 'oldest', 'HEAD~')
  await ask(repo, 'sync')
  expect(recordsOf(repo)).toEqual({})
})

test('a pin that was taken back can be shared anew', async () => {
  const repo = mendedRepo()
  for (const args of [['add'], ['unpin'], ['add']]) {
    await ask(repo, 'fact', ...args, 'make check')
    await share(repo)
  }
  expect(await ask(cloneOf(repo), 'fact', 'list')).toMatchObject([{ command: 'make check' }])
})
