import { execFileSync, spawnSync } from 'node:child_process'
import { chmodSync, cpSync, existsSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { CLI, tmem } from '../support/cli.ts'
import { hostPath } from '../support/host.ts'
import { edit, writeHomeLog } from '../support/logs.ts'
import { passes } from '../support/outputs.ts'
import { isolatedEnv, repoAt, scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'
import { live, logOf, nextSession, turn } from '../support/sessions.ts'
import { allWritten, ask, pathsOf, summaries } from '../support/store.ts'
import { learn, MENDING, mendedRepo } from '../team/support.ts'

const NOBODY = 65534

/** Root may write whatever a file's mode says, so then the CLI runs as nobody, from a copy that nobody may read. */
function asReader(repo) {
  const [dist, temp] = [scratchDir(), scratchDir()]
  cpSync(dirname(CLI), dist, { recursive: true })
  writeFiles(dist, { 'package.json': '{ "type": "module" }' })
  const isRoot = process.getuid() === 0
  if (isRoot) {
    for (const folder of [dirname(dist), dirname(dirname(dist))].filter(path => path.includes('tmem-')))
      chmodSync(folder, 0o711)
    execFileSync('chown', ['-R', String(NOBODY), repo.root, dist, temp])
  }
  execFileSync('chmod', ['-R', 'a-w', join(repo.commonDir, 'tmem')])
  onTestFinished(() => void execFileSync('chmod', ['-R', 'u+w', repo.commonDir]))
  const drop = isRoot ? ['--import', `data:text/javascript,process.setuid(${NOBODY})`] : []
  const options = { cwd: repo.root, env: isolatedEnv({ TMPDIR: temp, HOME: temp, DSH_HOME: temp }), encoding: 'utf8' }
  return { temp, run: (...args) => spawnSync(process.execPath, [...drop, join(dist, 'tmem.js'), ...args], options) }
}

test.skipIf(process.platform === 'win32').each([
  ['of today', repo => learn(repo, MENDING)],
  [
    'of format 1',
    repo =>
      cpSync(join(import.meta.dirname, '../fixtures/format-1/private'), join(repo.commonDir, 'tmem'), {
        recursive: true,
      }),
  ],
])('a read-only store %s answers list, lookup and status, and says why it keeps nothing', async (_name, fill) => {
  const repo = mendedRepo()
  await fill(repo)
  const before = allWritten(repo)
  const { run, temp } = asReader(repo)
  for (const args of [['list'], ['lookup', 'cart total']])
    expect(run(...args)).toMatchObject({ status: 0, stderr: '', stdout: expect.stringContaining('cart total') })
  const [{ id }] = JSON.parse(run('list', '--json').stdout)
  expect(JSON.parse(run('status', '--json').stdout).traces).toBeGreaterThan(0)
  for (const args of [['forget', id], ['fact', 'add', 'make'], ['sync']])
    expect(run(...args)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^tmem: The store is read-only.*\n$/),
    })
  expect(allWritten(repo) === before).toBe(true)
  expect(readdirSync(temp).filter(name => name.startsWith('tmem-'))).toEqual([])
})

test('a rebuild that recovered nothing says so', async () => {
  const repo = mendedRepo()
  await learn(repo, MENDING)
  writeFileSync(join(repo.commonDir, 'tmem/tmem.db'), 'not a database'.repeat(500))
  expect(tmem(['status'], { cwd: repo.root })).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/was corrupt.*\nThe rebuild recovered no task, as no log/),
  })
})

test('logs are found after the repository has moved, but not those of one that later took its place', async () => {
  const [repo, home] = [mendedRepo(), scratchDir()]
  const session = (cwd, words, more = {}) =>
    writeHomeLog(home, nextSession({ cwd, ...more }), turn([words, edit('cart.py', 'rows', 'lines'), passes()]))
  session(join(repo.root, 'shop'), 'Fix the cart')
  tmem(['capture', '--all'], { cwd: repo.root, home })
  const moved = repoAt(join(scratchDir(), 'moved'))
  renameSync(repo.root, moved.root)
  await ask(moved, 'status')
  session(repo.root, 'Work on another project', { startedAt: Date.now() + 1000 })
  rmSync(join(moved.commonDir, 'tmem/tmem.db'))
  expect(tmem(['status'], { cwd: moved.root, home })).toMatchObject({ status: 0, stderr: '' })
  expect(summaries(moved).map(pathsOf)).toEqual([['shop/cart.py']])
})

test.skipIf(process.platform === 'win32')(
  'Git, and what a repository makes it run, gets none of the host’s keys',
  async () => {
    const [repo, bin] = [mendedRepo(), scratchDir()]
    const git = execFileSync('which', ['git'], { encoding: 'utf8' }).trim()
    writeFiles(bin, { git: `#!/bin/sh\nenv >> ${bin}/seen\nexec ${git} "$@"\n` })
    const keys = {
      DEEPSEEK_API_KEY: 'marmalade',
      GH_TOKEN: 'marmalade',
      DATABASE_URL: 'marmalade',
      GIT_TOKEN: 'marmalade',
    }
    for (const args of [['capture', logOf(MENDING)], ['sync'], ['share', '--yes']])
      expect(tmem(args, { cwd: repo.root, env: { ...keys, PATH: [bin, hostPath()].join(delimiter) } }).status).toBe(0)
    const seen = repoAt(bin).read('seen')
    expect(seen).toContain('GIT_NO_LAZY_FETCH')
    expect(seen).not.toContain('marmalade')
  },
)

test('while off, no command stores anything, and doctor says so', async () => {
  const [repo, home] = [scratchRepo({ 'a.txt': '' }), scratchDir()]
  const run = (...args) => tmem(args, { cwd: repo.root, home })
  const log = writeHomeLog(home, nextSession({ cwd: repo.root }), turn(MENDING))
  run('off')
  for (const args of [['capture', log], ['init'], ['sync'], ['status'], ['doctor']])
    expect(run(...args).stdout).toMatch(/\boff\b/)
  expect(run('sync', '--quiet')).toEqual({ status: 0, stdout: '', stderr: '' })
  for (const args of [
    ['fact', 'add', 'make'],
    ['note', 'add', 'Be brief'],
    ['share', '--yes'],
  ])
    await expect(ask(repo, ...args)).rejects.toThrow('tmem is off')
  expect(readdirSync(join(repo.commonDir, 'tmem')).filter(name => name !== 'post-commit')).toEqual(['off'])
  expect(existsSync(join(repo.root, '.tmem'))).toBe(false)
})

test('what was done while off is not learned later, by capture or by a rebuild, and forget works meanwhile', async () => {
  const [repo, home] = [mendedRepo(), scratchDir()]
  const session = (words, startedAt) =>
    writeHomeLog(home, nextSession({ cwd: repo.root, startedAt }), turn([words, ...MENDING.slice(1)]))
  await live(repo, MENDING)
  session('Mend the almond', Date.now() - 60_000)
  await ask(repo, 'off')
  await ask(repo, 'forget', (await ask(repo, 'list'))[0].id)
  // Its prompt is logged two seconds after its start.
  session('Mend the marmalade', Date.now() - 2000)
  await ask(repo, 'on')
  session('Mend the walnut', Date.now())
  for (const args of [['capture', '--all'], ['status']]) {
    tmem(args, { cwd: repo.root, home })
    expect(summaries(repo).map(({ prompt }) => prompt)).toEqual(['Mend the almond', 'Mend the walnut'])
    rmSync(join(repo.commonDir, 'tmem/tmem.db'))
  }
})
