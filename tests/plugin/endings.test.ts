import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { runCommand } from '../../src/cli/program.ts'
import { tasksIn } from '../../src/engine/feed-log.ts'
import { apply } from '../../src/plugin/index.ts'
import { isRunning } from '../../src/store/running.ts'
import { draftWith, hostFor } from '../support/hooks.ts'
import { runTask, scratchHome, startHost } from '../support/host.ts'
import { bash, edit, prompt, says, turnEnd, writeLog } from '../support/logs.ts'
import * as model from '../support/model.ts'
import { scratchDir, scratchRepo } from '../support/repo.ts'
import { callsIn, nextSession } from '../support/sessions.ts'
import { allWritten, ask, pathsOf, summaries } from '../support/store.ts'

const FILES = { 'a.py': 'one = 1\n', 'b.py': 'two = 1\n', 'tools/rewrite': '#!/bin/sh\nsed -i s/1/7/ "$@"\n' }
const REQUEST = 'Raise both rates'
const marksOf = repo => join(repo.commonDir, 'tmem/running')

test.each(['SIGKILL', 'SIGINT', 'a provider’s error'])(
  'after %s, the first prompt of the next session in DSH gets the work, and needs no log',
  async ending => {
    const [repo, home] = [scratchRepo(FILES), scratchHome()]
    const signal = async () => {
      await draftWith(repo, '"stepCount":3')
      host.child.kill(ending as NodeJS.Signals)
      await host.closed
      return undefined
    }
    const work = [model.read('a.py'), model.edit('a.py', '1', '5'), model.bash('tools/rewrite b.py')]
    const end = ending.startsWith('SIG') ? signal : { status: 400 }
    const host = await startHost('headless', [REQUEST], { home, cwd: repo.root }, [...work, end])
    await host.closed
    rmSync(join(home, 'sessions'), { recursive: true })
    const { requests, stderr } = await runTask({ home, cwd: repo.root, task: 'Go on' })
    const [handoff] = model.hintsIn(requests[0], 'handoff')
    for (const part of [REQUEST, 'a.py', 'b.py']) expect(handoff).toContain(part)
    expect(stderr).toBe('')
    expect(summaries(repo)[0]).toMatchObject({ isCutShort: true, branch: 'main', worktree: repo.root })
    expect(readdirSync(marksOf(repo))).toEqual([])
  },
)

/** A turn in the middle of its work, and what a power cut would now leave of its marks. */
async function running(request = REQUEST) {
  const repo = scratchRepo(FILES)
  const [host, options, left] = [hostFor(apply), nextSession({ cwd: repo.root }), scratchDir()]
  const session = host.open(options)
  await session.play([prompt(request), callsIn(repo).change('a.py', '1', '5')])
  await draftWith(repo, '"stepCount":1')
  cpSync(marksOf(repo), left, { recursive: true })
  return { repo, host, session, id: options.id, leaveIn: other => cpSync(left, marksOf(other), { recursive: true }) }
}

test('a running turn is not stored, holds no secret, and leaves nothing behind', async () => {
  const { repo, host, id } = await running('Raise the rates, with API_KEY=q8Zr2LmX0vTn5KwYb7HcJd3F')
  expect(await ask(repo, 'lookup')).toEqual([])
  expect(isRunning(repo, id)).toBe(true)
  expect(allWritten(repo)).not.toContain('q8Zr2LmX0vTn5KwYb7HcJd3F')
  await host.close()
  expect(readdirSync(marksOf(repo))).toEqual([])
})

test('a mark that a reboot left is not running, and any command stores its draft', async () => {
  const { host, id, leaveIn } = await running()
  const rebooted = scratchRepo(FILES)
  leaveIn(rebooted)
  writeFileSync(join(marksOf(rebooted), 'torn.lock.json'), '[{"id":')
  writeFileSync(join(marksOf(rebooted), 'torn.lock.new'), '[{"id":')
  expect(isRunning(rebooted, id)).toBe(false)
  expect(await ask(rebooted, 'lookup')).toHaveLength(1)
  expect(summaries(rebooted).map(pathsOf)).toEqual([['a.py']])
  expect(readdirSync(marksOf(rebooted))).toEqual([])
  await host.close()
})

test('a draft that outlived its turn’s end neither replaces that, nor brings a forgotten task back', async () => {
  const { repo, host, session, leaveIn } = await running()
  await session.play([says('Both are raised.'), turnEnd()])
  await host.close()
  leaveIn(repo)
  const [{ id }] = await ask(repo, 'lookup')
  expect(summaries(repo)).toMatchObject([{ conclusion: 'Both are raised.' }])
  await ask(repo, 'forget', id)
  leaveIn(repo)
  expect(await ask(repo, 'lookup')).toEqual([])
  expect(allWritten(repo)).not.toContain(REQUEST)
})

test.each([
  ['half a write', true, bytes => bytes.subarray(0, -9)],
  ['zeros', true, bytes => Buffer.concat([bytes, Buffer.alloc(4096)])],
  ['half a write and zeros', false, bytes => Buffer.concat([bytes.subarray(0, -9), Buffer.alloc(4096)])],
])('a log that ends in %s keeps its open task', async (_, isQuiet, tear) => {
  const repo = scratchRepo(FILES)
  const script = [prompt(REQUEST), edit('a.py', '1', '5'), bash('ls')]
  const log = writeLog(scratchDir(), nextSession({ cwd: repo.root, zstd: true }), script)
  writeFileSync(log, tear(readFileSync(log)))
  const faults = []
  await runCommand(['capture', log], { cwd: repo.root, out() {}, note() {}, fail: fault => faults.push(fault) })
  expect(faults).toEqual(isQuiet ? [] : [expect.stringContaining('is damaged at')])
  expect(summaries(repo).map(pathsOf)).toEqual([['a.py']])
})

test.each([
  ['completed', 'completed', 'Next I will'],
  ['aborted', 'stopped', ''],
  ['error', 'failed', ''],
  ['max-tokens', 'failed', ''],
  ['interrupted', undefined, ''],
])('a turn that ends as %s is %s, and closes with %j', async (kind, ending, closing) => {
  const log = writeLog(scratchDir(), nextSession(), [prompt(REQUEST), bash('ls'), says('Next I will'), turnEnd(kind)])
  const [task] = await Array.fromAsync(tasksIn(log))
  expect([task.ending, task.turns[0].closing]).toEqual([ending, closing])
})
