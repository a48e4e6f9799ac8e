import type { Command } from '../../analysis/command/command.ts'
import { areApart, languageOf } from '../../analysis/command/languages.ts'
import { baseName, isWithin } from '../../analysis/paths.ts'
import type { CheckRun } from '../../analysis/task/timeline.ts'
import { optionOnlyShows } from '../repairs/words.ts'
import type { KnownFailure } from './record.ts'

type Reach = NonNullable<KnownFailure['run']['reach']>

/** Tasks with these names run a part of the tests that no other such task does. */
const SUITE = /\b(?:unit|integration|e2e)\b/
const STOPS_EARLY = /^(?:-[vqs]*x[vqs]*|--?(?:maxfail|bail|fail-?fast|exitfirst|stop-on-\w+)\b.*)$/

/** The part of a repository that a command checks, as far as its words tell. */
export function reachOf({ launcher, workFolder, workspace = '', task = '' }: Command): Reach {
  return {
    language: languageOf(launcher),
    folder: workFolder,
    workspace: /^[\w@/-]+$/.test(workspace) ? baseName(workspace) : undefined,
    suite: SUITE.exec(task)?.[0],
  }
}

export function stoppedEarly({ command, outcome }: CheckRun): boolean {
  return outcome === 'failed' && command.options.some(option => STOPS_EARLY.test(option))
}

/** Whether a command cannot come to a failure, so that its silence about it means nothing. */
export function isOutOfReach(known: KnownFailure, command: Command): boolean {
  const [then, now] = [known.run.reach, reachOf(command)]
  if (!then) return false
  // What a run of all packages showed is not gone because another package passes.
  if (isNarrower(now, then) && isInAnotherPart(known, now)) return true
  const isElsewhere = !isWithin(then.folder, now.folder) && !isWithin(now.folder, then.folder)
  return isElsewhere || (['language', 'workspace', 'suite'] as const).some(part => areApart(then[part], now[part]))
}

/** Whether a command tests the very package that a failure was seen in, whatever it is started with. */
export function testsItsPackage({ package: name, run: { reach: then } }: KnownFailure, command: Command): boolean {
  const { workspace, folder } = reachOf(command)
  const own = name ?? then?.workspace ?? baseName(then?.folder ?? '')
  return command.purpose === 'test' && own !== '' && [workspace, baseName(folder)].includes(own)
}

/**
 * Whether a run had fewer tests than the one that showed a failure, and may so have left that test out: by an option,
 * as one package of many, or by stopping at a red suite.
 */
export function ranTooFew(known: KnownFailure, { command, outcome, reading: { tests } }: CheckRun): boolean {
  const { size = 0, reach } = known.run
  if (known.sort !== 'test' || !tests || tests.passed + tests.failed >= size || command.scope.some(Boolean))
    return false
  if (command.options.some(option => option !== '--' && !optionOnlyShows(option))) return true
  return !testsItsPackage(known, command) && (outcome !== 'passed' || (!!reach && isNarrower(reachOf(command), reach)))
}

function isNarrower(now: Reach, then: Reach): boolean {
  return (!!now.workspace && !then.workspace) || !isWithin(then.folder, now.folder)
}

function isInAnotherPart({ sort, file, package: name }: KnownFailure, { workspace, folder }: Reach): boolean {
  const parts = [workspace ?? [], folder.split('/')].flat()
  if (name) return !parts.includes(name)
  // A test's id may start from its package's folder.
  return sort !== 'test' && !!file && ![workspace, baseName(folder)].some(part => `/${file}`.includes(`/${part}/`))
}
