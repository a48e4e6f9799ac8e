import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { probe } from '../../src/memories/playbooks/probe.ts'
import { Db } from '../../src/store/db.ts'
import { passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live } from '../support/sessions.ts'
import { allWritten, ask } from '../support/store.ts'

vi.mock('../../src/memories/playbooks/probe.ts', { spy: true })

const ONE = 'def first():\n    return 1\n'

/** Two traces: the newer guards c.py and d.py. */
async function probed() {
  const repo = scratchRepo({ 'a.py': ONE, 'b.py': `${ONE}\n`, 'c.py': `${ONE}\n\n`, 'd.py': `${ONE}\n\n\n` })
  const { change } = callsIn(repo)
  await live(repo, ['Round the totals', change('a.py', '1', '2'), change('b.py', '1', '2'), passes()])
  await live(repo, ['Visit zanzibar', change('c.py', '1', '2'), change('d.py', '1', '2'), passes()])
  repo.commit('Work')
  return repo
}

/** The traces' states, and how many were probed for them. A file's stamp only counts once it is a moment old. */
async function listed(repo) {
  await sleep(30)
  vi.mocked(probe).mockClear()
  return [(await ask(repo, 'list')).map(({ status }) => status).join(' '), vi.mocked(probe).mock.calls.length]
}

test('only the traces whose files were written are probed again, and the answer follows the tree', async () => {
  const repo = await probed()
  expect(await listed(repo)).toEqual(['L0 L0', 2])
  expect(await listed(repo)).toEqual(['L0 L0', 0])
  repo.write({ 'a.py': ONE.replace('1', '3') })
  expect(await listed(repo)).toEqual(['L0 L1', 1])
  expect(await ask(repo, 'status')).toMatchObject({ traces: 2, probes: { L0: 1, L1: 1, L2: 0, dead: 0 } })
  repo.git('checkout', 'a.py')
  expect(await listed(repo)).toEqual(['L0 L0', 1])
  const { change } = callsIn(repo)
  await live(repo, ['Sort the ledger', change('b.py', '2', '4'), change('c.py', '2', '4'), passes()])
  expect(await listed(repo)).toEqual(['L0 L1 L1', 3])
})

test('a file that is gone is found again when it turns up under another name', async () => {
  const repo = await probed()
  const text = repo.read('a.py')
  repo.write({ 'a.py': null })
  expect(await listed(repo)).toEqual(['L0 dead', 2])
  expect(await listed(repo)).toEqual(['L0 dead', 0])
  repo.write({ 'moved.py': text })
  expect(await listed(repo)).toEqual(['L0 L0', 1])
})

test('sync saves what status found before it, and takes it back when the code returns', async () => {
  const repo = await probed()
  const index = () => repo.read('.git/tmem/views/MEMORIES.md').match(/(?<=\(code )\w+/g)
  repo.write({ 'a.py': ONE })
  await listed(repo)
  await ask(repo, 'sync')
  expect(index()).toEqual(['unchanged', 'changed'])
  repo.git('checkout', 'a.py')
  await ask(repo, 'sync')
  expect(index()).toEqual(['unchanged', 'unchanged'])
})

test('list answers while another process writes, and keeps nothing of a forgotten task', async () => {
  const repo = await probed()
  const writer = new Db(`${repo.commonDir}/tmem/tmem.db`)
  writer.raw.exec('BEGIN IMMEDIATE')
  expect(await listed(repo)).toEqual(['L0 L0', 2])
  writer.close()
  const [{ id }] = await ask(repo, 'list')
  await ask(repo, 'forget', id)
  expect(allWritten(repo)).not.toContain('zanzibar')
})
