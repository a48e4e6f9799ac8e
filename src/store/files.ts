import { randomUUID } from 'node:crypto'
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { TmemError } from '../base/errors.ts'

/** Replaces a file in one move, and only where it would change. `staging` is where the unfinished copy lies. */
export function writeIfChanged(path: string, text: string, staging = dirname(path)): boolean {
  const stats = lstatSync(path, { throwIfNoEntry: false })
  if (stats?.isFile() && stats.size === Buffer.byteLength(text) && readFileSync(path, 'utf8') === text) return false
  const draft = join(staging, `.draft-${randomUUID()}`)
  try {
    writeFileSync(draft, text)
    renameSync(draft, path)
  } finally {
    rmSync(draft, { force: true })
  }
  return true
}

/** Makes a folder under the root. A link there may have come with a `git pull`, so none is followed. */
export function ownFolder(root: string, ...names: string[]): string {
  return names.reduce((parent, name) => {
    const folder = join(parent, name)
    if (!lstatSync(folder, { throwIfNoEntry: false })) mkdirSync(folder, { recursive: true })
    if (!lstatSync(folder).isDirectory())
      throw new TmemError(`${folder} is a link or a file`, 'Remove it, so that tmem can make a folder there')
    return folder
  }, root)
}

/** Where a link leads. Nothing for any other file, or in a folder that is itself a link. */
export function linkAt(path: string): string | undefined {
  return lstatSync(dirname(path), { throwIfNoEntry: false })?.isDirectory() &&
    lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()
    ? readlinkSync(path)
    : undefined
}

/** Empty where there is no such file. */
export function readIfThere(path: string): string {
  return existsSync(path) ? readFileSync(path, 'utf8') : ''
}

export function asJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`
}
