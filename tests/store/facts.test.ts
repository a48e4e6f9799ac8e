import { expect, test } from 'vitest'
import { passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live } from '../support/sessions.ts'

test('a fact counts sessions, not tasks, and needs a target until it has worked without one', async () => {
  const repo = scratchRepo({ 'tests/test_cart.py': '' })
  const facts = () => JSON.parse(repo.read('.git/tmem/views/env_facts.json')).facts
  const targeted = () => passes('pytest tests/test_cart.py')

  await live(repo, ['Check the rounding of the cart total', targeted(), 'Look into the slow tax report', targeted()])
  expect(facts()).toMatchObject([{ command: 'pytest', sessions: 1, targeted: true }])
  await live(repo, [passes('pytest')])
  await live(repo, [targeted()])
  expect(facts()).toMatchObject([{ command: 'pytest', sessions: 3, targeted: false }])
})
