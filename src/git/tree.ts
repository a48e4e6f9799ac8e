import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs'
import { dirname, join, resolve, sep } from 'node:path'
import { LIMITS } from '../base/limits.ts'
import { fieldsOf, git, type Repo, tryGit } from './git.ts'

/** A file's text; empty for a folder or a file too large to read; nothing where there is no such path. */
export type FileSource = (path: string) => Promise<string | undefined>

/** Reads from the working tree, and follows no link out of it. */
export function readInTree({ root }: Pick<Repo, 'root'>, path: string): string | undefined {
  try {
    // An exception costs several times this look, and old memories name many files that are gone.
    if (!existsSync(join(root, path))) return undefined
    const real = realpathSync.native(join(root, path))
    if (!`${real}${sep}`.startsWith(`${root}${sep}`)) return undefined
    const stats = statSync(real)
    return stats.isFile() && stats.size <= LIMITS.sourceFileBytes ? new TextDecoder().decode(readFileSync(real)) : ''
  } catch {
    return undefined
  }
}

export function existsInTree({ root }: Repo, path: string): boolean {
  return existsSync(join(root, path))
}

export function isFolderInTree({ root }: Repo, path: string): boolean {
  return !!statSync(join(root, path), { throwIfNoEntry: false })?.isDirectory()
}

/** A file in this worktree's own Git folder. In a linked worktree, `.git` is a file that names that folder. */
export function inGitFolder({ root }: Repo, name: string): string {
  return resolve(root, readInTree({ root }, '.git')?.replace('gitdir:', '').trim() || '.git', name)
}

export function isLinkedWorktree(root: string): boolean {
  return linkedGitFolderOf(root) !== undefined
}

export function areWorktreesOfOneRepo(one: string, other: string): boolean {
  const gitFolderOf = (root: string): string => linkedGitFolderOf(root) ?? join(root, '.git')
  return gitFolderOf(one) === gitFolderOf(other)
}

/** The repository's own folder. A submodule's `.git` is a file too, but it does not point into `worktrees`. */
function linkedGitFolderOf(root: string): string | undefined {
  const folder = /^gitdir: (.*)[\\/]worktrees[\\/]/.exec(readInTree({ root }, '.git') ?? '')?.[1]
  return folder && resolve(root, folder)
}

export function filesAt(repo: Repo, commit: string): FileSource {
  return async path => {
    const text = await tryGit(repo, ['cat-file', 'blob', `${commit}:${path}`])
    return text && Buffer.byteLength(text) > LIMITS.sourceFileBytes ? '' : text?.replace(/^\uFEFF/, '')
  }
}

export interface TreeStatus {
  head: string | undefined
  /** Files that differ from HEAD, each with whether HEAD has it. */
  changed: Map<string, boolean>
  /** Staged renames, from the old path to the new. */
  renamed: Map<string, string>
  untracked: string[]
  /** A folder that is ignored as a whole stands for all in it. */
  ignored: string[]
}

export async function statusOf(repo: Repo): Promise<TreeStatus> {
  const args = [
    'status',
    '--porcelain=v2',
    '--branch',
    '--no-ahead-behind',
    '-z',
    '--untracked-files=all',
    '--ignored=matching',
    '--find-renames',
    '--ignore-submodules',
  ]
  const fields = fieldsOf(await git(repo, args)).values()
  const status: TreeStatus = { head: undefined, changed: new Map(), renamed: new Map(), untracked: [], ignored: [] }
  for (const field of fields) {
    const [kind = '', state = '', ...rest] = field.split(' ')
    if (state === 'branch.oid' && rest[0] !== '(initial)') status.head = rest[0]
    if (kind === '?') status.untracked.push(field.slice(2))
    if (kind === '!') status.ignored.push(field.slice(2).replace(/\/$/, ''))
    const pathAt = { 1: 6, 2: 7, u: 8 }[kind]
    if (pathAt === undefined) continue
    const path = rest.slice(pathAt).join(' ')
    status.changed.set(path, kind !== '2' && !state.includes('A'))
    if (kind !== '2') continue
    const from = fields.next().value ?? ''
    status.renamed.set(from, path)
    status.changed.set(from, true)
  }
  return status
}

/** The top of the worktree that a folder lies in, or else the folder itself, as for a log from another machine. */
export function rootOf(cwd: string): string {
  if (!existsSync(cwd)) return cwd
  for (let folder = resolve(cwd); folder !== dirname(folder); folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder
  }
  return cwd
}

export async function worktreesOf(repo: Repo): Promise<string[]> {
  const lines = (await git(repo, ['worktree', 'list', '--porcelain'])).split('\n')
  return [...new Set([repo.root, ...lines.flatMap(line => (line.startsWith('worktree ') ? [line.slice(9)] : []))])]
}
