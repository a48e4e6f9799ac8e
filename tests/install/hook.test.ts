import { spawnSync } from 'node:child_process'
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, rmSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest'
import { findRepo } from '../../src/git/git.ts'
import { hookState, installHook, removeHook } from '../../src/install/hook.ts'
import { isolatedEnv, type ScratchRepo, scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'

// The hook starts whichever package it was installed from: here, one whose CLI records how it was called.
const recorder = vi.hoisted(() => ({ root: '' }))
vi.mock('../../src/install/package.ts', () => ({ packageRoot: () => recorder.root }))
const RECORDER = `const fs = require('node:fs')
const call = { cwd: process.cwd(), args: process.argv.slice(2), env: Object.keys(process.env) }
fs.appendFileSync(__dirname + '/calls', JSON.stringify(call) + '\\n')
console.log('noise'); console.error('noise'); process.exitCode = 1
const timer = setInterval(() => fs.existsSync(__dirname + '/hold') || clearInterval(timer), 10)`

const THEIRS = 'echo ran >> "$(git rev-parse --git-dir)/theirs"'
const NODE_HOOK = `#!/usr/bin/env node\nrequire('node:fs').appendFileSync('.git/theirs', 'ran\\n')\n`

let repo: ScratchRepo
beforeEach(() => {
  repo = scratchRepo({ 'a.txt': 'a\n' })
  recorder.root = join(scratchDir(), "it's $a folder")
  writeFiles(recorder.root, { 'package.json': '{}', 'dist/tmem.js': RECORDER })
})
afterEach(() => vi.unstubAllEnvs())

function calls() {
  const log = join(recorder.root, 'dist/calls')
  const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : []
  return lines.map(line => JSON.parse(line))
}
const syncedIn = (...roots: string[]) =>
  expect.poll(() => calls().map(call => call.cwd), { timeout: 30_000 }).toEqual(roots)

function commitQuietly(cwd = repo.root) {
  const env = isolatedEnv({ GIT_CONFIG_GLOBAL: process.env.GIT_CONFIG_GLOBAL })
  const args = ['-c', 'advice.ignoredHook=false', 'commit', '--quiet', '--allow-empty', '-m', 'Work']
  expect(spawnSync('git', args, { cwd, env, encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '', stderr: '' })
}

function snapshot(folder: string) {
  return readdirSync(folder).map(name => {
    const path = join(folder, name)
    const stats = lstatSync(path)
    const content = stats.isSymbolicLink() ? readlinkSync(path) : stats.isFile() && readFileSync(path, 'latin1')
    return { name, mode: stats.mode, content }
  })
}

/** Husky 9's layout: an ignored folder of stubs, which run the tracked files above them with `sh -e`. */
function installHusky() {
  repo.write({
    '.husky/_/.gitignore': '*',
    '.husky/_/h': 'hook="$(dirname "$0")/../$(basename "$0")"\n[ -f "$hook" ] || exit 0\nsh -e "$hook"\n',
    '.husky/_/post-commit': '#!/usr/bin/env sh\n. "$(dirname "$0")/h"\n',
  })
  repo.git('config', 'core.hooksPath', '.husky/_')
}

function trackedFolder(name: string, hook: string) {
  repo.commit('Add hooks', { [`${name}/post-commit`]: hook })
  repo.git('config', 'core.hooksPath', name)
}

function linked(script: string) {
  repo.commit('Add hook', { 'tools/hook': script })
  symlinkSync('../../tools/hook', join(repo.commonDir, 'hooks/post-commit'))
}

const existing = (hook: string) => repo.write({ '.git/hooks/post-commit': hook })

describe('beside a hook that is there already', () => {
  const setups: [name: string, folder: string, setUp: () => void][] = [
    ['ends in exit', '.git/hooks', () => existing(`#!/bin/sh\n${THEIRS}\nexit 0`)],
    ['ends in exec', '.git/hooks', () => existing(`#!/usr/bin/env bash\nset -eu # é\nexec ${THEIRS}\n`)],
    ['is no shell script', '.git/hooks', () => existing(NODE_HOOK)],
    ['is a link', '.git/hooks', () => linked(`#!/bin/sh\n${THEIRS}\n`)],
    ['goes by its name', '.git/hooks', () => linked(`#!/bin/sh\n[ "$(basename "$0")" = post-commit ] && ${THEIRS}\n`)],
    ['is tracked', '.githooks', () => trackedFolder('.githooks', `#!/bin/sh\n${THEIRS}\n`)],
    ['is tracked and no shell script', '.githooks', () => trackedFolder('.githooks', NODE_HOOK)],
    ['is an older Husky’s', '.husky', () => trackedFolder('.husky', `#!/usr/bin/env sh\n${THEIRS}\n`)],
    [
      'is Husky 9’s',
      '.husky',
      () => {
        repo.commit('Add hooks', { '.husky/post-commit': `${THEIRS}\n` })
        installHusky()
      },
    ],
  ]

  it.each(setups)('one that %s: both run, no path leaks, and removal restores it', async (_, folder, setUp) => {
    setUp()
    const before = snapshot(join(repo.root, folder))
    expect(await installHook(repo)).toMatchObject({ ok: true, changed: true })
    expect(await installHook(repo)).toMatchObject({ ok: true, changed: false })
    commitQuietly()
    await syncedIn(repo.root)
    expect(repo.read('.git/theirs')).toBe('ran\n')

    repo.git('add', '--all')
    const staged = repo.git('diff', '--cached')
    for (const path of [process.execPath, repo.root, 'a folder']) expect(staged).not.toContain(path)
    repo.git('reset')

    expect(await removeHook(repo)).toMatchObject({ ok: true, changed: true })
    expect(snapshot(join(repo.root, folder))).toEqual(before)
    expect(repo.git('status', '--porcelain')).toBe('')
  })

  it('leaves a hook that was switched off, off', async () => {
    existing(`#!/bin/sh\n${THEIRS}\n`)
    chmodSync(join(repo.commonDir, 'hooks/post-commit'), 0o644)
    const before = snapshot(join(repo.commonDir, 'hooks'))
    await installHook(repo)
    commitQuietly()
    await syncedIn(repo.root)
    expect(existsSync(join(repo.commonDir, 'theirs'))).toBe(false)
    await removeHook(repo)
    expect(snapshot(join(repo.commonDir, 'hooks'))).toEqual(before)
  })
})

it('syncs in the background, silently, without the variables of the commit', async () => {
  writeFiles(recorder.root, { 'dist/hold': '' })
  await installHook(repo)
  commitQuietly()
  await syncedIn(repo.root)
  writeFiles(recorder.root, { 'dist/hold': null })
  expect(calls()[0].args).toEqual(['sync', '--quiet'])
  expect(calls()[0].env).not.toContain('GIT_INDEX_FILE')
})

it('syncs the linked worktree that the commit was made in', async () => {
  const worktree = scratchDir()
  repo.git('worktree', 'add', '--detach', worktree)
  await installHook(await findRepo(worktree))
  commitQuietly(worktree)
  await syncedIn(worktree)
  expect(calls()[0].env).not.toContain('GIT_DIR')
  expect((await hookState(repo)).status).toBe('active')
})

it('is silent once tmem is gone, and reports each state', async () => {
  expect((await hookState(repo)).status).toBe('missing')
  await installHook(repo)
  expect((await hookState(repo)).status).toBe('active')
  rmSync(recorder.root, { recursive: true })
  commitQuietly()
  expect((await hookState(repo)).status).toBe('stale')
  await removeHook(repo)
  expect(existsSync((await hookState(repo)).path)).toBe(false)
  expect(await removeHook(repo)).toMatchObject({ ok: true, changed: false })
})

it('outlasts Husky’s next install', async () => {
  installHusky()
  await installHook(repo)
  installHusky()
  commitQuietly()
  await syncedIn(repo.root)
})

it('keeps what the user added to its hook, and a line that the team committed', async () => {
  await installHook(repo)
  existing(`${repo.read('.git/hooks/post-commit')}${THEIRS}\n`)
  await removeHook(repo)
  commitQuietly()
  expect(repo.read('.git/theirs')).toBe('ran\n')

  trackedFolder('.githooks', '#!/bin/sh\n')
  await installHook(repo)
  repo.commit('Commit the line')
  await syncedIn(repo.root)
  await removeHook(repo)
  expect(repo.git('status', '--porcelain')).toBe('')
  expect((await hookState(repo)).status).toBe('missing')
})

it('serves only its own repositories from a global folder, until the last one leaves', async () => {
  const [second, stranger, hooks, config] = [scratchRepo(), scratchRepo(), scratchDir(), scratchDir()]
  writeFiles(hooks, { 'post-commit': `#!/bin/sh\n${THEIRS}\n` })
  writeFiles(config, { gitconfig: `[core]\nhooksPath = ${hooks}\n` })
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(config, 'gitconfig'))
  const before = snapshot(hooks)
  await installHook(repo)
  await installHook(second)
  await removeHook(repo)
  for (const { root } of [stranger, repo, second]) commitQuietly(root)
  await syncedIn(second.root)
  expect(stranger.read('.git/theirs')).toBe('ran\n')
  await removeHook(second)
  expect(snapshot(hooks)).toEqual(before)
})

it('says so when hooks are switched off', async () => {
  repo.git('config', 'core.hooksPath', '/dev/null')
  expect(await installHook(repo)).toMatchObject({ ok: false, text: expect.stringContaining('switched off') })
  expect((await hookState(repo)).status).toBe('missing')
  expect(await removeHook(repo)).toMatchObject({ ok: true, changed: false })
})
