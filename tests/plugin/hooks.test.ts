import { createHook } from 'node:async_hooks'
import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'
import { DatabaseSync, StatementSync } from 'node:sqlite'
import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { draftWith, hostFor } from '../support/hooks.ts'
import { bash, call, compaction, hint, prompt, read, turnEnd } from '../support/logs.ts'
import { lacksModule, passes } from '../support/outputs.ts'
import { scratchRepo } from '../support/repo.ts'
import { callsIn, live, nextSession, turn } from '../support/sessions.ts'
import { ask, pathsOf, summaries } from '../support/store.ts'

async function settle() {
  for (let round = 0; round < 5; round++) await setImmediate()
}

async function taught() {
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "build": "" } }', 'a.py': 'a', 'b.py': 'b' })
  await live(repo, [lacksModule(), bash('npm install'), bash('npm run build')])
  return repo
}

test.each([
  [0, { kind: 'plugin', plugin: 'tmem' }],
  [4, { kind: 'plugin:tmem' }],
])('on a format %i host a hint has the source that fits, and a fresh id', async (format, source) => {
  const host = hostFor(apply)
  const given = await host.open(nextSession({ cwd: (await taught()).root, format })).play(turn([lacksModule()]))
  await host.close()
  const message = {
    id: expect.stringMatching(/^[\da-f-]{36}$/),
    role: 'user',
    content: [{ type: 'text', text: expect.any(String) }],
    source,
  }
  expect(given.map(({ message }) => message)).toEqual([message, message])
  expect(given[0].message.id).not.toBe(given[1].message.id)
})

test.each([false, true])('reads and searches do no I/O and start no process (a note waits: %s)', async hasNote => {
  const repo = await taught()
  if (hasNote) await ask(repo, 'note', 'add', 'Mind this one', '--path', 'b.py')
  const spies = [
    ...['readFileSync', 'writeFileSync', 'statSync', 'lstatSync', 'existsSync', 'readdirSync', 'realpathSync'].map(
      name => vi.spyOn(fs, name),
    ),
    ...['all', 'get', 'run'].map(name => vi.spyOn(StatementSync.prototype, name)),
    vi.spyOn(DatabaseSync.prototype, 'exec'),
  ]
  syncBuiltinESMExports()
  const started = []
  // While a note waits, the worker is asked, with a deadline.
  const harmless = ['PROMISE', 'Immediate', ...(hasNote ? ['Timeout'] : [])]
  const resources = createHook({ init: (_id, type) => harmless.includes(type) || started.push(type) })
  resources.enable()
  const count = () => spies.reduce((sum, spy) => sum + spy.mock.calls.length, started.length)
  const host = hostFor(apply)
  const session = host.open(nextSession({ cwd: repo.root }))
  const given = await session.play([prompt('Make the checks pass'), lacksModule()])
  await draftWith(repo, '"stepCount":1')
  await ask(repo, 'related', 'a.py')
  await session.command('status')
  // The count is of the whole process, in which the pipes of those commands may still be closing.
  await settle()
  const before = count()
  await session.play([
    read('a.py', 'a'),
    call('grep', { pattern: 'a' }, 'a.py'),
    call('glob', { pattern: '*' }, 'a.py'),
  ])
  await settle()
  const cost = count() - before
  await host.close()
  resources.disable()
  vi.restoreAllMocks()
  syncBuiltinESMExports()
  expect(given).toHaveLength(2)
  expect(before).toBeGreaterThan(10)
  expect(cost).toBe(0)
})

test('a resumed session is given the facts again only after a compaction', async () => {
  const repo = await taught()
  const [facts] = await live(repo, ['Hello there, how are things?'])
  const toldAfter = async (...earlier) => {
    const host = hostFor(apply)
    const given = await host
      .open(nextSession({ cwd: repo.root }), [prompt('Start'), hint(facts), ...earlier, turnEnd()])
      .play(turn(['Go on with the next part']))
    await host.close()
    return given.map(({ text }) => text)
  }
  expect(await toldAfter()).toEqual([])
  expect(await toldAfter(compaction())).toEqual([facts])
})

test('a task that goes on in a second process is one task, with all its edits', async () => {
  const repo = await taught()
  const { run, change } = callsIn(repo)
  const options = nextSession({ cwd: repo.root })
  let script = []
  for (const lines of [
    ['Rename both letters', run('sed -i s/a/x/ a*.py')],
    ['continue', change('b.py', 'b', 'y'), passes()],
  ]) {
    const host = hostFor(apply)
    const session = host.open(options, script)
    await session.play(turn(lines))
    await host.close()
    script = session.script
  }
  expect(summaries(repo).map(pathsOf)).toEqual([[], ['a.py', 'b.py']])
  expect(await ask(repo, 'list')).toMatchObject([{ intent: 'Rename both letters', mergeCount: 1 }])
})

test('a turn that the host’s exit cuts short is learned', async () => {
  const repo = scratchRepo({ 'a.py': '' })
  const host = hostFor(apply)
  await host.open(nextSession({ cwd: repo.root })).play([prompt('Run the tests'), passes()])
  await host.close()
  expect(await ask(repo, 'fact', 'list')).toMatchObject([{ command: 'pytest' }])
})
