import { execFileSync } from 'node:child_process'
import { existsSync, readFileSync, rmSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { setTimeout as sleep } from 'node:timers/promises'
import { pathToFileURL } from 'node:url'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { evaluateCoChange } from '../../src/memories/partners/model/evaluate.ts'
import { CoChange } from '../../src/memories/partners/model/index.ts'
import { isolatedEnv, repoAt, scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'

const times = (count, value) => Array.from({ length: count }, () => value)
const memory = () => new DatabaseSync(':memory:')
const names = (model, file) => model.partners(file).map(({ path }) => path)
const rows = (db, table) => db.prepare(`SELECT count(*) AS n FROM cochange_${table}`).get().n

let serial = 0

/** Adds a commit for each list of paths to the current branch, and checks the last out. */
function grow(repo, sets) {
  const branch = repo.git('symbolic-ref', 'HEAD')
  const commits = sets.map((paths, at) => {
    const head = `commit ${branch}\ncommitter Ada <ada@example.com> ${1_700_000_000 + ++serial} +0000\ndata 6\nsecret\n`
    const files = paths.map(
      path => `M 100644 inline ${JSON.stringify(path)}\ndata <<END\n${serial} ${paths.indexOf(path)}\nEND\n`,
    )
    return head + (at === 0 ? `from ${branch}^0\n` : '') + files.join('')
  })
  execFileSync('git', ['fast-import', '--quiet'], { cwd: repo.root, env: isolatedEnv(), input: commits.join('') })
  repo.git('reset', '--quiet', '--hard')
  return repo
}

const repoOf = sets => grow(scratchRepo({ README: 'start' }), sets)

async function modelOf(repo, db = memory()) {
  const model = new CoChange(db, repo)
  await model.update()
  return model
}

function cloneOf(repo, ...options) {
  const clone = repoAt(scratchDir('clone'))
  clone.git('clone', '--quiet', ...options, pathToFileURL(repo.root).href, '.')
  return clone
}

/** Puts a `git` on PATH that runs `script` first. */
function wrapGit(script) {
  const folder = scratchDir('bin')
  const real = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim()
  writeFiles(folder, { git: `#!/bin/sh\n${script}\nexec "${real}" "$@"\n` })
  vi.stubEnv('PATH', `${folder}${delimiter}${process.env.PATH}`)
}

afterEach(() => {
  vi.unstubAllEnvs()
  vi.useRealTimers()
})

describe('partners that moved', () => {
  test('a renamed partner has its new name, and a deleted one is not named', async () => {
    const repo = repoOf(times(5, ['a', 'b', 'c', 'd']))
    repo.git('mv', 'b', 'b2')
    repo.commit('Move', { c: null })
    repo.git('mv', 'b2', 'b3')
    repo.commit('Move again')
    const model = await modelOf(repo)
    expect(names(model, 'a')).toEqual(['b3', 'd'])
    expect(names(model, 'b3')).toContain('a')
    expect(['b', 'b2', 'b3', 'unknown'].map(path => model.currentPath(path))).toEqual(['b3', 'b3', 'b3', 'unknown'])

    rmSync(join(repo.root, 'd'))
    expect(names(model, 'a')).toEqual(['b3'])
    expect(model.pairs(10).map(({ from, to }) => `${from} ${to}`)).toEqual(['a b3', 'b3 a'])
    expect(model.pairs(1)).toMatchObject([{ support: 5 }])
  })

  test('a new file at an old path does not inherit its partners', async () => {
    const repo = repoOf(times(5, ['a', 'b']))
    repo.git('mv', 'b', 'moved')
    repo.commit('Move')
    repo.write({ b: 'something else' })
    expect(names(await modelOf(repo), 'b')).toEqual([])
    repo.commit('Add')
    const model = await modelOf(repo)
    expect([names(model, 'b'), names(model, 'a'), model.currentPath('b')]).toEqual([[], ['moved'], 'b'])
  })

  test('a move with edits, inside a sweep, is followed from Git and from the cache', async () => {
    const body = Array.from({ length: 20 }, (_, n) => `line ${n}\n`).join('')
    const repo = scratchRepo({ README: '' })
    for (const n of [1, 2, 3]) repo.commit('Edit', { a: `${n}`, z: body + n })
    const sweep = Object.fromEntries(Array.from({ length: 40 }, (_, n) => [`vendor/${n}`, `${n}`]))
    repo.commit('Sweep', { ...sweep, z: null, 'zz/z': `${body}more` })
    const db = memory()
    const model = await modelOf(repo, db)
    expect([names(model, 'a'), names(model, 'vendor/1')]).toEqual([['zz/z'], []])
    repo.commit('Nothing')
    await model.update()
    expect([names(model, 'a'), names(model, 'vendor/1')]).toEqual([['zz/z'], []])
  })

  test('odd names stay intact, whatever the settings', async () => {
    const odd = ['docs/说明 书.md', 'new\nline', ' "quoted" ', 'M', `${'f'.repeat(40)} 123`, '-x', '__proto__']
    const repo = repoOf(times(8, ['a', 'old', ...odd]))
    repo.git('mv', 'old', 'né')
    repo.commit('Move', { HEAD: 'a file named like a revision' })
    const settings = {
      'diff.renames': 'false',
      'diff.renameLimit': '1',
      'diff.relative': 'true',
      'log.showSignature': 'true',
      'log.decorate': 'full',
      'core.quotePath': 'true',
      'color.ui': 'always',
      'format.pretty': 'oneline',
      'i18n.logOutputEncoding': 'UTF-16',
    }
    for (const setting of Object.entries(settings)) repo.git('config', ...setting)
    expect(names(await modelOf(repo), 'a').sort()).toEqual([...odd, 'né'].sort())
  })
})

describe('following HEAD', () => {
  test('an empty repository, then a root commit, give nothing', async () => {
    const repo = scratchRepo()
    const model = new CoChange(memory(), repo)
    expect([model.ready, model.partners('a')]).toEqual([false, []])
    await model.update()
    expect([model.ready, model.pairs(5)]).toEqual([true, []])
    repo.commit('Start', { 'a.c': '1', 'a.h': '2' })
    await model.update()
    expect(names(model, 'a.c')).toEqual([])
    grow(repo, times(3, ['a.c', 'a.h']))
    await model.update()
    expect(model.partners('a.c')).toMatchObject([{ path: 'a.h', support: 3, evidence: '3 of its last 3 commits' }])
  })

  test('rebased and merged commits count once, and dropped ones not at all', async () => {
    const repo = repoOf([['x']])
    repo.git('switch', '--quiet', '--create', 'topic')
    const model = await modelOf(grow(repo, times(4, ['a', 'b'])))
    const support = async () => {
      await model.update()
      return model.partners('a')[0]?.support
    }
    repo.git('switch', '--quiet', 'main')
    grow(repo, [['x']])
    expect(await support()).toBeUndefined()
    repo.git('rebase', '--quiet', 'main', 'topic')
    expect(await support()).toBe(4)
    repo.git('reset', '--quiet', '--hard', 'HEAD~')
    expect(await support()).toBe(3)
    repo.git('switch', '--quiet', 'main')
    repo.git('merge', '--quiet', '--no-ff', '--no-edit', 'topic')
    expect(await support()).toBe(3)
    expect(model.partners('a')).toEqual((await modelOf(repo)).partners('a'))
  })

  test('two worktrees share one database, and each sees its own branch', async () => {
    const repo = repoOf([['a'], ['b'], ['c']])
    const linked = { ...repoAt(scratchDir('linked')), commonDir: repo.commonDir }
    repo.git('worktree', 'add', '--quiet', '-b', 'other', linked.root)
    grow(repo, times(4, ['a', 'b']))
    grow(linked, times(4, ['a', 'c']))
    const open = () => new DatabaseSync(join(repo.commonDir, 'cache.db'))
    for (const _ of ['from Git', 'from the cache']) {
      const models = await Promise.all([modelOf(repo, open()), modelOf(linked, open())])
      expect(models.map(model => names(model, 'a'))).toEqual([['b'], ['c']])
    }
    expect(rows(open(), 'commits')).toBe(11)
    expect(readFileSync(join(repo.commonDir, 'cache.db'), 'latin1')).not.toMatch(/ada@|secret/)
  })

  test('the edge of a shallow clone is no commit, until the clone is deepened', async () => {
    const clone = cloneOf(repoOf(times(6, ['a', 'b'])), '--depth=4')
    const model = await modelOf(clone)
    expect(model.partners('a')).toMatchObject([{ path: 'b', support: 3 }])
    clone.git('fetch', '--quiet', '--unshallow')
    await model.update()
    expect(model.partners('a')).toMatchObject([{ path: 'b', support: 6 }])
  })

  test('a partial clone is read without fetching', async () => {
    const repo = repoOf([['gone'], ...times(3, ['a', 'b'])])
    repo.commit('Replace', { gone: null, fresh: 'other' })
    repo.git('config', 'uploadpack.allowFilter', 'true')
    const clone = cloneOf(repo, '--filter=blob:none')
    const objects = clone.git('count-objects', '-v')
    expect(names(await modelOf(clone), 'a')).toEqual(['b'])
    expect(clone.git('count-objects', '-v')).toBe(objects)
  })

  test('the cache stays bounded over long, unrelated branches', async () => {
    const repo = scratchRepo({ README: '' })
    repo.git('branch', 'other')
    const db = memory()
    const model = await modelOf(grow(repo, times(5100, ['a', 'b'])), db)
    expect(rows(db, 'commits')).toBe(5000)
    repo.git('switch', '--quiet', 'other')
    grow(repo, times(2600, ['a', 'c']))
    for (let n = 0; n < 8; n++) {
      repo.commit('Nothing')
      await model.update()
    }
    expect([rows(db, 'commits'), rows(db, 'histories'), names(model, 'a')]).toEqual([2608, 6, ['c']])
  })
})

describe.skipIf(process.platform === 'win32')('the Git processes', () => {
  test('calls share a run, a HEAD that stayed costs one process, and a new commit alone is read', async () => {
    const repo = repoOf(times(3, ['a', 'b']))
    const db = memory()
    const log = join(scratchDir(), 'calls')
    wrapGit(`echo "$3" >> "${log}"`)
    const callsOf = async work => {
      rmSync(log, { force: true })
      await work()
      return readFileSync(log, 'utf8').trim().split('\n')
    }
    const model = new CoChange(db, repo)
    expect(await callsOf(() => Promise.all([model.update(), model.update()]))).toEqual(['rev-parse', 'log'])
    expect(await callsOf(() => model.update())).toEqual(['rev-parse'])
    expect(await callsOf(() => modelOf(repo, db))).toEqual(['rev-parse'])
    repo.git('reset', '--quiet', '--hard', 'HEAD~')
    expect(await callsOf(() => model.update())).toEqual(['rev-parse', 'rev-list'])

    const id = repo.commit('More', { a: 'new' })
    const asked = join(scratchDir(), 'asked')
    wrapGit(`[ "$3" = log ] && cat > "${asked}" && exec < "${asked}"`)
    await model.update()
    expect(readFileSync(asked, 'utf8')).toBe(`${id}\n`)
  })

  test.each([
    ['an abort', control => control.abort(), /abort/i],
    ['a hang', () => vi.advanceTimersByTime(60_000), /git log did not answer/],
  ])('%s ends the child', async (_, interrupt, message) => {
    const repo = repoOf(times(3, ['a', 'b']))
    const file = join(scratchDir(), 'pid')
    wrapGit(`[ "$3" = log ] && echo $$ > "${file}.new" && mv "${file}.new" "${file}" && exec sleep 100`)
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    const control = new AbortController()
    const model = new CoChange(memory(), { ...repo, signal: control.signal })
    const failure = expect(model.update()).rejects.toThrow(message)
    while (!existsSync(file)) await sleep(10)
    interrupt(control)
    await failure
    vi.useRealTimers()
    await vi.waitFor(() => expect(() => process.kill(Number(readFileSync(file, 'utf8')), 0)).toThrow(), 10_000)
    expect(model.ready).toBe(false)
  })

  test('a failure is one line, and the next update mends it', async () => {
    const model = new CoChange(memory(), repoOf(times(3, ['a', 'b'])))
    wrapGit('[ "$3" = log ] && echo "fatal: bad object" >&2 && exit 128')
    await expect(model.update()).rejects.toThrow(/^git log failed in .*: fatal: bad object\.$/)
    vi.unstubAllEnvs()
    await model.update()
    expect(names(model, 'a')).toEqual(['b'])
  })
})

describe('evaluation', () => {
  test('a changed habit is picked up sooner than by plain rules', async () => {
    const result = await evaluateCoChange(repoOf([...times(60, ['a', 'b']), ...times(30, ['a', 'c'])]))
    // The first commit of `c` adds it, which is no edit. The rules keep naming `b`, and need three commits for `c`.
    expect(result).toMatchObject({
      commits: 30,
      edits: 59,
      rules: { hints: 57, precision: 27 / 57, coverage: 27 / 59 },
    })
    expect(result.tmem.precision).toBeGreaterThan(0.7)
    expect(result.tmem.coverage).toBeGreaterThan(0.7)
  })

  test('a commit is not predicted from itself', async () => {
    const repo = repoOf([['a.c'], ['a.h'], ...times(26, ['x']), ['a.c', 'a.h'], ['a.c', 'a.h']])
    expect(await evaluateCoChange(repo)).toMatchObject({ edits: 12, tmem: { hints: 0 } })
    expect(names(await modelOf(repo), 'a.c')).toEqual(['a.h'])
  })

  test('too short a history is named', async () => {
    await expect(evaluateCoChange(scratchRepo())).rejects.toThrow(/too short.* 0 commits/)
  })
})
