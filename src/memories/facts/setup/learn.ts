import { isProjectCheck } from '../../../analysis/command/command.ts'
import { isSafeToOffer } from '../../../analysis/command/safety.ts'
import { hostWorktreeOf, isOutside } from '../../../analysis/paths.ts'
import type { TaskAnalysis } from '../../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../../analysis/task/timeline.ts'
import { digest } from '../../../base/text.ts'
import { isLinkedWorktree, rootOf } from '../../../git/tree.ts'
import type { LearnContext } from '../../kind.ts'
import { MOST_SETUP_COMMANDS, type Setup } from './record.ts'

/** What these change belongs to the machine or to the shell, and a new worktree has it too. */
const BEYOND_THE_TREE =
  /^(?:docker|podman|brew|apt|service|systemctl|pg_ctl|createdb|rustup|corepack|gem|pip|conda|nvm|export|unset|source|\.$|mkdir|chmod|playwright|alembic|(?:go|cargo) install)|\b(?:migrate|seed|start|up|db)\b/

/** The commands that a tree needed before its first check passed. */
export function setupsOf({ task, timeline, netEdits }: TaskAnalysis, { repo, isLive }: LearnContext): Setup[] {
  const runs = runsOf(timeline).filter(run => !run.scratch)
  if (!runs.some(run => run.changedState)) return []
  const first = runs.find(run => isProjectCheck(run.command) && run.outcome !== 'none')
  const lacked = first?.outcome === 'failed' && /^(?:launch|environment)$/.test(first.reading.errors[0]?.nature ?? '')
  const pass = runs.find(
    ({ command, outcome }) =>
      outcome === 'passed' && (lacked ? command.runner === first.command.runner : isProjectCheck(command)),
  )
  if (!pass) return []
  // What follows an edit may be needed because of it.
  const end = Math.min(pass.at, netEdits.edits[0]?.at ?? Infinity)
  const isNeeded = (run: CheckRun): boolean =>
    run.command.purpose === 'setup' || (run.command.purpose === 'build' && lacked && run.at > first.at)
  const needed = runs.filter(
    run =>
      run.at < pass.at && run.changedState && isNeeded(run) && isOfTheTree(run) && (run.at < end || isInstall(run)),
  )
  if (needed.length === 0) return []
  const inWorktree =
    !!hostWorktreeOf(pass.step.shell?.programs[0]?.cwd ?? task.cwd) ||
    (!!repo && isLinkedWorktree(isLive ? repo.root : rootOf(task.cwd)))
  const isProven = lacked && end === pass.at
  const commands = [
    ...new Map(
      needed.map(({ command: { text, folder } }) => [`${folder}\0${text}`, { command: text, folder }]),
    ).values(),
  ]
  if (!(inWorktree || isProven) || commands.length > MOST_SETUP_COMMANDS) return []
  const id = digest('setup', JSON.stringify(commands))
  return [{ id, taskId: task.id, sessionId: task.sessionId, time: pass.step.time || task.time, commands, inWorktree }]
}

function isOfTheTree({ command }: CheckRun): boolean {
  const { runner, manifest, folder, text, options, scope } = command
  const isForTheMachine = BEYOND_THE_TREE.test(runner) || options.some(option => /^(?:-g|--global)$/.test(option))
  return !manifest && !isForTheMachine && ![folder, ...scope].some(isOutside) && isSafeToOffer(text)
}

function isInstall({ command }: CheckRun): boolean {
  return !!command.manager && !command.task
}
