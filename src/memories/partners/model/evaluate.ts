import { TmemError } from '../../../base/errors.ts'
import { plural } from '../../../base/text.ts'
import { headOf, type Repo } from '../../../git/git.ts'
import { backtest, type Evaluation } from './backtest.ts'
import { type Commits, readLatest, WINDOW } from './log.ts'

const TESTED = 500
/** With fewer commits to learn from, the figures would be noise. */
const LEAST_LEARNED = 20
const LEAST_TESTED = 10
/** How often the model learns anew; once a commit would take minutes on a long history. */
const ROUNDS = 50
/** The largest count that Git takes. */
const MOST_COUNT = 2 ** 31 - 1

/** Tests the model on the repository's latest commits: `commits` of them, or else a third, up to 500. */
export async function evaluateCoChange(
  repo: Repo,
  { commits: asked }: { commits?: number | undefined } = {},
): Promise<Evaluation> {
  if (asked !== undefined && !(Number.isSafeInteger(asked) && asked > 0)) {
    throw new TmemError(`The number of commits to test must be a whole number above 0, not ${asked}`)
  }
  const head = await headOf(repo)
  const batches = head
    ? await Array.fromAsync(readLatest(repo, head, Math.min(WINDOW + (asked ?? TESTED), MOST_COUNT)))
    : []
  const byId: Commits = new Map(batches.flatMap(batch => [...batch]))
  const commits = [...byId.values()].reverse()
  const needed = LEAST_LEARNED + (asked ?? LEAST_TESTED)
  if (commits.length < needed) {
    throw new TmemError(
      `The history is too short to evaluate: it has ${plural(commits.length, 'commit')} besides merges and the first, and ${needed} are needed`,
      commits.length > LEAST_LEARNED
        ? `Test at most ${plural(commits.length - LEAST_LEARNED, 'commit')}`
        : 'If this is a shallow clone, run "git fetch --unshallow"',
    )
  }
  const tested = asked ?? Math.min(TESTED, Math.floor(commits.length / 3))
  return backtest(commits, tested, Math.ceil(tested / ROUNDS))
}
