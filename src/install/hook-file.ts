import { lstatSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { TmemError } from '../base/errors.ts'

export interface HookFile {
  path: string
  /** Husky 9 runs the file with `sh`, whatever its mode. */
  husky: boolean
  /** Stands for this repository in a hook that others use too. */
  user?: string | undefined
}

export const RUNNER = 'tmem/post-commit'

/** Holds no path of this machine, and does nothing in a clone where tmem was not set up. */
export const CALL = `sh "$(git rev-parse --git-common-dir)/${RUNNER}" </dev/null >/dev/null 2>&1 || : # added by tmem`

const HEADER = '#!/bin/sh\n# Written by "tmem init"; "tmem uninstall" undoes it.\n'
const USER = '# tmem is used by repository '
const ASIDE = '-before-tmem'
const ALIAS = 'before-tmem/post-commit'
const SHELL_SHEBANG = /^#![^\n]{0,200}[/ ](?:ba|da|k|z)?sh(?:[ \t\r][^\n]*)?\n/

export function hasCall({ path, husky }: HookFile): boolean {
  return isRunnable(path, husky) && textOf(path).includes(CALL)
}

/** The call goes first in a shell script, ahead of any `exit` or `exec`. Any other hook is set aside and called. */
export function addCall(file: HookFile): boolean {
  const { path, user } = file
  const wasMissing = !hasCall(file)
  if (wasMissing) insertCall(file)
  const text = textOf(path)
  if (!user || text.includes(USER + user)) return wasMissing
  const marked = text.replace(CALL, () => `${CALL}\n${USER}${user}`)
  writeFileSync(path, marked, 'latin1')
  return true
}

/** Restores what was there, once no other repository needs the call. */
export function removeCall({ path, user }: HookFile): boolean {
  const before = statSync(path, { throwIfNoEntry: false })?.isFile() ? textOf(path) : ''
  if (!before.includes(CALL)) return false
  let text = withoutLine(before, USER + user)
  if (!text.includes(USER)) text = withoutLine(text, CALL)
  if (text === HEADER) rmSync(path)
  else if (isWrapper(text) && lstatSync(path + ASIDE, { throwIfNoEntry: false })) {
    renameSync(path + ASIDE, path)
    rmSync(dirname(join(dirname(path), ALIAS)), { recursive: true, force: true })
  } else writeFileSync(path, text, 'latin1')
  return text !== before
}

function insertCall({ path, husky }: HookFile): void {
  const entry = lstatSync(path, { throwIfNoEntry: false })
  const text = isRunnable(path, husky) ? textOf(path) : undefined
  const shebang = text?.match(SHELL_SHEBANG)?.[0] ?? ''
  // Git hands a text file with no `#!` to the shell.
  if (entry?.isFile() && text !== undefined && (shebang || !(text.startsWith('#!') || text.includes('\0')))) {
    writeFileSync(path, `${shebang}${CALL}\n${text.slice(shebang.length)}`, 'latin1')
    return
  }
  mkdirSync(dirname(path), { recursive: true })
  const rest = entry ? setAside(path, text ?? '', husky) : ''
  writeFileSync(path, `${HEADER}${CALL}\n${rest}`, { mode: 0o755 })
}

/** Renames a hook within its folder, where its relative paths still hold, and returns the lines that call it. */
function setAside(path: string, text: string, husky: boolean): string {
  if (lstatSync(path + ASIDE, { throwIfNoEntry: false })) {
    throw new TmemError(`${path + ASIDE} is in the way`, 'Move it, or delete it if that hook is no longer needed')
  }
  // One script for many hooks tells them apart by the name that it is called with.
  const needsItsName = /basename|##\*\//i.test(text)
  if (needsItsName) {
    const alias = join(dirname(path), ALIAS)
    mkdirSync(dirname(alias), { recursive: true })
    symlinkSync(`../post-commit${ASIDE}`, alias)
  }
  renameSync(path, path + ASIDE)
  return callOf(needsItsName ? ALIAS : `post-commit${ASIDE}`, husky)
}

function callOf(name: string, husky: boolean): string {
  const run = husky ? 'exec sh -e "$theirs" "$@"' : '[ ! -x "$theirs" ] || exec "$theirs" "$@"'
  return `theirs="$(dirname "$0")/${name}"\n${run}\n`
}

/** Only while nobody has added to it. */
function isWrapper(text: string): boolean {
  return [ALIAS, `post-commit${ASIDE}`].some(name => [true, false].some(husky => text === HEADER + callOf(name, husky)))
}

function isRunnable(path: string, husky: boolean): boolean {
  const stats = statSync(path, { throwIfNoEntry: false })
  return stats?.isFile() === true && (husky || process.platform === 'win32' || (stats.mode & 0o111) !== 0)
}

function withoutLine(text: string, line: string): string {
  return text
    .split('\n')
    .filter(other => other.trimEnd() !== line)
    .join('\n')
}

/** Latin-1 keeps every byte, whatever the file's encoding. */
function textOf(path: string): string {
  return readFileSync(path, 'latin1')
}
