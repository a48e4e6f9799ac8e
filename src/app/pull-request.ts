/** A branch's tasks as the description of a pull request. It is written to leave the machine. */

import { clip } from '../base/text.ts'
import { leftOf } from '../evidence/summaries/left.ts'
import { filesOfAll, lastToChange } from '../evidence/summaries/whole.ts'
import type { Branch } from './find/branch.ts'
import { asProse, checkEntry, commitEntry, fileEntry, quoted } from './find/markdown.ts'
import { withoutMachinePaths } from './machine-paths.ts'
import { LEFT_OUT } from './publishable.ts'

const MOST_LISTED = 30
/** Shared among the tasks. */
const SAID = 6000
/** What the agent says to its user, and not about the change. */
const SMALL_TALK =
  /(?:^|(?<=[.!?] ))(?:(?:would you like|(?:do you )?want me to|shall I|should I|let me know)\b.*|(?:需要我|要我|是否需要).*[?？])$|^(?:(?:all )?done|perfect|great|excellent)[.!](?: |$)/gim

export function pullRequestLines({ tasks, commits, checks }: Branch): string[] {
  const changing = tasks.filter(task => task.files.length > 0)
  const room = Math.min(2000, Math.max(300, SAID / changing.length))
  const section = (heading: string, items: string[]): string[] => {
    const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : []
    return items.length > 0
      ? [`## ${heading}`, '', ...[...items.slice(0, MOST_LISTED), ...more].map(item => `- ${item}`), '']
      : []
  }
  const last = lastToChange(tasks)
  const lines = [
    '## Summary',
    '',
    ...changing.flatMap(({ intent, conclusion }) => {
      const said = quoted(conclusion.replace(SMALL_TALK, '').trim(), room)
      return [`### ${asProse(intent)}`, '', ...(said.length > 0 ? [...said, ''] : [])]
    }),
    ...(changing.some(task => task.conclusion) ? ["_Quotations are the coding agent's own account._", ''] : []),
    ...section('Changes', filesOfAll(tasks).map(fileEntry)),
    ...section('Checks', checks.length > 0 ? checks.map(checkEntry) : ['No test, build or linter gave a result']),
    ...section(
      'Still to do',
      (last ? leftOf(last) : []).map(item => asProse(clip(item, 300))),
    ),
    ...section('Commits', commits.map(commitEntry)),
  ]
  if (lines.some(line => line.includes(LEFT_OUT)))
    lines.push(`_${LEFT_OUT} stands for a value that the repository does not show._`, '')
  return lines.slice(0, -1).map(withoutMachinePaths)
}
