import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { apply } from '../../src/plugin/index.ts'
import { startThread } from '../../src/plugin/link.ts'
import { after, doing, hostFor, sameThread } from '../support/hooks.ts'
import { bash, call, event, prompt, read, turnEnd } from '../support/logs.ts'
import { lacksModule, passes } from '../support/outputs.ts'
import { scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'
import { callsIn, live, nextSession, turn } from '../support/sessions.ts'
import { pathsOf, stored, summaries } from '../support/store.ts'

afterEach(() => vi.restoreAllMocks())

async function taught() {
  const repo = scratchRepo({ 'package.json': '{ "scripts": { "build": "" } }', 'a.py': 'a', 'b.py': 'b' })
  await live(repo, [lacksModule(), bash('npm install'), bash('npm run build')])
  return repo
}

const tagsOf = given => given.map(({ text }) => /^<(\w+)>/.exec(text)[1])
const logged = () => vi.spyOn(process.stderr, 'write').mockReturnValue(true).mock.calls

/** A worker whose incoming messages can be seen, and held back. */
function tapped() {
  const tap = { sent: [], held: undefined, start, hold, release }
  let post = _batch => {}
  function start() {
    const thread = sameThread()
    post = thread.postMessage.bind(thread)
    return Object.assign(thread, {
      postMessage(batch) {
        tap.sent.push(...batch)
        if (tap.held) tap.held.push(batch)
        else post(batch)
      },
    })
  }
  function hold() {
    tap.held = []
  }
  function release() {
    for (const batch of tap.held) post(batch)
    tap.held = undefined
  }
  return tap
}

test('reads go one way and cross once, and the model’s stream does not cross', async () => {
  const tap = tapped()
  const host = hostFor(apply, { relay: { start: tap.start } })
  const session = host.open(nextSession({ cwd: scratchRepo({ 'a.py': '' }).root }))
  await session.play([prompt('Look around')])
  tap.sent.length = 0
  const reply = { message: { content: [{ type: 'reasoning', text: 'stream' }] }, stream: ['stream'] }
  await session.play([
    event('assistant/chunk', { text: 'stream' }),
    event('request/header', { system: 'stream' }),
    event('assistant/message', reply),
    read('a.py', 'file text'),
    call('grep', { pattern: 'a' }, 'a.py'),
  ])
  expect(tap.sent.filter(message => 'id' in message)).toEqual([])
  expect(JSON.stringify(tap.sent).match(/stream|file text/g)).toEqual(['file text'])
  await host.close()
})

test('a late hint is not given, not counted, and told at the next chance; the turn waits once', async () => {
  const [repo, tap] = [await taught(), tapped()]
  const relay = { start: tap.start, deadlineMs: 1500 }
  const host = hostFor(apply, { relay, config: { hints: { facts: false } } })
  const session = host.open(nextSession({ cwd: repo.root }))
  await session.play([prompt('Build it')])
  await session.command('status')
  tap.hold()
  const given = await session.play([bash('ls'), bash('ls src'), bash('ls docs')])
  expect(tap.held.flat().filter(message => 'id' in message)).toHaveLength(1)
  tap.release()
  await session.command('status')
  given.push(...(await session.play([doing(lacksModule(), tap.hold)])))
  tap.release()
  await session.command('status')
  expect(given).toEqual([])
  expect(stored(repo, 'hints')).toEqual([])
  expect(tagsOf(await session.play([lacksModule(), turnEnd()]))).toEqual(['tmem_repair'])
  await host.close()
  expect(stored(repo, 'hints')).toHaveLength(1)
  expect(summaries(repo).at(-1).stepCount).toBe(5)
})

test('a hint whose turn ends before the model’s next step is not counted, and is told in the next turn', async () => {
  const repo = await taught()
  let isStopped = true
  const around = ({ name, isFirst }, fire) =>
    name === 'agent/pre-step' && !isFirst && isStopped ? { messages: [] } : fire()
  const host = hostFor(apply, { around, config: { hints: { facts: false } } })
  const session = host.open(nextSession({ cwd: repo.root }))
  expect(await session.play([prompt('Build it'), lacksModule(), turnEnd()])).toEqual([])
  await session.command('status')
  expect(stored(repo, 'hints')).toEqual([])
  isStopped = false
  expect(tagsOf(await session.play([prompt('Try again'), lacksModule(), turnEnd()]))).toEqual(['tmem_repair'])
  await host.close()
})

test('a hint is not counted where the host exits before the model’s next step', async () => {
  const repo = await taught()
  const around = ({ name, isFirst }, fire) => (name === 'agent/pre-step' && !isFirst ? { messages: [] } : fire())
  const host = hostFor(apply, { around, config: { hints: { facts: false } } })
  await host.open(nextSession({ cwd: repo.root })).play([prompt('Build it'), lacksModule()])
  await host.close()
  expect(summaries(repo)).toHaveLength(2)
  expect(stored(repo, 'hints')).toEqual([])
})

test('the worker is asked while the host writes its log, and its answer is used afterwards', async () => {
  const [repo, tap] = [await taught(), tapped()]
  const asked = []
  const around = async ({ name, type }, fire) => {
    const before = tap.sent.length
    const result = await fire()
    for (const message of tap.sent.slice(before)) if ('id' in message) asked.push([type ?? name, message.type])
    return result
  }
  const host = hostFor(apply, { around, relay: { start: tap.start }, config: { hints: { facts: false } } })
  const given = await host.open(nextSession({ cwd: repo.root })).play(turn([lacksModule()]))
  await host.close()
  expect(asked).toEqual([
    ['agent/pre-step', 'turn-starts'],
    ['tools/pre-execute', 'before-tool'],
    ['step/end', 'before-model'],
  ])
  expect(tagsOf(given)).toEqual(['tmem_repair'])
})

test('one process follows a switch of branch between its turns and within one', async () => {
  const repo = scratchRepo({ 'a.py': 'a' })
  const host = hostFor(apply)
  const work = async (name, ...steps) => {
    const session = host.open(nextSession({ cwd: repo.root }))
    await session.play([prompt(`Look at the ${name} module`), bash('ls'), ...steps, turnEnd()])
    await session.command('status')
  }
  await work('first')
  repo.git('switch', '-c', 'second')
  await work('second')
  await work('third', callsIn(repo).run('git switch -c third'))
  await host.close()
  expect(summaries(repo).map(({ branch }) => branch)).toEqual(['main', 'second', 'third'])
})

test('a hint is stored as soon as it is given', async () => {
  const repo = await taught()
  const host = hostFor(apply)
  const session = host.open(nextSession({ cwd: repo.root }))
  await session.play([prompt('Build it'), lacksModule()])
  await session.command('status')
  expect(stored(repo, 'hints').map(({ kind }) => kind)).toEqual(['facts', 'repair'])
  await host.close()
})

test('a thread that dies in a turn is replaced, gives hints again, and loses no step', async () => {
  const [repo, lines, threads] = [await taught(), logged(), []]
  const host = hostFor(apply, { relay: { start: () => threads[threads.push(startThread()) - 1] } })
  const session = host.open(nextSession({ cwd: repo.root }))
  const { change } = callsIn(repo)
  await session.play(turn(['Rename the first letter', change('a.py', 'a', 'x')]))
  const dies = () => threads[0].terminate()
  const given = await session.play([prompt('Swap the last letter of b.py for y'), change('b.py', 'b', 'y')])
  given.push(...(await session.play([after(dies, lacksModule())])))
  await host.close()
  expect(threads).toHaveLength(2)
  expect(readdirSync(join(repo.commonDir, 'tmem/running'))).toEqual([])
  expect(tagsOf(given)).toContain('tmem_repair')
  expect(summaries(repo).slice(1).map(pathsOf)).toEqual([['a.py'], ['b.py']])
  expect(lines.flat()).toEqual([expect.stringMatching(/^tmem: Its worker stopped/)])
})

/** It takes messages, and then dies without a word. */
function doomed() {
  const { port1: thread } = new MessageChannel()
  const postMessage = batch => batch.some(message => 'id' in message) && queueMicrotask(() => thread.emit('exit', 1))
  return Object.assign(thread, { postMessage, terminate: () => thread.close() })
}

test('a worker that dies as the host exits is replaced in time to store the task', async () => {
  const repo = scratchRepo({ 'a.py': '' })
  logged()
  const starts = [doomed, doomed, sameThread]
  const host = hostFor(apply, { relay: { start: () => starts.shift()() } })
  await host.open(nextSession({ cwd: repo.root })).play(turn(['Read the code', read('a.py')]))
  await host.close()
  expect(starts).toEqual([])
  expect(summaries(repo)).toMatchObject([{ intent: 'Read the code', stepCount: 1 }])
})

test('a worker that keeps dying is given up, and the turn goes on', async () => {
  const lines = logged()
  const start = vi.fn(doomed)
  const host = hostFor(apply, { relay: { start } })
  const session = host.open(nextSession({ cwd: scratchRepo().root }))
  expect(await session.play(turn([passes(), passes(), passes()]))).toEqual([])
  expect(await session.callTool('tmem_search', { query: 'a' })).toMatch(/worker stopped/)
  await host.close()
  expect(start).toHaveBeenCalledTimes(3)
  expect(lines).toHaveLength(1)
})

test('an exit that a hanging Git holds up ends in time, says so, and leaves no process', async () => {
  const [repo, lines, bin] = [scratchRepo({ 'a.py': '' }), logged(), scratchDir()]
  const host = hostFor(apply, { relay: { closeMs: 1500 } })
  await host.open(nextSession({ cwd: repo.root })).play([prompt('Mend it'), callsIn(repo).change('a.py', '', 'x')])
  writeFiles(bin, { git: `#!/bin/sh\necho $$ >> ${bin}/pids\nexec sleep 600\n` })
  vi.stubEnv('PATH', `${bin}:${process.env.PATH}`)
  await host.close()
  vi.unstubAllEnvs()
  expect(lines.flat()).toContainEqual(expect.stringContaining('DSH is ending before all was stored'))
  for (const pid of readFileSync(`${bin}/pids`, 'utf8').trim().split('\n'))
    await vi.waitFor(() => expect(() => process.kill(Number(pid), 0)).toThrow())
})
