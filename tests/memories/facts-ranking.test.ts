import { expect, test } from 'vitest'
import { bash } from '../support/logs.ts'
import { notFound, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, replayed } from '../support/sessions.ts'

const factsAfter = async (...scripts) =>
  (await replayed(...scripts, ['Say hello to the team']))[0].text.split('\n').filter(line => line.startsWith('- '))

test('a way comes first, and a one-off spelling is left out', async () => {
  const node = [passes('npm test'), bash('npm run lint')]
  expect(
    await factsAfter(node, node, [notFound('pytest'), passes('uv run pytest')], [passes('npx vitest run')]),
  ).toEqual(['- `uv run pytest` (command not found)', '- lint: `npm run lint`', '- test: `npm test`'])
})

test('the latest word on a command holds', async () => {
  const [before, after] = [
    [notFound('pytest'), passes('bin/test')],
    [notFound('bin/test'), passes('pytest')],
  ]
  expect(await factsAfter(before, before, after)).toEqual(['- test: `pytest`, not `bin/test` (command not found)'])
})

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
