import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Repo } from '../git/git.ts'
import type { FormerRoot } from '../sessions/discover.ts'
import { readIfThere, writeIfChanged } from './files.ts'
import { privateFolder } from './off.ts'

/** DSH files a log under its session's folder, so the store notes each place where a worktree has been. */

/** Also notes when a place was first found empty: a later session there belongs to another repository. */
export function noteRoot(repo: Repo): void {
  const roots = notedRoots(repo)
  for (const [root, left] of roots) if (!left && !existsSync(join(root, '.git'))) roots.set(root, Date.now())
  roots.set(repo.root, 0)
  writeIfChanged(pathOf(repo), [...roots].map(([root, left]) => `${left} ${root}\n`).join(''))
}

export function formerRoots(repo: Repo): FormerRoot[] {
  return [...notedRoots(repo)]
    .filter(([root, left]) => left || !existsSync(join(root, '.git')))
    .map(([root, left]) => ({ root, until: left || Date.now() }))
}

/** Each with the time at which it was found empty, or 0. */
function notedRoots(repo: Repo): Map<string, number> {
  const text = readIfThere(pathOf(repo))
  return new Map(Array.from(text.matchAll(/^(\d+) (.+)$/gm), ([, left, root = '']) => [root, Number(left)]))
}

function pathOf(repo: Repo): string {
  return join(privateFolder(repo), 'roots')
}
