import { existsSync, readFileSync } from 'node:fs'
import type { Commit } from '../analysis/task/git-output.ts'
import { TmemError } from '../base/errors.ts'
import { fieldsOf, git, type Repo, tryGit } from './git.ts'
import { type FileSource, filesAt, inGitFolder, readInTree } from './tree.ts'

/** What a branch adds to the one that it would be merged into. */
export interface BranchWork {
  /** The time of the commit at which it left that branch. */
  since: number
  /** Oldest first. */
  commits: Commit[]
  /** With uncommitted changes, where the branch is checked out here. */
  paths: Set<string>
  /** A file without the branch's work, and with it. */
  textsOf(path: string): Promise<[string, string]>
}

const TRUNKS = ['main', 'master', 'develop', 'trunk']

/** Empty on a detached HEAD. Every turn asks, so Git is started only where HEAD does not say, as with a table of refs. */
export async function branchOf(repo: Repo): Promise<string> {
  const file = inGitFolder(repo, 'HEAD')
  const head = existsSync(file) ? readFileSync(file, 'utf8') : ''
  const named = /^ref: refs\/heads\/([^.\s]\S*)/.exec(head)?.[1]
  if (named || /^[\da-f]{40}/.test(head)) return named ?? ''
  return (await tryGit(repo, ['branch', '--show-current']))?.trim() ?? ''
}

/** Nothing where there is no other branch to compare it with. */
export async function workOnBranch(repo: Repo, branch: string, isCheckedOut: boolean): Promise<BranchWork | undefined> {
  const tip = `refs/heads/${branch}`
  if (!(await tryGit(repo, ['rev-parse', '--verify', '--quiet', tip]))) {
    if (isCheckedOut) return undefined
    throw new TmemError(`There is no branch ${JSON.stringify(branch)}`, '"git branch" lists them')
  }
  const patterns = ['refs/remotes/*/HEAD', ...TRUNKS.flatMap(name => [`refs/heads/${name}`, `refs/remotes/*/${name}`])]
  const refs = await git(repo, ['for-each-ref', '--format=%(refname)', ...patterns])
  const trunks = refs.split('\n').filter(ref => ref && ref !== tip)
  const base = trunks.length > 0 ? (await tryGit(repo, ['merge-base', tip, ...trunks]))?.trim() : undefined
  if (!base) return undefined
  const [time, log, changed, untracked] = await Promise.all([
    git(repo, ['log', '-1', '--format=%ct', base, '--']),
    git(repo, ['log', '-z', '--reverse', '--no-merges', '--format=%H %s', `${base}..${tip}`, '--']),
    git(repo, ['diff', '-z', '--name-only', '--no-renames', base, ...(isCheckedOut ? [] : [tip]), '--']),
    isCheckedOut ? git(repo, ['ls-files', '-z', '--others', '--exclude-standard']) : '',
  ])
  const atTip: FileSource = isCheckedOut ? async path => readInTree(repo, path) : filesAt(repo, tip)
  const texts = new Map<string, [string, string]>()
  return {
    since: Number(time) * 1000,
    commits: commitsIn(log),
    paths: new Set(fieldsOf(changed + untracked)),
    async textsOf(path) {
      const pair = texts.get(path) ?? [(await filesAt(repo, base)(path)) ?? '', (await atTip(path)) ?? '']
      texts.set(path, pair)
      return pair
    },
  }
}

/** Reads a `-z` log whose format is an id, a space and the subject. */
export function commitsIn(log: string): Commit[] {
  return fieldsOf(log).map(entry => ({ id: entry.split(' ', 1)[0] ?? '', subject: entry.replace(/^\S+ ?/, '') }))
}

/** The branch that the worktree had checked out at a time, as far back as its reflog goes. */
export async function branchAt(repo: Repo, time: number): Promise<string | undefined> {
  repo.reflog ??= tryGit(repo, ['reflog', '--date=unix', '--format=%gd %gs', 'HEAD', '--']).then((log = '') => [
    ...log.matchAll(/^HEAD@\{(\d+)\} (?:checkout: moving from (\S+))?/gm),
  ])
  const entries = await repo.reflog
  const later = entries.filter(([, seconds]) => Number(seconds) * 1000 > time)
  const left = later.findLast(([, , from]) => from)?.[2]?.replace(/^[\da-f]{40,}$/, '')
  return later.length === entries.length ? undefined : (left ?? branchOf(repo))
}
