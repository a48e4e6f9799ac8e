import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import type { Commit } from '../../analysis/task/git-output.ts'
import { MOST, type Summary } from '../../evidence/summaries/record.ts'
import { worktreeOf } from '../../evidence/summaries/work.ts'
import { branchAt, branchOf, commitsIn } from '../../git/branch.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import type { LearnContext } from '../kind.ts'

/** A step has the time at which it began, and a switch of branch may be a task's last. */
const LAST_STEP_MS = 1000

/** Where the work was done. For a task that ended long ago, the reflog tells the branch, or else the task's log. */
export async function placeOf(
  analysis: TaskAnalysis,
  { repo, isLive }: LearnContext,
): Promise<Pick<Summary, 'worktree' | 'branch' | 'commits'>> {
  const { task } = analysis
  if (!repo || !isLive) {
    const worktree = worktreeOf(task.cwd)
    const checkedOut = repo?.root === worktree ? await branchAt(repo, task.lastTime + LAST_STEP_MS) : undefined
    return { worktree, branch: checkedOut ?? task.branch, commits: task.commits.slice(-MOST.commits) }
  }
  const [branch, commits] = await Promise.all([branchOf(repo), commitsOf(repo, analysis)])
  return { worktree: repo.root, branch, commits: commits.slice(-MOST.commits) }
}

/** A quiet commit prints nothing. It is one of the latest, and its subject stands in the command that made it. */
async function commitsOf(repo: Repo, { task, timeline }: TaskAnalysis): Promise<Commit[]> {
  const commands = timeline.flatMap(effect =>
    effect.is === 'tree' && effect.op === 'commit' ? [effect.step.label] : [],
  )
  if (commands.length <= task.commits.length) return task.commits
  const latest = commitsIn((await tryGit(repo, ['log', '-z', `-${commands.length}`, '--format=%h %s'])) ?? '')
  const isNamed = ({ id }: Commit): boolean =>
    task.commits.some(named => id.startsWith(named.id) || named.id.startsWith(id))
  const quiet = latest.filter(commit => !isNamed(commit) && commands.some(command => command.includes(commit.subject)))
  return [...task.commits, ...quiet.reverse()]
}
