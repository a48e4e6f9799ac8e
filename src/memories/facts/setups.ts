import { lineOf } from '../../analysis/attempts/line.ts'
import type { Placed } from '../../analysis/attempts/scan.ts'
import { isProjectCheck } from '../../analysis/command/command.ts'
import { changesDependencies } from '../../analysis/command/packages.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Run } from '../../analysis/effects.ts'
import { hostWorktreeOf, isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { digest } from '../../base/text.ts'
import { MOST_SETUP_COMMANDS, type Setup } from '../../evidence/setups/record.ts'
import { isLinkedWorktree, rootOf } from '../../git/tree.ts'
import type { LearnContext } from '../kind.ts'

/** What these change belongs to the machine or to the shell, and a new worktree has it too. */
const BEYOND_THE_TREE =
  /^(?:docker|podman|brew|apt|service|systemctl|pg_ctl|createdb|rustup|corepack|gem|pip|conda|nvm|export|unset|source|\.$|mkdir|chmod|playwright|alembic|(?:go|cargo) install)|\b(?:migrate|seed|start|up|db)\b/

type Worked = Placed & { run: Run }

/** What needs no failure to show it: how a new worktree was set up, and which commands write ignored files. */
export function setupsOf({ task, ran, netEdits }: TaskAnalysis, { repo, isLive }: LearnContext): Setup[] {
  const worked = ran.filter(
    (one): one is Worked => one.position > 0 && one.end === 'worked' && !!one.run && !one.run.scratch,
  )
  const setupOf = (own: Worked[], isOfGenerator?: true): Setup[] => {
    const lines = [
      ...new Map(own.map(one => [one.run.command.text, { ...lineOf(one), wrote: one.step.wroteIgnored }])).values(),
    ]
    const commands = lines.map(({ text, folder, wrote }) => ({ command: text, folder, wrote }))
    const id = digest(
      isOfGenerator ? 'generator' : 'setup',
      JSON.stringify(commands.map(({ command, folder }) => ({ command, folder }))),
    )
    const time = own.at(-1)?.step.time || task.time
    const isWhole = commands.length > 0 && commands.length <= MOST_SETUP_COMMANDS
    return isWhole ? [{ id, taskId: task.id, sessionId: task.sessionId, time, commands, isOfGenerator }] : []
  }
  const changing = worked.filter(
    ({ run }) => !isProjectCheck(run.command) && run.command.purpose !== 'commit' && run.command.purpose !== 'fix',
  )
  const generators = changing
    .filter(one => one.step.wroteIgnored && isOfTheTree(one) && !isInstall(one))
    .filter(one => !changing.some(other => other !== one && other.step === one.step && isOfTheTree(other)))
    .flatMap(one => setupOf([one], true))
  const pass = worked.find(({ run }) => isProjectCheck(run.command))
  // What follows an edit may be needed because of it.
  const edited = netEdits.edits[0]?.position ?? Number.POSITIVE_INFINITY
  const needed = changing.filter(
    one =>
      one.at < (pass?.at ?? 0) &&
      ((one.run.command.purpose === 'setup' && one.run.changedState) || one.step.wroteIgnored) &&
      isOfTheTree(one) &&
      (one.position < edited || isInstall(one)),
  )
  const isInWorktree = (): boolean =>
    !!hostWorktreeOf(pass?.program.cwd ?? '') || (!!repo && isLinkedWorktree(isLive ? repo.root : rootOf(task.cwd)))
  return [...generators, ...(needed.length > 0 && isInWorktree() ? setupOf(needed) : [])]
}

function isOfTheTree({ run: { command } }: Worked): boolean {
  const { runner, folder, text, options, scope } = command
  const isForTheMachine = BEYOND_THE_TREE.test(runner) || options.includes('-g') || options.includes('--global')
  return !changesDependencies(command) && !isForTheMachine && ![folder, ...scope].some(isOutside) && isSafeToOffer(text)
}

function isInstall({ run: { command } }: Worked): boolean {
  return !!command.manager && !command.task && command.purpose === 'setup'
}
