import { existsSync, realpathSync } from 'node:fs'
import type { Task } from '../../analysis/task/tasks.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { rootOf } from '../../git/tree.ts'
import type { LearnContext } from '../kind.ts'
import { MOST, type Summary } from './record.ts'

/** Where the work was done. Git is asked only as a task ends; later, only its log can tell. */
export async function placeOf(
  task: Task,
  { repo, isLive }: LearnContext,
): Promise<Pick<Summary, 'worktree' | 'branch' | 'commits'>> {
  const commits = task.commits.slice(-MOST.commits)
  if (repo && isLive) return { worktree: repo.root, branch: await branchOf(repo), commits }
  const root = rootOf(task.cwd)
  return { worktree: existsSync(root) ? realpathSync.native(root) : root, branch: task.branch, commits }
}

/** Empty on a detached HEAD. */
export async function branchOf(repo: Repo): Promise<string> {
  return (await tryGit(repo, ['branch', '--show-current']))?.trim() ?? ''
}
