import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs'
import { delimiter, dirname, join } from 'node:path'
import { afterEach, beforeEach, expect, it, vi } from 'vitest'
import { dshVersion, installPlugin, pluginState, removePlugin } from '../../src/install/profiles.ts'
import { run } from '../support/cli.ts'
import { DSH, hostPath, PROJECT, runTask, scratchHome } from '../support/host.ts'
import { scratchDir, scratchRepo, writeFiles } from '../support/repo.ts'

let home: string
beforeEach(() => {
  home = scratchHome({ plugin: false })
  vi.stubEnv('DSH_HOME', home)
  vi.stubEnv('DSH_TELEMETRY_DISABLED', '1')
  vi.stubEnv('PATH', hostPath())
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

  writeFiles(home, { 'profiles/headless/cordis.patch.yml': '- id: tmem\n  disabled: true\n' })
  expect((await pluginState())[1]).toMatchObject({ installed: true, active: false })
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

it('says what to install when dsh or pnpm is missing, and leaves no copy', async () => {
  createProfile('headless')
  expect(await dshVersion()).toBe('0.1.0-rc.8')
  const bin = scratchDir()
  vi.stubEnv('PATH', bin)
  expect(await dshVersion()).toBeUndefined()
  expect(await installPlugin()).toMatchObject([{ ok: false, text: expect.stringContaining('-g @deepseek-ai/dsh') }])

  symlinkSync(process.execPath, join(bin, 'node'))
  for (const tool of ['sed', 'dirname', 'uname']) {
    symlinkSync(
      run('sh', ['-c', `command -v ${tool}`], { env: { PATH: '/usr/bin:/bin' } }).stdout.trim(),
      join(bin, tool),
    )
  }
  vi.stubEnv('PATH', [bin, dirname(DSH)].join(delimiter))
  expect(await installPlugin()).toMatchObject([{ ok: false, text: expect.stringContaining('npm install -g pnpm') }])
  expect(existsSync(join(home, 'profiles/headless/dsh-tmem'))).toBe(false)
})
