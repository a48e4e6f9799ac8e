import type { Command } from '../../analysis/command/command.ts'
import { areApart, languageOf } from '../../analysis/command/languages.ts'
import { isWithin } from '../../analysis/paths.ts'
import type { CheckRun } from '../../analysis/task/timeline.ts'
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
    workspace: /^[\w@/-]+$/.test(workspace) ? workspace.replace(/.*\//, '') : undefined,
    suite: SUITE.exec(task)?.[0],
  }
}

/** Whether a run cannot have come to a failure, so that its silence about it means nothing. */
export function isOutOfReach({ run: { reach: then } }: KnownFailure, { command, outcome }: CheckRun): boolean {
  if (outcome === 'failed' && command.options.some(option => STOPS_EARLY.test(option))) return true
  if (!then) return false
  const now = reachOf(command)
  const isElsewhere = !isWithin(then.folder, now.folder) && !isWithin(now.folder, then.folder)
  return isElsewhere || (['language', 'workspace', 'suite'] as const).some(part => areApart(then[part], now[part]))
}
