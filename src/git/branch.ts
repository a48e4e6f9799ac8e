import type { Commit } from '../analysis/task/git-output.ts'
import { TmemError } from '../base/errors.ts'
import { fieldsOf, git, type Repo, tryGit } from './git.ts'

/** What a branch adds to the one that it would be merged into. */
export interface BranchWork {
  /** The time of the commit at which it left that branch. */
  since: number
  /** Oldest first. */
  commits: Commit[]
  /** With uncommitted changes, where the branch is checked out here. */
  paths: Set<string>
}

const TRUNKS = ['main', 'master', 'develop', 'trunk']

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
  return {
    since: Number(time) * 1000,
    commits: commitsIn(log),
    paths: new Set(fieldsOf(changed + untracked)),
  }
}

/** Reads a `-z` log whose format is an id, a space and the subject. */
export function commitsIn(log: string): Commit[] {
  return fieldsOf(log).map(entry => ({ id: entry.split(' ', 1)[0] ?? '', subject: entry.replace(/^\S+ ?/, '') }))
}

export function isTrunk(branch: string): boolean {
  return TRUNKS.includes(branch)
}
