/** Puts the plugin into DSH's profiles. It runs no pnpm, whose versions refuse each other's profiles. */
import { existsSync, realpathSync, symlinkSync } from 'node:fs'
import { join, sep } from 'node:path'
import { messageOf, TmemError } from '../base/errors.ts'
import { dshHome } from '../sessions/discover.ts'
import { attempt, type Change, change } from './change.ts'
import { checkLoads, dsh } from './dsh.ts'
import { allOrNothing, sweep } from './edits.ts'
import { editedLockfile } from './lockfile.ts'
import { copyPackage, isBuilt, isOnlyCopy, isThisBuild, PACKAGE_NAME } from './package.ts'
import { DESKTOP, howToSwitchOn, manifestOf, type Profile, profileNames, readProfile } from './profile.ts'

export interface PluginState {
  profile: string
  /** The profile lists the plugin, and its files are there. */
  installed: boolean
  /** The profile loads, with the plugin switched on. */
  active: boolean
  /** It is the same build as the one that is running. */
  current: boolean
  /** Where it is switched off: how to switch it on. */
  switchOn?: string | undefined
  /** Why the profile could not be read or loaded. */
  problem?: string
}

const SHIPPED_PROFILES = ['web', 'headless']

export async function installPlugin(): Promise<Change[]> {
  const existing = profileNames()
  if (existing.length === 0 && !(await dshVersion().catch(() => 'broken'))) {
    const text = `Could not install the plugin: DSH has no profile in ${dshHome()}, and dsh is not on PATH. Start DSH once, or install it with "npm install -g @deepseek-ai/dsh", then try again.`
    return [{ changed: false, ok: false, text }]
  }
  return inEach(existing.length > 0 ? existing : SHIPPED_PROFILES, 'Could not install the plugin in', async name => {
    // DSH makes a shipped profile when it first loads it.
    if (existing.length === 0) await loadProfile(name)
    return install(readProfile(name))
  })
}

export function removePlugin(): Promise<Change[]> {
  return inEach(profileNames(), 'Could not remove the plugin from', name => remove(readProfile(name)))
}

export function pluginState(): Promise<PluginState[]> {
  return Promise.all(profileNames().map(stateOf))
}

/** None when `dsh` is not on PATH. */
export const dshVersion = async (): Promise<string | undefined> => (await dsh(['--version']))?.trim()
const loadProfile = (name: string): Promise<unknown> => dsh(['--profile', name, '--dump-config'])

async function inEach(names: string[], failure: string, step: (name: string) => Promise<Change>): Promise<Change[]> {
  const changes: Change[] = []
  for (const name of names) changes.push(await attempt(`${failure} DSH profile ${name}`, () => step(name)))
  return changes
}

async function install(profile: Profile): Promise<Change> {
  const { name, folder, module } = profile
  const wasInstalled = profile.isListed && isBuilt(module)
  const isCurrent = wasInstalled && realpathSync(module).startsWith(realpathSync(folder) + sep) && isThisBuild(module)
  sweep(folder)
  const lock = !isCurrent || profile.isLinked ? await editedLockfile(profile, true) : undefined
  if (!isCurrent) await addCopy(profile, lock)
  else if (lock) await allOrNothing(folder, edits => edits.rewrite(profile.lockPath, lock))
  const changed = !isCurrent || !!lock
  const done = isCurrent ? 'The plugin is up to date' : wasInstalled ? 'Updated the plugin' : 'Installed the plugin'
  const switchOn = await howToSwitchOn(readProfile(name))
  if (switchOn) return change(changed, `${done} in DSH profile ${name}, but it is switched off. ${switchOn}.`)
  const needsRestart = !isCurrent && name !== 'headless'
  return change(changed, `${done} in DSH profile ${name}.${needsRestart ? ' Restart DSH if it is running.' : ''}`)
}

/** A profile gets a copy of its own. With a link, DSH would refuse to start once the package was removed or moved. */
async function addCopy(profile: Profile, lock: string | undefined): Promise<void> {
  const { folder, copy, module, manifestPath } = profile
  if (existsSync(copy) && !isOnlyCopy(copy)) {
    throw new TmemError(`${copy} holds files that tmem did not put there`, 'Move it away, then try again')
  }
  await allOrNothing(folder, async edits => {
    const [draft, link] = [join(edits.staging, 'copy'), join(edits.staging, 'link')]
    copyPackage(draft)
    // Windows needs no privilege for a junction, but takes only an absolute one.
    symlinkSync(process.platform === 'win32' ? copy : join('..', PACKAGE_NAME), link, 'junction')
    // DSH does not start while a bundle's files are away, and a folder cannot be replaced in one move.
    if (profile.isBundled) edits.rewrite(manifestPath, manifestOf(profile, false))
    edits.replace(copy, draft)
    edits.replace(module, link)
    if (lock) edits.rewrite(profile.lockPath, lock)
    edits.rewrite(manifestPath, manifestOf(profile, true))
    await checkProfile(profile).catch(cause => {
      throw new TmemError(messageOf(cause).replace(/\.$/, ''), 'The profile is left as it was', { cause })
    })
  })
}

async function remove(profile: Profile): Promise<Change> {
  const { name, folder, copy, isListed, isBundled } = profile
  // `dsh plugin remove` leaves the copy behind.
  const hasCopy = existsSync(copy) && isOnlyCopy(copy)
  sweep(folder)
  const lock = await editedLockfile(profile, false)
  if (!isListed && !isBundled && !hasCopy && !lock) return change(false, `The plugin is not in DSH profile ${name}.`)
  await allOrNothing(folder, edits => {
    if (isListed || isBundled) edits.rewrite(profile.manifestPath, manifestOf(profile, false))
    if (lock) edits.rewrite(profile.lockPath, lock)
    edits.replace(profile.module)
    if (hasCopy) edits.replace(copy)
  })
  return change(true, `Removed the plugin from DSH profile ${name}.`)
}

async function stateOf(name: string): Promise<PluginState> {
  const state = { profile: name, installed: false, active: false, current: false }
  try {
    const profile = readProfile(name)
    if (!profile.isListed || !isBuilt(profile.module)) return state
    Object.assign(state, { installed: true, current: isThisBuild(profile.module) })
    await checkProfile(profile)
    const switchOn = await howToSwitchOn(profile)
    return switchOn ? { ...state, switchOn } : { ...state, active: true }
  } catch (error) {
    return { ...state, problem: messageOf(error) }
  }
}

async function checkProfile({ name, module }: Profile): Promise<void> {
  await checkLoads(join(module, 'dist/plugin.js'))
  if (name !== DESKTOP) await loadProfile(name)
}
