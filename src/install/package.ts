import { createHash } from 'node:crypto'
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { dirname, join, relative } from 'node:path'
import { TmemError } from '../base/errors.ts'

export const PACKAGE_NAME = 'dsh-tmem'

/** This package's own folder, seen from the sources or from the bundle. */
export function packageRoot(): string {
  return dirname(createRequire(import.meta.url).resolve(`${PACKAGE_NAME}/package.json`))
}

/** Whether `folder` holds this very build. Versions cannot tell: builds from Git share one. */
export function isThisBuild(folder: string): boolean {
  return isBuilt(folder) && isBuilt(packageRoot()) && fingerprint(folder) === fingerprint(packageRoot())
}

/** Replaces `target` with a copy of what DSH needs. A copy that fails halfway leaves the old one in place. */
export function copyPackage(target: string): void {
  const root = packageRoot()
  if (!isBuilt(root)) throw new TmemError(`${root} has no build`, 'Run "./dev build" there')
  const draft = `${target}.${process.pid}.tmp`
  try {
    mkdirSync(draft, { recursive: true })
    for (const name of ['dist', 'cordis.patch.yml', 'LICENSE']) {
      cpSync(join(root, name), join(draft, name), { recursive: true })
    }
    const { bin, scripts, devDependencies, ...manifest } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
    writeFileSync(join(draft, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`)
    rmSync(target, { recursive: true, force: true })
    renameSync(draft, target)
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
}

export function isBuilt(folder: string): boolean {
  return ['package.json', 'cordis.patch.yml', 'dist/plugin.js'].every(name => existsSync(join(folder, name)))
}

function fingerprint(folder: string): string {
  const files = readdirSync(join(folder, 'dist'), { recursive: true, withFileTypes: true })
    .filter(entry => entry.isFile())
    .map(entry => relative(folder, join(entry.parentPath, entry.name)))
  const hash = createHash('sha256')
  for (const file of ['cordis.patch.yml', ...files.sort()]) hash.update(file).update(readFileSync(join(folder, file)))
  return hash.digest('hex')
}
