import { type Command, coversTargets } from '../../analysis/command/command.ts'
import { areApart } from '../../analysis/command/languages.ts'
import type { OutputReading } from '../../analysis/output/types.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import type { HintContext } from '../kind.ts'
import type { Edited } from './edited.ts'
import { type Failure, isInFailedFile, namesAny } from './failures.ts'
import { lastWordsIn, standingBefore } from './known.ts'
import { isOutOfReach, testsItsPackage } from './reach.ts'
import type { KnownFailure } from './record.ts'

/** A test that has not been seen to flake for this long has probably been mended. */
const FLAKY_FOR_MS = 90 * 24 * 3600 * 1000

/** Those of a run's failures that are not this session's doing. */
export async function oldAmong(
  context: HintContext,
  shown: Failure[],
  { failedTests, errors, diagnostics }: OutputReading,
  edited: Edited,
): Promise<KnownFailure[]> {
  if (shown.length === 0) return []
  const { paths } = edited
  // A test that fails in code which the session changed may have the same name as before, and a new cause.
  const isInOwnCode = (test: string): boolean =>
    errors.some(
      ({ symbol, files }, i) =>
        (failedTests.length === 1 ? i === 0 : symbol === test) && files.some(file => paths.includes(file)),
    )
  let standing: KnownFailure[] | undefined
  // With an error in sight, the file as a whole has failed, which is not what its test did.
  const redTestIn = ({ sort, name, file }: Failure): KnownFailure | undefined => {
    if (sort !== 'test' || name !== file || errors.some(({ category }) => category !== 'wrapper')) return undefined
    standing ??= standingBefore(context.memory.db, context.task)
    return standing.find(known => known.sessionId !== context.task.sessionId && isInFailedFile(known, file))
  }
  const lastWordOn = lastWordsIn(context.memory.db, context.task.sessionId)
  const old: KnownFailure[] = []
  for (const failure of shown) {
    const known = lastWordOn(failure) ?? redTestIn(failure)
    if (!known) continue
    // Two packages may each have a test of one name.
    const hasNewCause = (['cause', 'failedIn', 'package'] as const).some(part => areApart(known[part], failure[part]))
    if (known.sort === 'test' && (isInOwnCode(failure.name) || hasNewCause)) continue
    const isEdited = namesAny(known, paths)
    const others = isEdited ? await edited.countOnOtherLines(failure, diagnostics, context) : failure.count
    const count = Math.min(known.count, others)
    if (count > 0) old.push({ ...known, ...(failure.sort === 'test' && { ...failure, id: known.id }), count })
  }
  return stillApplying(context, old)
}

/**
 * For output that a pipe cut down to the tool's count: the warnings that the same check left standing, if the count
 * has room for them, or its red tests, if they are as many. Errors get mended too soon for such a guess.
 */
export async function oldBehindCount(
  context: HintContext,
  command: Command,
  { problems, tests }: OutputReading,
  edited: Edited,
): Promise<KnownFailure[]> {
  const [wanted, count] = tests?.failed
    ? ['test', tests.failed]
    : ['warning', problems?.errors ? 0 : problems?.warnings]
  if (!count) return []
  const isOfThisCheck = (known: KnownFailure): boolean =>
    (known.run.runners.includes(command.runner) || (wanted === 'test' && testsItsPackage(known, command))) &&
    !isOutOfReach(known, command)
  const standing = standingBefore(context.memory.db, context.task).filter(
    ({ sort, state, run, sessionId }) =>
      sort === wanted && state === 'failing' && coversTargets(command, run) && sessionId !== context.task.sessionId,
  )
  const old = await stillApplying(
    context,
    standing.filter(known => isOfThisCheck(known) && !namesAny(known, edited.paths)),
  )
  return old.length === count || (wanted === 'warning' && old.length < count) ? old : []
}

async function stillApplying(
  { memory: { repo }, task, isWrong }: HintContext,
  all: KnownFailure[],
): Promise<KnownFailure[]> {
  const current = all.filter(
    known => !isWrong(known.id) && !(known.state === 'flaky' && task.lastTime - known.time > FLAKY_FOR_MS),
  )
  // What only one session saw, and on another branch, says nothing of this one.
  const commitOf = ({ sessions, commit }: KnownFailure): string | undefined => (sessions > 1 ? undefined : commit)
  const elsewhere = new Set<string | undefined>()
  for (const commit of new Set(current.map(commitOf)))
    if (repo && commit && (await isOnOtherBranch(repo, commit))) elsewhere.add(commit)
  return current.filter(known => !elsewhere.has(commitOf(known)))
}

/** A commit that no branch has was squashed or rebased, and may well be in this one. */
async function isOnOtherBranch(repo: Repo, commit: string): Promise<boolean> {
  if ((await tryGit(repo, ['merge-base', '--is-ancestor', commit, 'HEAD'])) !== undefined) return false
  return !!(await tryGit(repo, ['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/heads']))
}
