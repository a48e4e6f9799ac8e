import { basename } from 'node:path'
import { type Repo, tryGit } from '../../git/git.ts'
import { worktreesOf } from '../../git/tree.ts'
import { SHARED_FOLDER } from './format.ts'
import { sharedFolder } from './read.ts'

/** Those of these shared files that no worktree has, and no commit of any branch or stash. None where Git cannot tell. */
export async function lostAmong(repo: Repo, names: Set<string>): Promise<Set<string>> {
  const absent = names.size > 0 ? names.difference(new Set(sharedFolder(repo).names)) : names
  if (absent.size === 0) return absent
  const args = [
    'log',
    '--all',
    '--full-history',
    '--root',
    '--format=',
    '--name-only',
    '--no-renames',
    '--no-show-signature',
  ]
  const log = await tryGit(repo, [...args, '--', SHARED_FOLDER], { timeoutMs: 60_000 })
  if (log === undefined) return new Set()
  const inTrees = (await worktreesOf(repo)).flatMap(root => sharedFolder({ root }).names)
  return absent.difference(new Set([...inTrees, ...log.split('\n').map(path => basename(path))]))
}
