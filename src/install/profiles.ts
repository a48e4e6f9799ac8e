import { existsSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs'
import { join, sep } from 'node:path'
import { messageOf, TmemError } from '../base/errors.ts'
import { dshHome } from '../sessions/discover.ts'
import { attempt, type Change, change } from './change.ts'
import { dsh } from './dsh.ts'
import { copyPackage, isBuilt, isThisBuild, PACKAGE_NAME } from './package.ts'

export interface PluginState {
  profile: string
  /** The profile lists the plugin, and its files are there. */
  installed: boolean
  /** DSH's own view of the profile has the plugin, switched on. */
  active: boolean
  /** It is the same build as the one that is running. */
  current: boolean
  /** Why the profile could not be read. */
  problem?: string
}

const SHIPPED_PROFILES = ['web', 'headless']
const OFFLINE = ['--config.offline=true', '--config.update-notifier=false']

/**
 * Gives each profile a copy of this package. With a link, DSH would refuse to start once the package was
 * removed or moved.
 */
export async function installPlugin(): Promise<Change[]> {
  const existing = profiles()
  const changes: Change[] = []
  for (const profile of existing.length > 0 ? existing : SHIPPED_PROFILES) {
    changes.push(await attempt(`Could not install the plugin in DSH profile ${profile}`, () => install(profile)))
  }
  return changes
}

export async function removePlugin(): Promise<Change[]> {
  const changes: Change[] = []
  for (const profile of profiles()) {
    changes.push(await attempt(`Could not remove the plugin from DSH profile ${profile}`, () => remove(profile)))
  }
  return changes
}

export function pluginState(): Promise<PluginState[]> {
  return Promise.all(profiles().map(stateOf))
}

/** None when `dsh` is not on PATH, or does not run. */
export function dshVersion(): Promise<string | undefined> {
  return dsh(['--version']).then(
    version => version.trim(),
    () => undefined,
  )
}

async function install(profile: string): Promise<Change> {
  const { listed, bundled, copy, installed } = layoutOf(profile)
  const isWorking = listed && bundled && isBuilt(installed)
  const home = isWorking ? realpathSync(installed) : undefined
  if (home?.startsWith(realpathSync(folderOf(profile)) + sep) && isThisBuild(home)) {
    return change(false, `The plugin is up to date in DSH profile ${profile}.`)
  }
  const hadCopy = existsSync(copy)
  copyPackage(copy)
  try {
    if (home !== realpathSync(copy))
      await dsh(['plugin', '--profile', profile, 'add', `link:${PACKAGE_NAME}`, ...OFFLINE])
  } catch (error) {
    if (!hadCopy && !listed) rmSync(copy, { recursive: true, force: true })
    throw error
  }
  if (isWorking) return change(true, `Updated the plugin in DSH profile ${profile}. Restart DSH if it is running.`)
  return change(true, `Installed the plugin in DSH profile ${profile}.`)
}

async function remove(profile: string): Promise<Change> {
  const { listed, copy } = layoutOf(profile)
  if (!listed) return change(false, `The plugin is not in DSH profile ${profile}.`)
  await dsh(['plugin', '--profile', profile, 'remove', PACKAGE_NAME, ...OFFLINE])
  rmSync(copy, { recursive: true, force: true })
  return change(true, `Removed the plugin from DSH profile ${profile}.`)
}

async function stateOf(profile: string): Promise<PluginState> {
  const state = { profile, installed: false, active: false, current: false }
  try {
    const { listed, installed } = layoutOf(profile)
    if (!listed) return state
    state.installed = isBuilt(installed)
    state.current = isThisBuild(installed)
    const rows = (await dsh(['--profile', profile, '--dump-config'])).split(/^- /m)
    const row = rows.find(row => /^id: tmem$/m.test(row))
    return { ...state, active: state.installed && row !== undefined && !/^ {2}disabled: true$/m.test(row) }
  } catch (error) {
    return { ...state, problem: messageOf(error) }
  }
}

function profiles(): string[] {
  const root = join(dshHome(), 'profiles')
  const names = existsSync(root) ? readdirSync(root).sort() : []
  return names.filter(name => existsSync(join(root, name, 'package.json')))
}

function folderOf(profile: string): string {
  return join(dshHome(), 'profiles', profile)
}

function layoutOf(profile: string): { listed: boolean; bundled: boolean; copy: string; installed: string } {
  const folder = folderOf(profile)
  const path = join(folder, 'package.json')
  try {
    const manifest = existsSync(path) ? JSON.parse(new TextDecoder().decode(readFileSync(path))) : {}
    return {
      listed: PACKAGE_NAME in (manifest.dependencies ?? {}),
      bundled: manifest.dsh?.profile?.bundles?.includes(PACKAGE_NAME) === true,
      copy: join(folder, PACKAGE_NAME),
      installed: join(folder, 'node_modules', PACKAGE_NAME),
    }
  } catch (cause) {
    throw new TmemError(`${path} cannot be read: ${messageOf(cause)}`, undefined, { cause })
  }
}
