import { chmodSync, existsSync, readdirSync, readFileSync, readlinkSync, statSync, writeFileSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { dshVersion, installPlugin, pluginState, removePlugin } from '../../src/install/profiles.ts'
import { run, tmem } from '../support/cli.ts'
import { DSH, PROJECT, runTask, scratchHome } from '../support/host.ts'
import { scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'

const WITHOUT_DSH = [dirname(process.execPath), '/usr/bin', '/bin'].join(delimiter)
const WITHOUT_PNPM = [dirname(DSH), WITHOUT_DSH].join(delimiter)

let home: string
beforeEach(() => {
  home = scratchHome({ plugin: false })
  vi.stubEnv('DSH_HOME', home)
  vi.stubEnv('DSH_TELEMETRY_DISABLED', '1')
  vi.stubEnv('PATH', WITHOUT_PNPM)
})
afterEach(() => vi.unstubAllEnvs())

const createProfile = (name: string) => expect(run(DSH, ['--profile', name, '--dump-config'], { home }).status).toBe(0)
const working = (profile: string) => ({ profile, installed: true, active: true, current: true })
const boot = () => runTask({ home, cwd: scratchRepo().root, task: 'Say hello' })

it('installs into web and headless where there is no profile, once, and removes itself again', async () => {
  const done = { ok: true, changed: true }
  expect(await installPlugin()).toMatchObject([done, done])
  expect(await pluginState()).toEqual([working('headless'), working('web')])
  expect((await installPlugin()).map(change => change.changed)).toEqual([false, false])
  const packages = readdirSync(join(home, 'profiles/headless/node_modules')).filter(name => !name.startsWith('.'))
  expect(packages).toEqual(['dsh-tmem'])
  expect(await boot()).toMatchObject({ status: 0, stderr: '' })

  expect(await removePlugin()).toMatchObject([done, done])
  expect((await pluginState()).map(state => state.installed)).toEqual([false, false])
  expect(existsSync(join(home, 'profiles/headless/dsh-tmem'))).toBe(false)
  expect((await removePlugin()).map(change => change.changed)).toEqual([false, false])
  expect(await boot()).toMatchObject({ status: 0, stderr: '' })
})

it('keeps to the profiles that exist, past a broken one, and renews an older copy', async () => {
  createProfile('headless')
  writeFiles(home, { 'profiles/broken/package.json': '{' })
  expect(await installPlugin()).toMatchObject([
    { ok: false, text: expect.stringContaining('package.json cannot be read') },
    { ok: true, changed: true },
  ])
  const copy = join(home, 'profiles/headless/node_modules/dsh-tmem')
  writeFiles(copy, { 'dist/plugin.js': 'export function apply() {}' })
  expect(await pluginState()).toMatchObject([{ problem: expect.any(String) }, { active: true, current: false }])
  expect((await installPlugin())[1]?.text).toMatch(/^Updated/)
  expect(readFileSync(join(copy, 'dist/plugin.js'))).toEqual(readFileSync(join(PROJECT, 'dist/plugin.js')))
})

it('mends a link to a folder that is gone, which stops DSH from starting', async () => {
  home = scratchHome({ plugin: join(scratchDir(), 'moved') })
  vi.stubEnv('DSH_HOME', home)
  for (const profile of ['web', 'headless']) {
    writeFiles(home, { [`profiles/${profile}/pnpm-workspace.yaml`]: 'packages: [.]\nnodeLinker: hoisted\n' })
  }
  expect((await boot()).stderr).toContain('cannot resolve profile bundle')
  expect(await installPlugin()).toMatchObject([{ ok: true }, { ok: true }])
  expect(await boot()).toMatchObject({ status: 0, stderr: '' })
})

const manifestOf = (bundles: string[], dependencies = {}) =>
  JSON.stringify({ private: true, dependencies, dsh: { profile: { bundles } } })
const profilePath = (...names: string[]) => join(home, 'profiles', ...names)

/** Every file and link in a profile, but for the one that DSH writes whenever it loads it. */
function contentOf(profile: string) {
  const entries = readdirSync(profilePath(profile), { recursive: true, withFileTypes: true })
  return Object.fromEntries(
    entries
      .filter(entry => entry.name !== 'cordis.yml')
      .map(entry => [entry, join(entry.parentPath, entry.name)] as const)
      .map(([entry, path]) => [
        path,
        entry.isFile() ? readFileSync(path, 'latin1') : entry.isSymbolicLink() && readlinkSync(path),
      ]),
  )
}

function addOtherPlugin(name: string) {
  const folder = scratchDir()
  writeFiles(folder, {
    'package.json': JSON.stringify({ name, version: '1.0.0', dsh: { bundle: { patch: './patch.yml' } } }),
    'patch.yml': '[]\n',
  })
  dshPlugin('add', `file:${folder}`)
}

function dshPlugin(...args: string[]) {
  const { status, stdout, stderr } = run(DSH, ['plugin', '--profile', 'headless', ...args], { home })
  expect(status, stdout + stderr).toBe(0)
}

it('changes nothing else beside another plugin, and dsh plugin works afterwards', async () => {
  addOtherPlugin('first')
  const before = contentOf('headless')
  await installPlugin()
  await removePlugin()
  expect(contentOf('headless')).toEqual(before)

  await installPlugin()
  addOtherPlugin('second')
  dshPlugin('remove', 'first')
  expect(await pluginState()).toEqual([working('headless')])
  dshPlugin('remove', 'dsh-tmem')
  expect(await boot()).toMatchObject({ status: 0, stderr: '' })
  await removePlugin()
  expect(existsSync(profilePath('headless/dsh-tmem'))).toBe(false)
})

const frozenInstall = () => dshPlugin('install', '--frozen-lockfile', '--offline')

it("keeps the lockfile fit for DSH's frozen install", async () => {
  addOtherPlugin('dsh-tmem')
  const lockfile = profilePath('headless/pnpm-lock.yaml')
  const stale = readFileSync(lockfile, 'utf8')
  await installPlugin()
  frozenInstall()
  expect(await pluginState()).toEqual([working('headless')])

  writeFileSync(lockfile, stale)
  expect(await installPlugin()).toMatchObject([{ ok: true, changed: true }])
  frozenInstall()
  await removePlugin()
  frozenInstall()
  await installPlugin()
  frozenInstall()
  expect(await pluginState()).toEqual([working('headless')])
})

/** Makes the process kill itself before its nth rename in the profile. */
const killedAt = (n: number) =>
  `data:text/javascript,${encodeURIComponent(`
  import fs from 'node:fs'
  import { syncBuiltinESMExports } from 'node:module'
  const { renameSync } = fs
  let left = ${n}
  fs.renameSync = (from, to) => {
    if (to.includes('/profiles/') && --left === 0) process.kill(process.pid, 'SIGKILL')
    renameSync(from, to)
  }
  syncBuiltinESMExports()`).replaceAll("'", '%27')}`

it.each(['init', 'uninstall'])(
  '%s, killed at any rename, leaves DSH able to start, and the next run tidies up',
  async command => {
    addOtherPlugin('first')
    await installPlugin()
    const names = () => ['', 'node_modules'].flatMap(folder => readdirSync(profilePath('headless', folder)))
    const cwd = scratchRepo().root
    let kills = 0
    for (;;) {
      writeFiles(profilePath('headless/dsh-tmem'), { 'dist/older.js': '' })
      const env = { PATH: WITHOUT_DSH, NODE_OPTIONS: `--import=${killedAt(kills + 1)}` }
      if (tmem([command], { cwd, home, env }).status === 0) break
      expect(++kills).toBeLessThan(10)
      createProfile('headless')
      vi.stubEnv('PATH', WITHOUT_DSH)
      expect(await installPlugin()).toMatchObject([{ ok: true }])
      expect(names().filter(name => name.includes('dsh-tmem'))).toEqual(['dsh-tmem', 'dsh-tmem'])
    }
    expect(kills).toBeGreaterThan(3)
    frozenInstall()
    expect(await boot()).toMatchObject({ status: 0, stderr: '' })
  },
)

it('puts everything back when the profile does not load, an older copy too', async () => {
  createProfile('headless')
  const failure = [{ ok: false, text: expect.stringMatching(/cordis\.patch\.yml.*left as it was/) }]
  const breakProfile = () => {
    writeFiles(profilePath('headless'), { 'cordis.patch.yml': '- id: [' })
    return contentOf('headless')
  }
  const without = breakProfile()
  expect(await installPlugin()).toMatchObject(failure)
  expect(contentOf('headless')).toEqual(without)

  writeFiles(profilePath('headless'), { 'cordis.patch.yml': '[]' })
  await installPlugin()
  writeFiles(profilePath('headless/dsh-tmem'), { 'dist/plugin.js': 'export function apply() {}' })
  const withOlder = breakProfile()
  expect(await installPlugin()).toMatchObject(failure)
  expect(contentOf('headless')).toEqual(withOlder)
})

it("installs into Desktop's profile with no dsh, keeps the manifest's form, and doctor passes", async () => {
  const manifest = { private: true, dsh: { profile: { bundles: ['only-in-desktop'] }, more: 1 }, dependencies: {} }
  const saved = (value: object) => `${JSON.stringify(value, null, '\t')}\n`.replaceAll('\n', '\r\n')
  const path = profilePath('desktop/package.json')
  writeFiles(home, { 'profiles/desktop/package.json': saved(manifest) })
  chmodSync(path, 0o600)
  vi.stubEnv('PATH', WITHOUT_DSH)
  expect(await installPlugin()).toMatchObject([{ ok: true, changed: true }])
  manifest.dsh.profile.bundles.push('dsh-tmem')
  expect(readFileSync(path, 'utf8')).toBe(saved({ ...manifest, dependencies: { 'dsh-tmem': 'link:dsh-tmem' } }))
  expect(statSync(path).mode & 0o777).toBe(0o600)
  expect(existsSync(profilePath('desktop/node_modules/dsh-tmem/dist/client.js'))).toBe(true)
  for (const PATH of [WITHOUT_DSH, WITHOUT_PNPM]) {
    const { status, stdout } = tmem(['doctor'], { cwd: scratchRepo().root, home, env: { PATH } })
    expect({ status, stdout }).toEqual({ status: 0, stdout: expect.stringMatching(/ok +Plugin +active in desktop/) })
  }
})

it.each([
  [
    'on the Plugins page',
    { 'profiles/desktop/package.json': manifestOf([], { 'dsh-tmem': 'link:dsh-tmem' }) },
    /Plugins page/,
  ],
  [
    'in its row',
    { 'profiles/desktop/cordis.patch.yml': '- id: a\n  disabled: !!js a()\n- { id: tmem, disabled: true }' },
    /desktop.cordis/,
  ],
  [
    'for all profiles',
    { 'cordis.patch.yml': '\uFEFF- id: "tmem"\r\n  disabled: true\r\n- id: tmem\r\n  config: {}\r\n' },
    /disabled/,
  ],
])('leaves a plugin off that was switched off %s, and says so', async (_, files, remedy) => {
  writeFiles(home, { 'profiles/desktop/package.json': manifestOf([]), ...files })
  const [{ text }] = await installPlugin()
  const { stdout } = tmem(['doctor'], { cwd: scratchRepo().root, home })
  for (const said of [text, stdout]) expect(said).toMatch(new RegExp(`switched off.*${remedy.source}`))
})

it('keeps a checkout that lies where its copy would go', async () => {
  writeFiles(profilePath('desktop'), { 'package.json': manifestOf([]), 'dsh-tmem/src/mine.ts': 'work' })
  const before = contentOf('desktop')
  expect(await installPlugin()).toMatchObject([{ ok: false, text: expect.stringContaining('Move it away') }])
  await removePlugin()
  expect(contentOf('desktop')).toEqual(before)
})

it('says what to do when there is neither a profile nor dsh', async () => {
  expect(await dshVersion()).toBe('0.1.0-rc.8')
  vi.stubEnv('PATH', scratchDir())
  expect(await dshVersion()).toBeUndefined()
  expect(await installPlugin()).toMatchObject([{ ok: false, text: expect.stringContaining('-g @deepseek-ai/dsh') }])
})
