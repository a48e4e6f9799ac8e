import { execFileSync } from 'node:child_process'
import { chmodSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { Db } from '../../src/store/db.ts'
import { hostPath, runTask, scratchHome } from '../support/host.ts'
import { bash, edit, hintsIn, read } from '../support/model.ts'
import { scratchDir, writeFiles } from '../support/repo.ts'
import { SUBSTITUTE, shop } from '../support/shop.ts'
import { ask } from '../support/store.ts'

const STEPS = [read('src/label.js'), edit('src/label.js', "' cents'", "' ct'"), bash('node scripts/generate.js')]

/** The turn must go on to its end, with one line from tmem. */
async function expectOneLine(repo, line, options = {}) {
  const { status, stdout, stderr, requests } = await runTask({
    home: scratchHome(),
    cwd: repo.root,
    task: 'Shorten the label',
    steps: STEPS,
    ...options,
  })
  expect({ status, stdout, requests: requests.length }).toEqual({ status: 0, stdout: 'done\n', requests: 4 })
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(line)])
  expect(repo.read('src/label.js')).toContain("' ct'")
  return requests
}

test('outside a repository', async () => {
  const root = scratchDir()
  writeFiles(root, { 'src/label.js': "' cents'" })
  await expectOneLine(
    { root, read: path => readFileSync(join(root, path), 'utf8') },
    /^tmem: .* is not in a Git repository/,
  )
  expect(readdirSync(root)).toEqual(['src'])
})

test('with a locked store, hints are still given', async () => {
  const repo = shop()
  await ask(repo, 'fact', 'add', 'bin/test')
  const db = new Db(join(repo.commonDir, 'tmem/tmem.db'))
  db.raw.exec('BEGIN IMMEDIATE')
  const [first] = await expectOneLine(repo, /^tmem: The store is locked/)
  db.close()
  expect(hintsIn(first, 'env_facts')).toHaveLength(1)
})

test('with a read-only store', async () => {
  const repo = shop()
  await ask(repo, 'sync')
  const path = join(repo.commonDir, 'tmem/tmem.db')
  // Root may write whatever the mode says, but SQLite also heeds the write version in the file's header.
  writeFileSync(path, readFileSync(path).fill(3, 18, 19))
  chmodSync(path, 0o444)
  await expectOneLine(repo, /^tmem: The store is read-only/)
})

test('with a corrupt store, which is rebuilt from the logs', async () => {
  const [repo, home] = [shop(), scratchHome()]
  await runTask({ home, cwd: repo.root, task: 'Run the tests', steps: SUBSTITUTE })
  writeFileSync(join(repo.commonDir, 'tmem/tmem.db'), 'not a database'.repeat(500))
  await expectOneLine(repo, /^tmem: The database was corrupt/, { home })
  expect(await ask(repo, 'status')).toMatchObject({ tasks: 2, repairs: 1 })
})

test('with no git', async () => {
  const bin = scratchDir()
  for (const name of ['sh', 'bash', 'sed', 'dirname', 'uname'])
    symlinkSync(execFileSync('which', [name], { encoding: 'utf8' }).trim(), join(bin, name))
  symlinkSync(process.execPath, join(bin, 'node'))
  await expectOneLine(shop(), /^tmem: git is not on PATH/, { env: { PATH: bin } })
})

test('with a git that hangs, no process is left', async () => {
  const pids = join(scratchDir(), 'pids')
  writeFiles(dirname(pids), { git: `#!/bin/sh\nsleep 600 &\necho $$ $! >> ${pids}\nwait\n` })
  await expectOneLine(shop(), /^tmem: git rev-parse did not answer/, {
    env: { PATH: [dirname(pids), hostPath()].join(delimiter) },
  })
  const running = execFileSync('ps', ['-A', '-o', 'pid=,stat='], { encoding: 'utf8' })
    .split('\n')
    .filter(line => !line.includes('Z'))
    .map(line => Number.parseInt(line, 10))
  const started = readFileSync(pids, 'utf8').trim().split(/\s+/).map(Number)
  expect(started).toHaveLength(2)
  expect(started.filter(pid => running.includes(pid))).toEqual([])
})
