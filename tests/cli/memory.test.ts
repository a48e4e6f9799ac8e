import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { describe, expect, test } from 'vitest'
import { tmem } from '../support/cli.ts'
import { scratchHome } from '../support/host.ts'
import { edit, turnEnd } from '../support/logs.ts'
import { fails, mend, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { unpacked } from '../support/report.ts'
import { live, logOf } from '../support/sessions.ts'
import { allWritten, ask, stored } from '../support/store.ts'

const touching = (intent, ...files) => [intent, ...files.map(file => edit(file, 'a = 1', 'a = 2')), passes()]
const LOGS = [
  ['Fix the cart total', fails(), mend, passes()],
  touching('Speed up parseInvoiceHeader', 'shop/invoice_reader.py', 'shop/cache.py'),
  touching('修复登录页面的验证码错误', 'web/login.ts'),
  touching('Escape <b>"NEAR" OR * </b> \x1b[31m[x](y) in titles', 'web/title.ts', 'web/page.ts'),
]

async function filled() {
  const repo = scratchRepo({ 'shop/cart.py': 'def total(cart):\n    return sum(cart.lines)\n' })
  const logs = LOGS.map(script => logOf(script))
  await ask(repo, 'capture', ...logs)
  return { repo, logs }
}

describe('lookup', () => {
  const memory = filled()
  const intentsFor = async (...args) => (await ask((await memory).repo, 'lookup', ...args)).map(({ intent }) => intent)

  test.each([
    ['cart totals', 0],
    [
      "Traceback (most recent call last):\n  File \"/home/x/run.py\", line 9, in main\n    go()\nAttributeError: 'Cart' object has no attribute 'rows'",
      0,
    ],
    ['object has no attribute', 0],
    ['header', 1],
    ['reader', 1],
    ['parse_invoice_header', 1],
    ['shop/cache.py', 1],
    ['登录', 2],
    ['验证码错误', 2],
    ['"NEAR" OR * (titles', 3],
  ])('finds %j', async (query, log) => {
    expect(await intentsFor(query)).toEqual([stripVTControlCharacters(LOGS[log][0])])
  })

  test.each(['deploy the cart service to staging tonight', '今天天气怎么样', '* AND ^ "', 'the'])(
    'finds nothing for %j',
    async query => {
      expect(await intentsFor(query)).toEqual([])
    },
  )

  test('keeps to a file, and gives the probe’s result', async () => {
    expect(await intentsFor('total', '--file', 'web/login.ts')).toEqual([LOGS[2][0]])
    expect(await ask((await memory).repo, 'lookup', '--file', 'cart.py')).toEqual([
      {
        id: expect.any(String),
        intent: LOGS[0][0],
        sessionId: expect.any(String),
        time: expect.any(Number),
        conclusion: '',
        passage: '',
        files: ['shop/cart.py'],
        isWrong: false,
        score: 1,
        status: 'L0',
        reasons: [],
      },
    ])
  })
})

test('stored text stays text in the terminal and in MEMORIES.md', async () => {
  const { repo } = await filled()
  expect(tmem(['list'], { cwd: repo.root }).stdout).toContain('Escape <b>"NEAR" OR * </b> [x](y) in titles')
  const files = stored(repo, 'playbooks').find(({ intent }) => intent.startsWith('Escape')).files
  for (const text of ['old', 'new'])
    repo.commit(
      'Escape <b>"NEAR" OR * </b> [x](y) in titles',
      Object.fromEntries(files.map(({ path }) => [path, text])),
    )
  await ask(repo, 'sync')
  expect(repo.read('.git/tmem/views/MEMORIES.md')).toContain(
    String.raw`Escape \<b>"NEAR" OR * \</b> \[x\](y) in titles`,
  )
})

test('inspect shows three levels of one id', async () => {
  const { repo } = await filled()
  const { id } = (await ask(repo, 'list')).at(-1)
  const at = level => tmem(['inspect', id.slice(0, 7), '--level', level], { cwd: repo.root }).stdout
  expect(at('summary')).toContain('- **Edit:** `shop/cart.py` (total)')
  expect(at('playbook')).toMatch(/L0: steps.*L1: what changes together.*L2: repairs.*\+ {4}return sum\(cart.lines\)/s)
  expect(JSON.parse(at('raw'))).toMatchObject({
    id,
    summaries: [{ stepCount: 3 }],
    playbooks: [{ guards: [{ path: 'shop/cart.py' }] }],
  })
})

test('what is forgotten is gone from every file, also after another capture', async () => {
  const { repo, logs } = await filled()
  await ask(repo, 'report')
  await ask(repo, 'forget', (await ask(repo, 'lookup', 'cart'))[0].id)
  await ask(repo, 'capture', ...logs)
  expect(await ask(repo, 'status')).toMatchObject({ tasks: 3, traces: 2, repairs: 0 })
  expect(allWritten(repo)).not.toMatch(/cart total|cart\.rows|shop\/cart/i)
  expect(readdirSync(join(repo.root, '.git/tmem/views/traces'))).toHaveLength(2)
})

test('a fact can be pinned over a learned one, and removed for good', async () => {
  const { repo, logs } = await filled()
  await ask(repo, 'fact', 'add', 'make check', '--instead-of', 'pytest')
  expect(await live(repo, ['Say hello to the team'])).toEqual([
    expect.stringContaining(':\n- test: `make check`, not `pytest`\n<'),
  ])
  await ask(repo, 'fact', 'remove', 'make check')
  await ask(repo, 'fact', 'remove', 'pytest')
  await ask(repo, 'capture', ...logs)
  expect(await ask(repo, 'fact', 'list')).toEqual([])
})

test('report writes one page that holds the memory, out of Git’s sight', async () => {
  const { repo } = await filled()
  await ask(repo, 'report')
  expect(unpacked(repo.read('.git/tmem/report.html'))).toContain('Speed up parseInvoiceHeader')
  expect(repo.git('status', '--porcelain')).toBe('')
})

test('doctor names what is missing', () => {
  const cwd = scratchRepo().root
  const statesIn = home =>
    Object.fromEntries(
      JSON.parse(tmem(['doctor', '--json'], { cwd, home }).stdout).map(({ name, state }) => [name, state]),
    )
  expect(statesIn(scratchHome())).toEqual({
    Node: 'ok',
    Memory: 'ok',
    Git: 'ok',
    DSH: 'ok',
    Plugin: 'ok',
    Hook: 'warning',
    Logs: 'warning',
    Store: 'ok',
    Switch: 'ok',
  })
  expect(tmem(['doctor'], { cwd })).toMatchObject({ status: 1, stderr: 'tmem: Not in order: Plugin.\n' })
})

test('a session is forgotten by its id, and not by what all ids start with', async () => {
  const repo = scratchRepo()
  const script = [...touching('Round prices', 'a.py'), turnEnd(), ...touching('Translate the labels', 'b.py')]
  await ask(repo, 'capture', logOf(script, { id: 'session-7cd53279' }))
  for (const start of ['sess', 'session-7']) await expect(ask(repo, 'forget', start)).rejects.toThrow('four characters')
  expect((await ask(repo, 'forget', 'session-7cd5')).forgotten).toHaveLength(2)
  expect(await ask(repo, 'lookup')).toEqual([])
})

test('a pin’s folder must be one', async () => {
  await expect(ask(scratchRepo({ 'a.py': '' }), 'fact', 'add', 'pytest', '--folder', 'a.py')).rejects.toThrow(
    'no folder',
  )
})

test('the advice after uninstall spares the team’s records', async () => {
  const { repo } = await filled()
  expect(tmem(['uninstall'], { cwd: repo.root }).stdout).toMatch(
    /remove \S+tmem and the links in \.tmem\/\. Keep \.tmem\/shared\//,
  )
})
