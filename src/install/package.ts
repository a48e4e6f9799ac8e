import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join } from 'node:path'
import { TmemError } from '../base/errors.ts'
import { asJson } from '../store/files.ts'

export const PACKAGE_NAME = 'dsh-tmem'

/** This package's own folder, seen from the sources or from the bundle. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve(`${PACKAGE_NAME}/package.json`))
}

/** Whether `folder` holds this very build. Versions cannot tell: builds from Git share one. */
export function isThisBuild(folder: string): boolean {
  return isBuilt(folder) && isBuilt(packageRoot()) && fingerprint(folder) === fingerprint(packageRoot())
}

/** Makes `target` a copy of what the package ships. */
export function copyPackage(target: string): void {
  const root = packageRoot()
  if (!isBuilt(root)) throw new TmemError(`${root} has no build`, 'Run "./dev build" there')
  const manifest = manifestIn(root)
  mkdirSync(target)
  for (const name of [...manifest.files, 'LICENSE']) cpSync(join(root, name), join(target, name), { recursive: true })
  writeFileSync(join(target, 'package.json'), asJson(manifest))
}

/** Whether `folder` holds nothing but what `copyPackage` put there, unlike a checkout. */
export function isOnlyCopy(folder: string): boolean {
  const shipped = [...manifestIn(packageRoot()).files, 'LICENSE', 'package.json', 'node_modules']
  return readdirSync(folder).every(name => shipped.includes(name) || name === '.DS_Store')
}

export function isBuilt(folder: string): boolean {
  try {
    const { files, exports } = manifestIn(folder)
    return [...files, ...Object.values(exports)].every(name => name.includes('*') || existsSync(join(folder, name)))
  } catch {
    return false
  }
}

function manifestIn(folder: string): { files: string[]; exports: Record<string, string> } {
  const { bin, scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'))
  return manifest
}

function fingerprint(folder: string): string {
  const manifest = manifestIn(folder)
  const hash = createHash('sha256').update(JSON.stringify(manifest))
  const add = (name: string): void => {
    const path = join(folder, name)
    if (statSync(path).isDirectory()) for (const child of readdirSync(path).sort()) add(`${name}/${child}`)
    else hash.update(name).update(readFileSync(path))
  }
  for (const name of manifest.files) add(name)
  return hash.digest('hex')
}
