import { expect, test, vi } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { bash } from '../support/logs.ts'
import { fails, lacksModule, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, ofKind } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

async function taught() {
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "build": "" } }', 'a.py': 'x' })
  await live(repo, [lacksModule(), bash('npm install'), bash('npm run build')])
  return repo
}

test('all hints stay within 7,000 characters, and room is left for a repair', async () => {
  const repo = await taught()
  for (let n = 0; n < 9; n++) await ask(repo, 'fact', 'add', `make test-${'x'.repeat(90)}-${n}`)
  const failures = Array.from({ length: 30 }, (_, n) =>
    fails({ command: `pytest t${n}.py`, tests: [`t${n}.py::test_${'y'.repeat(150)}`] }),
  )
  await live(repo, failures)
  const hints = await live(repo, [callsIn(repo).change('a.py', 'x', 'y'), ...failures, lacksModule()])
  expect(hints[0]).toMatch(/^<tmem_env_facts>/)
  expect(hints[0].length).toBeLessThanOrEqual(1000)
  expect(ofKind(hints, 'known_failure').length).toBeLessThan(failures.length)
  expect(hints.join('').length).toBeGreaterThan(5500)
  expect(hints.join('').length).toBeLessThanOrEqual(7000)
  expect(hints.at(-1)).toMatch(/^<tmem_repair>/)
})

test('with nothing to say, nothing is added', async () => {
  expect(await live(scratchRepo({ 'a.py': '' }), ['Fix a.py', fails(), passes()])).toEqual([])
})

test('each kind of hint and each budget can be set', async () => {
  const repo = await taught()
  const kindsWith = async config => (await live(repo, [lacksModule()], { config })).map(hint => /\w+/.exec(hint)[0])
  expect(await kindsWith({})).toEqual(['tmem_env_facts', 'tmem_repair'])
  expect(await kindsWith({ hints: { facts: false } })).toEqual(['tmem_repair'])
  expect(await kindsWith({ hints: { repair: false } })).toEqual(['tmem_env_facts'])
  expect(await kindsWith({ budgets: { hint: 50 } })).toEqual(['tmem_env_facts'])
  expect(await kindsWith({ budgets: { total: 0 } })).toEqual([])
  expect(hostFor(apply, { config: { tools: false } }).tools.size).toBe(0)
})

test('a faulty setting is named, and the others hold', async () => {
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true)
  const hints = await live(await taught(), [lacksModule()], {
    config: { hints: { facts: false, repiar: false }, budgets: { hint: '9' } },
  })
  expect(stderr.mock.calls.flat()).toEqual([
    expect.stringContaining('config.hints.repiar is no setting'),
    expect.stringContaining('config.budgets.hint must be a whole number'),
  ])
  stderr.mockRestore()
  expect(hints).toEqual([expect.stringMatching(/^<tmem_repair>/)])
})

test('both tools’ definitions fit in 1,000 characters', () => {
  const tools = [...hostFor(apply).tools.values()].map(({ name, description, parameters }) => ({
    name,
    description,
    parameters,
  }))
  expect(tools.map(({ name }) => name)).toEqual(['tmem_search', 'tmem_expand'])
  expect(JSON.stringify(tools).length).toBeLessThanOrEqual(1000)
})
