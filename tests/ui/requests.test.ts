import * as v from 'valibot'
import { expect, test } from 'vitest'
import { answer } from '../../src/app/browse/requests.ts'
import { Memory } from '../../src/engine/memory.ts'
import { RECORD_TYPES } from '../../src/memories/index.ts'
import { serveTab } from '../../src/plugin/channel.ts'
import { defineRecords } from '../../src/store/record-type.ts'
import { addRecord } from '../../src/store/records.ts'
import { channelOf } from '../../src/ui/tab/ask.ts'
import { callsIn, live, ofKind } from '../support/sessions.ts'
import { ask } from '../support/store.ts'
import { inMemory, taughtShop } from './memories.ts'

const repo = await taughtShop()
const NO_SESSION = { id: '', openHints: [] }
const asked = (name, fields = {}) => inMemory(repo, memory => answer(memory, NO_SESSION, { name, ...fields }))

test.each([
  ['constructor', {}, '"name"'],
  ['list', { section: 'tasks', page: 0 }, '"page"'],
  ['overview', { root: '/' }, '"root"'],
  ['forget', { id: 'a' }, '"id"'],
  ['forget', { id: '0'.repeat(16) }, 'Nothing has an id'],
  ['markWrong', { ids: ['a.js → b.js'], isWrong: true }, 'No memory has the id'],
  ['pinKnown', { id: '0'.repeat(16) }, 'No fact has the id'],
  ['pin', { command: 'npm test', folder: '../elsewhere' }, 'no folder of this repository'],
  ['note', { text: ' ' }, 'A note has 1 to'],
])('%s with %o is refused', async (name, fields, cause) => {
  await expect(asked(name, fields)).rejects.toThrow(cause)
})

test('a new kind gets a section, a page and search from its description alone', async () => {
  const type = defineRecords({
    name: 'riddle',
    table: 'riddles',
    counted: { field: 'riddles', label: 'Riddles' },
    schema: v.object({ id: v.string(), text: v.string() }),
    identify: ({ id }) => ({ id, taskId: '', time: 1 }),
    describe: ({ text }) => ({ title: 'A riddle', details: [{ label: 'Asks', text }] }),
  })
  RECORD_TYPES.push(type)
  const memory = await Memory.open(repo, { patienceMs: 5000, note() {} })
  try {
    const search = () => answer(memory, NO_SESSION, { name: 'search', text: 'sphinx' })
    expect((await search()).lessons.hits).toEqual([])
    const record = { id: 'f'.repeat(16), text: 'What does the sphinx ask?' }
    await memory.db.write(() => addRecord(memory.db, { type, record }))
    expect((await asked('overview')).sections).toContainEqual({ name: 'riddles', label: 'Riddles', count: 1 })
    expect((await asked('list', { section: 'riddles', page: 1 })).rows).toMatchObject([{ title: 'A riddle' }])
    expect((await search()).lessons.hits).toMatchObject([{ item: { id: record.id }, passage: record.text }])
  } finally {
    memory.close()
    RECORD_TYPES.pop()
  }
})

test('one pair of a hint can be marked as wrong, and the other is still told', async () => {
  for (let n = 1; n <= 6; n++) repo.commit(`Change ${n}`, { 'api.js': `v${n}`, 'api.md': `${n}`, 'api.yml': `${n}` })
  const told = async () => {
    repo.git('checkout', '--quiet', '.')
    return ofKind(await live(repo, ['Extend it', callsIn(repo).change('api.js', 'v6', 'v7')]), 'cochange').join()
  }
  expect(await told()).toMatch(/api\.md.*api\.yml/s)
  const [{ memories }] = (await asked('hints', { page: 1 })).rows
  await asked('markWrong', { ids: [memories[0].id], isWrong: true })
  expect(await asked('wrong')).toMatchObject([{ title: 'api.js → api.md' }])
  expect((await told()).match(/api\.(?:md|yml)/g)).toEqual(['api.yml'])
})

test('"tmem wrong" keeps a playbook from being told, until it is undone', async () => {
  const [{ id }] = await ask(repo, 'lookup', 'cart total')
  const told = async () => ofKind(await live(repo, ['Mend the total in src/cart.js']), 'recall')
  await ask(repo, 'wrong', id.slice(0, 8))
  expect([await told(), (await asked('item', { id })).isWrong]).toEqual([[], true])
  await ask(repo, 'wrong', id, '--undo')
  expect(await told()).toHaveLength(1)
})

test('a pin is taken back, also from the team, and the learned fact stays', async () => {
  const { id } = await ask(repo, 'fact', 'add', 'bin/test')
  await ask(repo, 'share', '--yes')
  expect(await ask(repo, 'fact', 'unpin', id)).toEqual({ unpinned: id, withdrawn: 1 })
  expect(await ask(repo, 'fact', 'list')).toContainEqual(expect.objectContaining({ id, pinned: false }))
  await expect(asked('unpin', { id })).rejects.toThrow('not pinned')
})

test('on a newer host, the tab’s requests go through the shared channel', async () => {
  const routes = new Map()
  const services = { sessionPersistence: { stat: async id => ({ header: { id, cwd: '/work' } }) } }
  const ctx = {
    connection: { fetch: { register: route => routes.set(route.path, route) } },
    get: name => services[name],
  }
  serveTab(ctx, { request: async (session, _name, request) => ({ session, request }) }, () => {})
  async function call(channel, method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: '7', method, payload })
    const response = await routes.get(`${channel}/${method}`).fetch(new Response(body))
    const { result, ...envelope } = await response.json()
    expect(envelope).toEqual({ type: 'server-response', rpcId: '7' })
    return result
  }
  expect(await channelOf({ call })('one')('hints', { page: 2 })).toEqual({
    session: { id: 'one', cwd: '/work' },
    request: { name: 'hints', page: 2 },
  })
})

test('a host that refuses the channel costs one line', () => {
  const said = []
  const handle = () => {
    throw new Error('no web server')
  }
  serveTab({ connection: { rpc: { handle } } }, {}, (...line) => said.push(line.join(' ')))
  expect(said).toEqual(['DSH gave the Memory tab no channel (no web server). Hints work without it.'])
})
