import { join } from 'node:path'
import { expect, test } from 'vitest'
import { serveTab } from '../../src/plugin/channel.ts'
import { slashCommand } from '../../src/plugin/slash.ts'
import { channelOf } from '../../src/ui/tab/ask.ts'
import { bash } from '../support/logs.ts'
import { callsIn, live, ofKind } from '../support/sessions.ts'
import { shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'
import { asked as askedIn, taughtShop } from './memories.ts'

const repo = await taughtShop()
const asked = (name, fields = {}) => askedIn(repo, name, fields)
const NO_ID = '0'.repeat(16)

test.each([
  ['constructor', {}, '"name"'],
  ['tasks', { page: 0 }, '"page"'],
  ['overview', { root: '/' }, '"root"'],
  ['forget', { ids: ['a'] }, '"ids.0"'],
  ['mark', { ids: ['a.js → b.js'], isWrong: true }, 'No memory has the id'],
  ['pin', { ids: [NO_ID], isPinned: true }, 'No fact has the id'],
  ['addPin', { command: 'npm test', folder: '../elsewhere' }, 'no folder of this repository'],
  ['note', { text: ' ', paths: [] }, 'A note has 1 to'],
  ['note', { text: 'Mind this', paths: [`${repo.root}-beside/src`] }, 'out of the repository'],
])('%s with %o is refused', async (name, fields, cause) => {
  await expect(asked(name, fields)).rejects.toThrow(cause)
})

test('a path’s tasks are found under the name that the file has now, and by its folder', async () => {
  const own = await taughtShop()
  own.git('mv', 'src/cart.js', 'src/basket.js')
  own.commit('Rename')
  const titles = async text => (await askedIn(own, 'search', { text, page: 1 })).path?.tasks.rows.map(row => row.title)
  for (const text of ['src/basket.js', 'basket.js:12', 'src\\cart.js', join(own.root, 'src/basket.js')])
    expect(await titles(text), text).toEqual(['Mend the cart total'])
  expect(await titles('src/')).toHaveLength(2)
  expect([await titles('src'), await titles('sket.js')]).toEqual([undefined, undefined])
})

test.each([
  [`note add Don't  use "floats", it's -1 --json`, ['note', 'add', '--', `Don't  use "floats", it's -1 --json`]],
  [
    'note add --path "a b/**" --path=c --force is\nbad',
    ['note', 'add', '--path', 'a b/**', '--path=c', '--', '--force is\nbad'],
  ],
  ['note add "Use cents" --path src', ['note', 'add', 'Use cents', '--path', 'src']],
  ['note add "Cents" means "whole"', ['note', 'add', '--', '"Cents" means "whole"']],
  ["note edit 1a2b It's cents", ['note', 'edit', '1a2b', '--', "It's cents"]],
  ['note edit 1a2b --path src', ['note', 'edit', '1a2b', '--path', 'src']],
  ['help note', ['note', '--help']],
])('/tmem %s', async (rawInput, argv) => {
  const { handler } = slashCommand({ request: async (_session, _name, given) => given })
  expect(await handler({ agent: { session: {} }, rawInput: ` ${rawInput}` })).toEqual(argv)
})

test('one pair of a hint can be marked as wrong, and the other is still told', async () => {
  for (let n = 1; n <= 6; n++) repo.commit(`Change ${n}`, { 'api.js': `v${n}`, 'api.md': `${n}`, 'api.yml': `${n}` })
  const told = async () => {
    repo.git('checkout', '--quiet', '.')
    return ofKind(await live(repo, ['Extend it', callsIn(repo).change('api.js', 'v6', 'v7')]), 'cochange').join()
  }
  expect(await told()).toMatch(/api\.md.*api\.yml/s)
  const [{ memories }] = (await asked('hints', { page: 1 })).rows
  await asked('mark', { ids: [memories[0].id], isWrong: true })
  expect((await asked('lessons', { state: 'wrong', page: 1 })).rows).toMatchObject([{ title: 'api.js → api.md' }])
  expect((await told()).match(/api\.(?:md|yml)/g)).toEqual(['api.yml'])
})

test('"tmem wrong" keeps a playbook from being told, until it is undone', async () => {
  const [{ id }] = await ask(repo, 'lookup', 'cart total')
  const told = async () => ofKind(await live(repo, ['Mend the total in src/cart.js']), 'recall')
  await ask(repo, 'wrong', id.slice(0, 8))
  expect([await told(), (await asked('item', { id })).row.state]).toEqual([[], 'wrong'])
  await ask(repo, 'wrong', id, '--undo')
  expect(await told()).toHaveLength(1)
})

test('a lesson that several memories make up is marked and forgotten whole', async () => {
  const own = shop()
  for (const name of ['one', 'two']) {
    const missing = `bash: ${name}-tool: command not found`
    const setUp = [
      bash(`${name}-tool check`, missing, 127),
      bash('npm install', 'added 2 packages'),
      bash(`${name}-tool check`, 'ok'),
    ]
    await live(own, ['Check it', ...setUp])
  }
  const listed = async state =>
    (await askedIn(own, 'lessons', { kind: 'setup', state, page: 1 })).rows.filter(row => row.steps)
  const [{ id, parts }] = await listed()
  expect(parts).toHaveLength(2)
  await ask(own, 'wrong', id)
  expect([await listed(), await listed('wrong')]).toMatchObject([[], [{ id, parts }]])
  await ask(own, 'wrong', id, '--undo')
  expect(await listed()).toMatchObject([{ id, parts }])
  expect((await ask(own, 'forget', id)).forgotten).toEqual(parts)
  expect(await listed()).toEqual([])
})

test('a line for AGENTS.md names the program that works in place of the one that does not', async () => {
  const [{ text }] = await ask(repo, 'lessons')
  expect(text).toMatch(/^Run `bin\/test` in place of `pest`/)
})

test('a pin is taken back, also from the team, and the learned fact stays', async () => {
  const { id } = await ask(repo, 'fact', 'add', 'bin/test')
  await ask(repo, 'share', '--yes')
  expect(await ask(repo, 'fact', 'unpin', id)).toEqual({ unpinned: id, withdrawn: 1 })
  expect(await ask(repo, 'fact', 'list')).toContainEqual(expect.objectContaining({ id, pinned: false }))
  await expect(asked('pin', { ids: [id], isPinned: false })).rejects.toThrow('not pinned')
})

test('on a newer host, the tab’s requests go through the shared channel', async () => {
  const routes = new Map()
  const services = { sessionPersistence: { stat: async id => ({ header: { id, cwd: '/work' } }) } }
  const ctx = {
    connection: { fetch: { register: route => routes.set(route.path, route) } },
    get: name => services[name],
  }
  serveTab(ctx, { request: async (session, _name, request) => ({ answer: { session, request } }) }, () => {})
  async function call(channel, method, payload) {
    const body = JSON.stringify({ type: 'client-request', rpcId: '7', method, payload })
    const response = await routes.get(`${channel}/${method}`).fetch(new Response(body))
    const { result, ...envelope } = await response.json()
    expect(envelope).toEqual({ type: 'server-response', rpcId: '7' })
    return result
  }
  expect(await channelOf({ call })('one')('hints', { page: 2 })).toMatchObject({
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
