/** One DSH profile, as it lies on disk. */
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import * as v from 'valibot'
import { messageOf, TmemError } from '../base/errors.ts'
import { dshHome } from '../sessions/discover.ts'
import { PACKAGE_NAME } from './package.ts'

/** DSH Desktop's profile, which `dsh` neither starts nor shows. */
export const DESKTOP = 'desktop'
export const LINK = `link:${PACKAGE_NAME}`
const ROW_ID = 'tmem'
const PATCH_FILE = 'cordis.patch.yml'

const MANIFEST = v.object({
  dependencies: v.optional(v.record(v.string(), v.string())),
  dsh: v.optional(v.object({ profile: v.optional(v.object({ bundles: v.optional(v.array(v.string())) })) })),
})

export interface Profile {
  name: string
  folder: string
  manifestPath: string
  manifestText: string
  lockPath: string
  /** Where tmem keeps its copy, and where DSH looks for the plugin. */
  copy: string
  module: string
  /** The plugin is among the profile's packages. */
  isListed: boolean
  /** It is listed as `init` lists it, and not by `dsh plugin add`. */
  isLinked: boolean
  /** It is among the bundles that DSH loads. The Plugins page switches a plugin off by taking it out of those. */
  isBundled: boolean
}

export function profileNames(): string[] {
  const root = join(dshHome(), 'profiles')
  const names = existsSync(root) ? readdirSync(root).sort() : []
  return names.filter(name => existsSync(join(root, name, 'package.json')))
}

export function readProfile(name: string): Profile {
  const folder = join(dshHome(), 'profiles', name)
  const manifestPath = join(folder, 'package.json')
  try {
    const manifestText = textOf(manifestPath)
    const { dependencies = {}, dsh } = v.parse(MANIFEST, JSON.parse(manifestText))
    return {
      name,
      folder,
      manifestPath,
      manifestText,
      lockPath: join(folder, 'pnpm-lock.yaml'),
      copy: join(folder, PACKAGE_NAME),
      module: join(folder, 'node_modules', PACKAGE_NAME),
      isListed: PACKAGE_NAME in dependencies,
      isLinked: dependencies[PACKAGE_NAME] === LINK,
      isBundled: dsh?.profile?.bundles?.includes(PACKAGE_NAME) ?? false,
    }
  } catch (cause) {
    throw new TmemError(`${manifestPath} cannot be read: ${messageOf(cause)}`, undefined, { cause })
  }
}

/**
 * The manifest as `dsh plugin add link:dsh-tmem` leaves it, or without the plugin. One that was switched off stays off.
 * It keeps the file's other fields, its indent and its line ends.
 */
export function manifestOf({ manifestText, isListed, isBundled }: Profile, hasPlugin: boolean): string {
  const manifest: v.InferOutput<typeof MANIFEST> = JSON.parse(manifestText)
  const { dependencies, dsh } = manifest
  if (hasPlugin) manifest.dependencies = { ...dependencies, [PACKAGE_NAME]: LINK }
  else delete dependencies?.[PACKAGE_NAME]
  if (hasPlugin ? !isListed && !isBundled : isBundled) {
    const others = dsh?.profile?.bundles?.filter(name => name !== PACKAGE_NAME) ?? []
    manifest.dsh = { ...dsh, profile: { ...dsh?.profile, bundles: hasPlugin ? [...others, PACKAGE_NAME] : others } }
  }
  const text = `${JSON.stringify(manifest, null, /^[ \t]+/m.exec(manifestText)?.[0] ?? 2)}\n`
  return manifestText.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text
}

/** How to switch the plugin on again, if it is switched off. */
export async function howToSwitchOn(profile: Profile): Promise<string | undefined> {
  if (profile.isListed && !profile.isBundled) {
    return `Switch it on on DSH's Plugins page, or add "${PACKAGE_NAME}" to the bundles in ${profile.manifestPath}`
  }
  // The home's patch is applied after the profile's, so it has the last word.
  for (const path of [join(dshHome(), PATCH_FILE), join(profile.folder, PATCH_FILE)]) {
    const text = existsSync(path) ? textOf(path) : ''
    // DSH's `!!js` expressions stay text, and a faulty file is DSH's to report.
    const rows: unknown = text.includes(ROW_ID) && (await import('yaml')).parse(text, { logLevel: 'silent' })
    const row = Array.isArray(rows) && rows.findLast(row => row?.id === ROW_ID && 'disabled' in row)
    if (row) return row.disabled === true ? `Take "disabled" out of its row in ${path}` : undefined
  }
  return undefined
}

function textOf(path: string): string {
  return new TextDecoder().decode(readFileSync(path))
}
