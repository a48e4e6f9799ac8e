import { cpSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FILES, logsIn, MENDED, SCENES } from '../fixtures/format-2/sessions.ts'
import { edit } from '../support/logs.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { live, logOf } from '../support/sessions.ts'
import { ask, stored } from '../support/store.ts'
import { recordsOf, sharedData } from '../team/support.ts'

/** The fixture is what the second release stored of its `sessions.ts`, and of two live sessions. It is never written again. */
const FIXTURE = join(import.meta.dirname, '../fixtures/format-2')
const IDS = {
  launcher: '9a9ff1da42535d84',
  option: '5f3eeaa78f5f755f',
  folder: '11b1f38808277c42',
  quotes: '3896962c306f83d7',
  install: 'dd4bb415051a8d9a',
  service: 'ad9bc1da75b344bc',
  fixer: '4952961c76e74944',
  stray: 'aff882b2ff6b9fe7',
  edit: '2a0a6a48403c7d81',
  rule: 'a28a4bd847ffd5ee',
  path: 'afc520955f9145ee',
  wrong: 'ac0a025b6ba16117',
  flaky: 'd955d9d4fe3fba01',
  old: '0a86f264b45af802',
  findings: '9cc1b02135376981',
  stop: '1bb7de2ff19410cd',
  locked: '07b2a699e133ec09',
  wrongFailure: '49a0f56e49dd91e1',
}
const TOLD = {
  // First, since a run of the tests that does not list it ends it.
  old: 'test_rate (standing since',
  launcher: 'Worked: uv run pytest tests/test_cart.py',
  option: 'Worked: gh pr checks --required\n',
  folder: 'Worked, in api: alembic current',
  quotes: "--include='*.py'",
  install: 'Run first: npm install',
  service: 'Run first: docker compose up -d db',
  fixer: 'Run first: black …',
  stray: 'stray untracked folder old-copy',
  edit: '+    return sum(cart.lines)',
  rule: '+logger.info(text)',
  path: 'What was then used: shop/tax.py',
  flaky: 'test_rounding (flaky since',
  findings: 'never used (no-unused-vars) (standing since',
  stop: 'openssl-sys',
  locked: 'went away by itself',
}
const SILENT = ['wrong', 'wrongFailure', 'gone', 'forgotten', 'forgottenTask']
const SHARED = ['launcher', 'option', 'quotes', 'install', 'fixer', 'edit', 'rule']

function repoWith(...parts) {
  const repo = scratchRepo({ ...FILES, 'shop/log.py': MENDED['shop/log.py'] })
  const places = { private: join(repo.commonDir, 'tmem'), shared: join(repo.root, '.tmem/shared') }
  for (const part of parts) cpSync(join(FIXTURE, part), places[part], { recursive: true })
  repo.commit('Share')
  repo.write({ 'old-copy/a.ts': '' })
  return repo
}

/** What a session is told at each scene's failure. */
async function toldIn(repo, names) {
  const config = { hints: { facts: false, handoff: false, note: false } }
  const told = {}
  for (const name of names)
    told[name] = (
      await live(repo, ['Look', edit('notes.txt', 'a', 'b'), SCENES[name][0]], { config, startedAt: 1_781_100_000_000 })
    ).join()
  return told
}

const saying = names =>
  Object.fromEntries(names.map(name => [name, TOLD[name] ? expect.stringContaining(TOLD[name]) : '']))
const relearn = repo => ask(repo, 'capture', ...logsIn(scratchDir()))
const statesIn = async repo => (await ask(repo, 'lessons', '--all')).map(({ id, state }) => `${id} ${state}`).sort()

test('a store of format 2 opens whole, and is told as today', async () => {
  const repo = repoWith('private', 'shared')
  expect(await ask(repo, 'status')).toMatchObject({
    ...{ tasks: 25, setups: 3, notes: 1, repairs: 10, wrongPaths: 1, rules: 1, traces: 1, sharedRecords: 29 },
    telemetry: { hints: 4, turnGreen: { given: 2, followed: 1 } },
  })
  expect(await ask(repo, 'fact', 'list')).toContainEqual(expect.objectContaining({ command: 'make docs' }))
  expect(await statesIn(repo)).toEqual(
    expect.arrayContaining(
      Object.entries(IDS).map(([name, id]) => `${id} ${name.startsWith('wrong') ? 'wrong' : 'active'}`),
    ),
  )
  const shown = async id => JSON.stringify(await ask(repo, 'inspect', id))
  for (const [name, id] of Object.entries(IDS))
    expect(await shown(id)).toContain(`s-${name === 'launcher' ? '' : name}`)
  // A warning, and a failure that had gone.
  expect(await shown('89285708e3d08eb8')).toContain('Unexpected console statement')
  expect(await shown('8e8aaeffdc92b1fb')).toMatch(/test_refund.*gone/is)
  const names = [...Object.keys(TOLD), ...SILENT]
  expect(await toldIn(repo, names)).toEqual(saying(names))
})

test('the shared records of format 2 help a new clone, and what it proves again joins them', async () => {
  const repo = repoWith('shared')
  expect(await toldIn(repo, SHARED)).toEqual(saying(SHARED))
  await ask(repo, 'capture', ...['launcher', 'option', 'install', 'fixer'].map(name => logOf(SCENES[name])))
  expect(new Set(stored(repo, 'repairs').map(({ id }) => id))).toEqual(
    new Set(SHARED.filter(name => name !== 'rule').map(name => IDS[name])),
  )
})

test('its logs double no lesson, and bring back nothing that was forgotten before or after the upgrade', async () => {
  const repo = repoWith('private')
  const before = await statesIn(repo)
  const forgotten = [IDS.folder, IDS.service, IDS.old]
  for (const id of forgotten) await ask(repo, 'forget', id)
  for (let round = 0; round < 2; round++) {
    await relearn(repo)
    expect(await statesIn(repo)).toEqual(before.filter(line => !forgotten.includes(line.slice(0, 16))))
  }
  expect(JSON.stringify(stored(repo, 'repairs'))).not.toMatch(/schema\.json|mkdocs|alembic/)

  await ask(repo, 'capture', ...['forgotten', 'wrong', 'folder'].map(name => logOf(SCENES[name].slice(0, 3))))
  expect(await toldIn(repo, SILENT)).toEqual(saying(SILENT))
  expect(JSON.stringify(stored(repo, 'repairs'))).not.toMatch(/schema\.json|alembic/)
})

test('a backup of format 2 alone keeps the marks and what a person wrote', async () => {
  const repo = repoWith('private')
  rmSync(join(repo.commonDir, 'tmem/tmem.db'))
  await relearn(repo)
  expect(await ask(repo, 'status')).toMatchObject({ tasks: 22, notes: 1 })
  expect(await toldIn(repo, [...SILENT, 'service'])).toEqual(saying([...SILENT, 'service']))
})

test('what format 2 shared is not shared again, and can be withdrawn', async () => {
  const repo = repoWith('private', 'shared')
  const before = recordsOf(repo)
  repo.write(MENDED)
  repo.git('commit', '-qam', 'Mend the cart')
  await relearn(repo)
  const { shared } = await ask(repo, 'share', '--yes')
  // Format 2 had withheld these, for a word of their errors.
  expect(shared.map(({ id }) => id)).toEqual([IDS.service, IDS.folder])
  expect(recordsOf(repo)).toMatchObject(before)

  await ask(repo, 'forget', IDS.install)
  await relearn(repo)
  expect((await ask(repo, 'share', '--yes')).shared).toEqual([])
  expect(JSON.stringify(sharedData(repo, 'repair'))).not.toContain('left-pad')
})
