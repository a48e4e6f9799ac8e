import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { expect, test } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { hostFor } from '../support/hooks.ts'
import { edit } from '../support/logs.ts'
import { fails, lacksModule, notFound, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { live, logOf, nextSession, ofKind } from '../support/sessions.ts'
import { ask } from '../support/store.ts'

/** The fixture is what the first release stored. It is never written again; a new format gets a fixture of its own. */
test('a store and shared records of format 1 open whole', async () => {
  const repo = scratchRepo({
    'shop/cart.py': 'def total(cart):\n    return sum(cart.lines)\n',
    'package.json': '{ "scripts": { "build": "" } }\n',
  })
  const fixture = join(import.meta.dirname, '../fixtures/format-1')
  cpSync(join(fixture, 'private'), join(repo.commonDir, 'tmem'), { recursive: true })
  cpSync(join(fixture, 'shared'), join(repo.root, '.tmem/shared'), { recursive: true })

  expect(await ask(repo, 'status')).toMatchObject({
    tasks: 2,
    traces: 2,
    repairs: 3,
    knownFailures: 1,
    episodes: 2,
    telemetry: { hints: 5 },
  })
  expect(await ask(repo, 'lookup', 'cart total')).toContainEqual(
    expect.objectContaining({ sessionId: 'first', status: 'L0' }),
  )
  expect((await ask(repo, 'fact', 'list')).map(({ command }) => command).sort()).toEqual([
    'make docs',
    'npm run build',
    'npm run lint',
    'uv run pytest',
  ])

  const host = hostFor(apply)
  expect(
    await host.open(nextSession({ cwd: repo.root })).callTool('tmem_search', { query: 'refund_ledger' }),
  ).toContain('KeyError: refund_ledger')
  await host.close()

  await ask(repo, 'capture', logOf(['Leak the plans', edit('a', 'a', 'b'), passes()], { id: 'forgotten' }))
  expect(await ask(repo, 'lookup', 'plans')).toEqual([])

  // A fix that the branch once had, and has lost, is not told.
  repo.write({ 'shop/cart.py': 'def total(cart):\n    return sum(cart.rows)\n' })
  repo.git('commit', '--amend', '-qam', 'Start')
  expect(ofKind(await live(repo, [notFound('pytest'), lacksModule(), fails()]), 'repair')).toEqual(
    ['Worked: uv run pytest', 'Run first: npm install\n', '+    return sum(cart.lines)'].map(text =>
      expect.stringContaining(text),
    ),
  )
})

test.each([
  ['uv run pytest --filter=core', false],
  ['uv run pytest', true],
])('a fact of format 1 whose task passed with `%s` is given: %s', async (text, isGiven) => {
  const repo = scratchRepo({ 'uv.lock': '' })
  cpSync(join(import.meta.dirname, '../fixtures/format-1/private'), join(repo.commonDir, 'tmem'), { recursive: true })
  const old = new DatabaseSync(join(repo.commonDir, 'tmem/tmem.db'))
  const step = JSON.stringify({ n: 9, position: 9, role: 'verify', text, files: [] })
  old.prepare("UPDATE tasks SET summary = json_set(summary, '$.steps', json_array(json(?)))").run(step)
  old.exec('DELETE FROM repairs')
  old.close()
  const [facts = ''] = ofKind(await live(repo, ['Say hello to the team']), 'env_facts')
  expect(facts.includes('`uv run pytest`')).toBe(isGiven)
})
