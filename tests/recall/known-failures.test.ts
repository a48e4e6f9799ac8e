import { expect, test } from 'vitest'
import { fails, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, ofKind } from '../support/sessions.ts'

const OLD = 'tests/test_cart.py::test_total'

function setUp() {
  const repo = scratchRepo({ 'a.py': 'x = 1\n' })
  const { run, change } = callsIn(repo)
  const work = change('a.py', 'x', 'xx')
  const isKnown = async () =>
    ofKind(await live(repo, [work, fails()]), 'known_failure').some(hint => hint.includes(OLD))
  return { repo, run, work, isKnown }
}

test('a failure after a stash is known from then on, until one pass', async () => {
  const { repo, run, work, isKnown } = setUp()
  await live(repo, [work, run('git stash'), fails(), run('git stash pop')])
  expect(await isKnown()).toBe(true)
  await live(repo, [passes('pytest tests/test_other.py')])
  expect(await isKnown()).toBe(true)
  await live(repo, [passes('pytest')])
  expect(await isKnown()).toBe(false)
})

test('a failure after the task’s or the user’s changes is not', async () => {
  const { repo, run, work, isKnown } = setUp()
  await live(repo, [work, run('git commit -am Work'), fails()])
  expect(await isKnown()).toBe(false)
  await live(repo, [fails()])
  expect(await isKnown()).toBe(false)
})

test('a failure on another branch says nothing of this one', async () => {
  const { repo, isKnown } = setUp()
  repo.git('switch', '--create', 'other')
  repo.commit('Break it')
  await live(repo, [fails()])
  repo.git('switch', 'main')
  expect(await isKnown()).toBe(false)
  repo.git('switch', 'other')
  expect(await isKnown()).toBe(true)
})
