import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { Db } from '../../src/store/db.ts'
import { checkIntegrity } from '../../src/store/open.ts'
import { CLI, run, tmem } from '../support/cli.ts'
import { bash, edit, writeHomeLog } from '../support/logs.ts'
import { lacksModule } from '../support/outputs.ts'
import { isolatedEnv, scratchDir, scratchRepo } from '../support/repo.ts'
import { logOf, nextSession, turn } from '../support/sessions.ts'
import { ask, stored } from '../support/store.ts'

const teaching = n => [
  `Task number${n}`,
  lacksModule(),
  bash('npm install'),
  bash('npm run build'),
  edit(`a${n}.txt`, 'a', 'b'),
  bash('npm run build'),
]
const logsOf = (count, from = 0) => Array.from({ length: count }, (_, n) => logOf(teaching(from + n)))
const databaseOf = repo => join(repo.commonDir, 'tmem/tmem.db')

function start(repo, ...args) {
  const child = spawn(process.execPath, args, { cwd: repo.root, env: isolatedEnv() })
  const output = { stdout: '', stderr: '' }
  for (const stream of ['stdout', 'stderr'])
    child[stream].on('data', data => Object.assign(output, { [stream]: output[stream] + data }))
  const ended = once(child, 'close').then(([status, signal]) => ({
    status,
    signal,
    stderr: output.stderr,
    finished: output.stdout.split('\n').slice(1, -1),
  }))
  return { child, ended }
}

const writer = (repo, logs) => start(repo, join(import.meta.dirname, 'writer.mjs'), ...logs)

/** The database is sound, every finished log is in it, and each task is there whole and once. */
function expectWhole(repo, finished) {
  const db = new Db(databaseOf(repo))
  checkIntegrity(db)
  const indexed = db.column('SELECT id FROM search_ids').sort()
  db.close()
  const tasks = stored(repo, 'summaries')
  const sessions = new Set(tasks.map(task => task.sessionId))
  expect(finished.filter(log => !sessions.has(basename(dirname(log))))).toEqual([])
  const ids = tasks.map(task => task.id).sort()
  expect(sessions.size).toBe(ids.length)
  expect(indexed).toEqual(ids)
  for (const table of ['playbooks', 'repairs', 'facts'])
    expect(
      stored(repo, table)
        .map(row => row.taskId ?? row.id)
        .sort(),
    ).toEqual(ids)
  return ids.length
}

test('eight writers and a gc at once, with one writer killed, lose and double nothing', async () => {
  const repo = scratchRepo({ 'a.txt': '' })
  const common = logsOf(2, 1000)
  const writers = Array.from({ length: 8 }, (_, n) => writer(repo, [...logsOf(8, 10 * n), ...common]))
  const gc = start(repo, CLI, 'gc', '--prune')
  const [victim] = writers
  await once(victim.child.stdout, 'data')
  await Promise.race([once(victim.child.stdout, 'data'), victim.ended])
  victim.child.kill('SIGKILL')
  const [killed, ...others] = await Promise.all([...writers, gc].map(({ ended }) => ended))
  expect(killed.signal).toBe('SIGKILL')
  for (const other of others) expect(other).toMatchObject({ status: 0, stderr: '' })
  const count = expectWhole(
    repo,
    [killed, ...others.slice(0, -1)].flatMap(({ finished }) => finished),
  )
  expect(count).toBeGreaterThanOrEqual(7 * 8 + 2)
})

test('kill -9 at 200 random moments loses nothing that was finished', { timeout: 400_000 }, async () => {
  const delays = await fc.sample(fc.noBias(fc.nat(1000)), { seed: 3, numRuns: 200 })
  const lane = async moments => {
    const repo = scratchRepo({ 'a.txt': '' })
    const [waiting, finished] = [[], []]
    for (const [round, moment] of moments.entries()) {
      waiting.push(...logsOf(40 - waiting.length, 40 * round))
      const { child, ended } = writer(repo, waiting)
      await once(child.stdout, 'data')
      // Most kills come among the writes; the first ones come while the store is made or opened.
      if (round % 10 > 0) await Promise.race([once(child.stdout, 'data'), ended])
      await sleep(round % 10 > 0 ? moment / 25 : moment / 5)
      child.kill('SIGKILL')
      const end = await ended
      expect(end).toMatchObject({ signal: 'SIGKILL', stderr: '' })
      finished.push(...waiting.splice(0, end.finished.length))
    }
    await ask(repo, 'sync')
    const count = expectWhole(repo, finished)
    expect(finished.length).toBeGreaterThan(moments.length / 2)
    expect(
      readdirSync(join(repo.root, '.tmem/traces')).map(name => JSON.parse(repo.read(`.tmem/traces/${name}`))),
    ).toHaveLength(count)
  }
  await Promise.all([0, 50, 100, 150].map(from => lane(delays.slice(from, from + 50))))
})

