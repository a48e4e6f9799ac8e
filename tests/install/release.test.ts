import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { beforeAll, describe, expect, it } from 'vitest'
import { run } from '../support/cli.ts'
import { DSH, hostPath, PROJECT, runTask, scratchHome } from '../support/host.ts'
import { bash, type Call, hintsIn, resultIn } from '../support/model.ts'
import { type Env, scratchDir, scratchRepo } from '../support/repo.ts'
import { PREREQUISITE, shop } from '../support/shop.ts'

const NODES = (process.env.TMEM_TEST_NODES ?? dirname(process.execPath)).split(delimiter).map(bin => ({
  bin,
  version: run(join(bin, 'node'), ['--version']).stdout.trim(),
}))
const SOURCES = readdirSync(PROJECT).filter(name => !/^(\.git|\.cache|node_modules|dist|tests)$/.test(name))
const CACHED = { npm_config_prefer_offline: 'true' }

const source = scratchRepo()
const gitUrl = `git+${pathToFileURL(source.root)}`
let tarball: string

// Packing builds, so it happens in a copy: other tests are running the checkout's dist/.
beforeAll(() => {
  for (const name of SOURCES) cpSync(join(PROJECT, name), join(source.root, name), { recursive: true })
  source.commit('Release')
  symlinkSync(join(PROJECT, 'node_modules'), join(source.root, 'node_modules'))
  const destination = scratchDir()
  succeed('npm', ['pack', '--pack-destination', destination], { cwd: source.root })
  tarball = join(destination, readdirSync(destination).join())
})

function succeed(...command: Parameters<typeof run>) {
  const result = run(...command)
  expect(result.status, result.stdout + result.stderr).toBe(0)
  return result
}

/** One session stores a repair. The next finds that task, and is given the repair. */
async function expectWorkingPlugin(home: string, env: Env = {}) {
  const cwd = shop().root
  const first = await runTask({ home, cwd, env, task: 'Build the price list', steps: PREREQUISITE })
  rmSync(join(cwd, 'generated'), { recursive: true })
  const steps: Call[] = [['tmem_search', { query: 'price list' }], bash('node scripts/build.js')]
  const second = await runTask({ home, cwd, env, task: 'Look around', steps })
  for (const { status, stderr } of [first, second]) expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  expect(resultIn(second.requests[1])).toContain('Build the price list')
  expect(hintsIn(second.requests.at(-1)).join()).toContain('node scripts/generate.js')
  const packages = readdirSync(join(home, 'profiles/headless/node_modules')).filter(name => !name.startsWith('.'))
  expect(packages).toEqual(['dsh-tmem'])
}

it('packs the build and the licences, with no dependencies and no scripts', () => {
  const folder = scratchDir()
  succeed('tar', ['-xzf', tarball, '--strip-components=1'], { cwd: folder })
  const shipped = readdirSync(folder).filter(name => !name.startsWith('README'))
  expect(shipped.sort()).toEqual(['LICENSE', 'cordis.patch.yml', 'dist', 'icon.svg', 'locale', 'package.json'])
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  expect(Object.keys(manifest).filter(key => /dependencies|scripts/i.test(key))).toEqual([])
  expect(readFileSync(join(folder, 'dist/THIRD-PARTY-LICENSES.txt'), 'utf8')).toContain('===== commander')
  expect(source.git('status', '--porcelain', '--untracked-files=no')).toBe('')
})

async function expectInitToWork(prefix: string, env: Env) {
  const [home, repo] = [scratchHome({ plugin: false }), scratchRepo({ 'a.txt': 'a\n' })]
  const init = succeed(join(prefix, 'bin/tmem'), ['init'], { cwd: repo.root, home, env })
  expect(init.stderr).not.toMatch(/warn/i)
  expect(succeed(join(prefix, 'bin/tmem'), ['doctor'], { cwd: repo.root, home, env }).stdout).toMatch(/ok +Memory/)
  // DSH and Git must go on working when the package goes without `tmem uninstall`.
  rmSync(prefix, { recursive: true })
  repo.commit('Work')
  await expectWorkingPlugin(home, env)
}

describe.each(NODES)('on Node $version', ({ bin }) => {
  const env = { PATH: hostPath(bin) }

  it('the tarball installs offline with no warning, and init leads to a working plugin', async () => {
    const prefix = scratchDir()
    // The user's own npm settings may cause warnings that are not ours.
    const settings = Object.keys(process.env).filter(name => /^npm_config_/i.test(name))
    const plain = Object.fromEntries(settings.map(name => [name, undefined]))
    const flags = ['--offline', '--no-audit', '--no-update-notifier', '--userconfig', join(prefix, 'npmrc')]
    const { stderr } = succeed('npm', ['install', '-g', '--prefix', prefix, ...flags, tarball], {
      env: { ...plain, ...env },
    })
    expect(stderr).toBe('')
    await expectInitToWork(prefix, env)
  })
})

it('a Git URL builds and installs on the oldest Node, and leads to a working plugin', {
  timeout: 300_000,
}, async () => {
  const [oldest] = NODES.toSorted((a, b) => a.version.localeCompare(b.version, 'en', { numeric: true }))
  const [prefix, env] = [scratchDir(), { PATH: hostPath(oldest.bin) }]
  succeed('npm', ['install', '-g', '--prefix', prefix, gitUrl], { env: { ...env, ...CACHED } })
  await expectInitToWork(prefix, env)
})

it('dsh plugin add takes the tarball', async () => {
  const home = scratchHome({ plugin: false })
  const { stdout, stderr } = succeed(DSH, ['plugin', '--profile', 'headless', 'add', tarball], { home })
  expect(stdout + stderr).not.toMatch(/warn/i)
  await expectWorkingPlugin(home)
})

it('dsh plugin add takes a Git URL, once its build is allowed', { timeout: 300_000 }, async () => {
  const home = scratchHome({ plugin: false })
  const add = ['plugin', '--profile', 'headless', 'add', gitUrl]
  const key = /"dsh-tmem@git\+[^"]+"/.exec(run(DSH, add, { home }).stdout)?.[0]
  expect(key).toBeDefined()
  appendFileSync(join(home, 'profiles/headless/pnpm-workspace.yaml'), `allowBuilds:\n  ${key}: true\n`)
  succeed(DSH, add, { home, env: CACHED })
  await expectWorkingPlugin(home)
})
