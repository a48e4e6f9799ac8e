import { mkdirSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { dshHome, findLogs, newestLog } from '../../src/sessions/discover.ts'
import { prompt, writeHomeLog } from '../support/logs.ts'
import { scratchDir, writeFiles } from '../support/repo.ts'

afterEach(() => vi.unstubAllEnvs())

function setUp() {
  const home = scratchDir('home')
  const root = join(scratchDir('work'), 'my app')
  mkdirSync(join(root, '.git'), { recursive: true })
  vi.stubEnv('DSH_HOME', home)
  const log = (id, cwd, more = {}) => writeHomeLog(home, { id, cwd, zstd: true, ...more }, [prompt('Go')])
  return { home, root, log }
}

test.each([
  [' ', join(homedir(), '.dsh')],
  ['~/elsewhere', join(homedir(), 'elsewhere')],
])('DSH_HOME=%j', (value, expected) => {
  vi.stubEnv('DSH_HOME', value)
  expect(dshHome()).toBe(expected)
})

test('finds the sessions of these worktrees, oldest first, and no others', async () => {
  const { root, log } = setUp()
  const [link, worktree] = [join(scratchDir('links'), 'link'), join(root, 'worktree')]
  symlinkSync(root, link, 'junction')
  writeFiles(root, { 'vendor/.git': '', 'worktree/.git': '' })
  log('a', root, { format: 0 })
  log('nested', join(root, 'vendor/lib'))
  log('same-project-name', `${root}-gone`)
  const logs = [
    log('z', join(root, 'gone'), { startedAt: 1 }),
    log('y', link, { startedAt: 2 }),
    log('x', worktree, { startedAt: 3 }),
    log('a', root, { startedAt: 4 }),
  ]
  expect(await findLogs([root, worktree])).toEqual({ logs, notes: [] })
})

test('an unreadable log counts only in a matching project folder', async () => {
  const { root, log } = setUp()
  const ours = log('a', root)
  for (const path of [ours, log('b', '/srv/other')]) writeFileSync(path, 'junk')
  expect((await findLogs([root])).logs).toEqual([ours])
})

test('the newest log is the last written that is not a subagent’s', async () => {
  const { root, log } = setUp()
  expect(await newestLog([root])).toBeUndefined()
  const logs = [
    log('a', root, { startedAt: 2 }),
    log('b', root, { startedAt: 1 }),
    log('c', root, { header: { origin: 'subagent' } }),
  ]
  for (const [i, path] of logs.entries()) utimesSync(path, 1000 + i, 1000 + i)
  expect(await newestLog([root])).toBe(logs[1])
})

test('says when DSH keeps sessions in SQLite', async () => {
  const { home, root } = setUp()
  writeFiles(home, { 'sessions/.segments/sessions.sqlite': '' })
  expect(await findLogs([root])).toEqual({ logs: [], notes: [expect.stringContaining('sessions.sqlite')] })
})