test('a full disk is named, and what was stored stays', async () => {
  const repo = scratchRepo({ 'a.txt': '' })
  const [before, more] = [logsOf(2), logsOf(120, 2)]
  await ask(repo, 'capture', ...before)
  // A limit on file size stops writes as a full disk does, and needs no privileges.
  const limited = ['-c', 'trap "" XFSZ; ulimit -f 400; exec "$@"', 'bash', process.execPath, CLI, 'capture', ...more]
  const { status, stderr } = run('bash', limited, { cwd: repo.root })
  expect({ status, stderr }).toEqual({
    status: 1,
    stderr: expect.stringMatching(/^tmem: .*disk (may be|is) full.*\n$/),
  })
  expect(expectWhole(repo, before)).toBeLessThan(122)
  await ask(repo, 'capture', ...more)
  expect(expectWhole(repo, more)).toBe(122)
})

test('deleted views come back the same', async () => {
  const repo = scratchRepo({ 'a.txt': '' })
  await ask(repo, 'capture', ...logsOf(2))
  await ask(repo, 'sync')
  const views = () =>
    [
      'MEMORIES.md',
      'env_facts.json',
      ...readdirSync(join(repo.root, '.tmem/traces')).map(name => `traces/${name}`),
    ].map(name => repo.read(`.tmem/${name}`))
  const before = views()
  for (const path of ['.tmem', '.git/tmem/views', '.git/tmem/views/traces']) {
    rmSync(join(repo.root, path), { recursive: true })
    await ask(repo, 'sync')
    expect(views()).toEqual(before)
  }
  repo.write({ '.tmem/MEMORIES.md': 'edited' })
  await ask(repo, 'sync')
  expect(views()).toEqual(before)
  expect(before).toHaveLength(4)
})

test.each([
  ['its header', bytes => bytes.fill(7, 0, 100)],
  ['its tables', bytes => bytes.fill(7, 3 * 4096)],
  ['its end', bytes => bytes.subarray(0, bytes.length / 2)],
  ['everything', bytes => bytes.subarray(0, 0)],
])('a database that lost %s is rebuilt from logs and shared records, with the user’s choices', async (name, damage) => {
  const [repo, home] = [scratchRepo({ 'aOnlyShared.txt': 'b\n' }), scratchDir()]
  await ask(repo, 'capture', logOf(teaching('OnlyShared')))
  await ask(repo, 'share', '--yes')
  const logs = ['Logged', 'Forgotten'].map(n => writeHomeLog(home, nextSession({ cwd: repo.root }), turn(teaching(n))))
  await ask(repo, 'capture', ...logs)
  await ask(repo, 'forget', (await ask(repo, 'list'))[0].id)
  await ask(repo, 'fact', 'add', 'make check')
  const damaged = damage(readFileSync(databaseOf(repo)))
  writeFileSync(databaseOf(repo), damaged)

  const { status, stdout, stderr } = tmem(['list', '--json'], { cwd: repo.root, home })
  expect(status).toBe(0)
  expect(JSON.parse(stdout).map(({ intent }) => intent)).toEqual(['Task numberLogged', 'Change aOnlyShared.txt'])
  expect((await ask(repo, 'fact', 'list'))[0]).toMatchObject({ command: 'make check', pinned: true })
  if (name !== 'everything') expect(readFileSync(/kept as (\S+),/.exec(stderr)[1]).equals(damaged)).toBe(true)
})

test('a damaged backup of choices beside a lost database is kept and named, and the store opens', async () => {
  const repo = scratchRepo({ 'a.txt': '' })
  await ask(repo, 'sync')
  rmSync(databaseOf(repo))
  writeFileSync(join(repo.commonDir, 'tmem/choices.json'), '{"choices": [{"ki')
  const { status, stderr } = tmem(['status'], { cwd: repo.root })
  expect(status).toBe(0)
  expect(statSync(/kept as (\S+)\. /.exec(stderr)[1]).size).toBe(17)
})

test('a database in a newer format is left alone', async () => {
  const repo = scratchRepo({ 'a.txt': '' })
  await ask(repo, 'sync')
  const db = new Db(databaseOf(repo))
  db.raw.exec('PRAGMA user_version = 99')
  db.close()
  const bytes = readFileSync(databaseOf(repo))
  expect(tmem(['capture', ...logsOf(1)], { cwd: repo.root })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^tmem: .*format 99.*upgrade tmem.\n$/),
  })
  expect(readFileSync(databaseOf(repo)).equals(bytes)).toBe(true)
})
