/** A branch's tasks as the description of a pull request. It is written to leave the machine. */

import { redactDeep } from '../analysis/redact/index.ts'
import { TmemError } from '../base/errors.ts'
import { clip } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { type BranchWork, isTrunk, workOnBranch } from '../git/branch.ts'
import { leftOf } from '../memories/summaries/left.ts'
import { branchOf } from '../memories/summaries/place.ts'
import type { Summary } from '../memories/summaries/record.ts'
import { latestSummaries, summariesSince, withSubagents } from '../memories/summaries/stored.ts'
import { checksOfAll, didWork, filesOfAll } from '../memories/summaries/whole.ts'
import { asProse, checkEntry, commitEntry, fileEntry, quoted } from './find/markdown.ts'
import { withoutMachinePaths } from './machine-paths.ts'

export interface Branch {
  name: string
  /** Oldest first, each with only those of its files that the branch still changes. */
  tasks: Summary[]
  commits: Summary['commits']
}

const MOST_TASKS = 500
const MOST_LISTED = 30
/** Shared among the tasks. */
const SAID = 6000
/** What the agent says to its user, and not about the change. */
const SMALL_TALK =
  /(?:^|(?<=[.!?] ))(?:(?:would you like|(?:do you )?want me to|shall I|should I|let me know)\b.*|(?:需要我|要我|是否需要).*[?？])$|^(?:(?:all )?done|perfect|great|excellent)[.!](?: |$)/gim

/** The branch that is named, or else the one that is checked out. */
export async function findBranch({ db, repo }: Memory, named?: string): Promise<Branch> {
  const current = await branchOf(repo)
  const name = named ?? current
  if (!name) throw new TmemError('No branch is checked out', 'Name one: --branch <name>')
  const work = await workOnBranch(repo, name, name === current)
  const seen = [
    ...latestSummaries(db, 'branch', name, MOST_TASKS),
    ...(work ? summariesSince(db, work.since, MOST_TASKS) : []),
  ]
  const all = [...new Map(seen.map(task => [task.id, withSubagents(db, task)])).values()].sort(
    (a, b) => a.time - b.time,
  )
  const tasks = all.flatMap(task => (work ? partIn(work, name, task) : task)).filter(didWork)
  if (tasks.every(task => task.files.length === 0)) {
    throw new TmemError(
      `No stored task made the changes on ${name}`,
      '"tmem capture --all" learns from the sessions that ran without tmem',
    )
  }
  return { name, tasks, commits: await redactDeep(work?.commits ?? tasks.flatMap(task => task.commits)) }
}

/** Work often starts before its branch does, a log may not name the branch, and a branch's name may be used again. */
function partIn({ since, commits, paths }: BranchWork, name: string, task: Summary): Summary[] {
  const files = task.files.filter(file => paths.has(file.path))
  const madeOne = task.commits.some(own =>
    commits.some(({ id, subject }) => id.startsWith(own.id) || subject === own.subject),
  )
  const isRecent = task.lastTime >= since
  const mayHaveMoved = task.commits.length === 0 && isRecent && (task.branch === '' || isTrunk(task.branch))
  const isOwn = task.branch === name && (isRecent || (task.commits.length === 0 && !isTrunk(name)))
  const counts =
    files.length > 0 ? madeOne || isOwn || mayHaveMoved : madeOne || (isOwn && isRecent && task.files.length === 0)
  return counts ? [{ ...task, files }] : []
}

export function pullRequestLines({ tasks, commits }: Branch): string[] {
  const changing = tasks.filter(task => task.files.length > 0)
  const room = Math.min(2000, Math.max(300, SAID / changing.length))
  const section = (heading: string, items: string[]): string[] => {
    const more = items.length > MOST_LISTED ? [`and ${items.length - MOST_LISTED} more`] : []
    return items.length > 0
      ? [`## ${heading}`, '', ...[...items.slice(0, MOST_LISTED), ...more].map(item => `- ${item}`), '']
      : []
  }
  const checks = checksOfAll(tasks).map(checkEntry)
  const lines = [
    '## Summary',
    '',
    ...changing.flatMap(({ intent, conclusion }) => {
      const said = quoted(withoutMachinePaths(conclusion).replace(SMALL_TALK, '').trim(), room)
      return [`### ${asProse(withoutMachinePaths(intent))}`, '', ...(said.length > 0 ? [...said, ''] : [])]
    }),
    ...(changing.some(task => task.conclusion) ? ["_Quotations are the coding agent's own account._", ''] : []),
    ...section('Changes', filesOfAll(tasks).map(fileEntry)),
    ...section('Checks', checks.length > 0 ? checks : ['No test, build or linter gave a result']),
    ...section(
      'Still to do',
      tasks
        .slice(-1)
        .flatMap(leftOf)
        .map(item => asProse(clip(withoutMachinePaths(item), 300))),
    ),
    ...section('Commits', commits.map(commitEntry)),
  ]
  return lines.slice(0, -1).map(withoutMachinePaths)
}
