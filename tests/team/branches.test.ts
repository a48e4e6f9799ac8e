import { expect, test } from 'vitest'
import { passes } from '../support/outputs.ts'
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
