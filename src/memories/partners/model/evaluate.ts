import { TmemError } from '../../../base/errors.ts'
import { plural } from '../../../base/text.ts'
import { headOf, type Repo } from '../../../git/git.ts'
import { backtest, type Evaluation } from './backtest.ts'
import { readLatest, WINDOW } from './log.ts'

const TESTED = 500
/** With fewer, the figures would be noise. */
const FEWEST_COMMITS = 30
/** How often the model learns anew; once a commit would take minutes on a long history. */
const ROUNDS = 50

/** Tests the model on the latest third of the repository's commits, up to 500. */
export async function evaluateCoChange(repo: Repo): Promise<Evaluation> {
  const head = await headOf(repo)
  const batches = head ? await Array.fromAsync(readLatest(repo, head, WINDOW + TESTED)) : []
  const commits = [...new Map(batches.flatMap(batch => [...batch])).values()].reverse()
  if (commits.length < FEWEST_COMMITS) {
    throw new TmemError(
      `The history is too short to evaluate: it has ${plural(commits.length, 'commit')} besides merges and the first, and ${FEWEST_COMMITS} are needed`,
      'If this is a shallow clone, run "git fetch --unshallow"',
    )
  }
  const tested = Math.min(TESTED, Math.floor(commits.length / 3))
  return backtest(commits, tested, Math.ceil(tested / ROUNDS))
}
