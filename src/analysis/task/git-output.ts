/** What Git's own lines in a step's output tell of the branch and the commits. */

import type { ShellStep } from '../../sessions/types.ts'
import type { AnalysedStep } from '../effects.ts'

export interface Commit {
  /** As Git printed it, so mostly abbreviated. */
  id: string
  subject: string
}

const COMMITTED = /^\[(detached HEAD|[^\s[\]]{1,250})(?: \(root-commit\))? ([\da-f]{7,64})\] (.*)/gm
const ON_BRANCH =
  /^(?:On branch (\S+)$|## ([\w./-]+?)\.\.\.\S|(?:Switched to(?: a new| and reset)? branch|Already on) '(\S+)'$)/gm
const ASKS_FOR_BRANCH = /^git (?:branch --show-current|rev-parse --abbrev-ref HEAD)$/
/** Such a command speaks of some other repository, or of several. */
const MAY_BE_ELSEWHERE = /\bgit (?:init|clone|-C)\b|\bcd ["']?(?:\/tmp|\$|~)/

export function readGitOutput(
  { command, output }: ShellStep,
  { effects }: AnalysedStep,
): { branch: string | undefined; commits: Commit[]; amends: boolean } {
  const firstLine = command.split('\n', 1)[0] ?? ''
  if (!command.includes('git ') || MAY_BE_ELSEWHERE.test(firstLine))
    return { branch: undefined, commits: [], amends: false }
  const commits = effects.some(effect => effect.is === 'tree') ? [...output.matchAll(COMMITTED)] : []
  const named = [...commits, ...output.matchAll(ON_BRANCH)].sort((a, b) => a.index - b.index).at(-1)
  const answer = ASKS_FOR_BRANCH.test(command.trim()) ? /^\S+$/.exec(output.trim())?.[0] : undefined
  return {
    branch: (answer ?? named?.[1] ?? named?.[2] ?? named?.[3])?.replace(/^(?:detached )?HEAD$/, ''),
    commits: commits.map(([, , id = '', subject = '']) => ({ id, subject: subject.trim() })),
    amends: firstLine.includes(' --amend'),
  }
}
