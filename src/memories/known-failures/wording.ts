import type { OutputReading } from '../../analysis/output/types.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, plural } from '../../base/text.ts'
import type { Wording } from '../wording.ts'
import { type Failure, MOST_A_RUN } from './failures.ts'
import type { KnownFailure } from './record.ts'

const MOST_LINES = 4
const LONGEST_NAME = 130

export function knownFailureWording(old: KnownFailure[], shown: Failure[], reading: OutputReading): Wording {
  const newest = old.reduce((a, b) => (b.time > a.time ? b : a))
  const source = `Last seen in session ${newest.sessionId}.`
  if (newest.sort === 'refusal') {
    const head = 'This error went away by itself before: the same command passed when it was run again.'
    return { head: [head, `- ${clip(newest.name, 200)}`], foot: [source] }
  }
  // One line a file keeps the first few lines from all being about the same one.
  const groups = [...Map.groupBy(old, ({ file, id }) => file || id).values()]
  const rest = total(groups.slice(MOST_LINES).flat())
  return {
    head: [countLine(total(old), total(shown), reading, shown.length >= MOST_A_RUN)],
    body: groups.slice(0, MOST_LINES).map(lineOf),
    foot: [`${rest > 0 ? `And ${rest} more. ` : ''}${source}`],
  }
}

function countLine(old: number, shown: number, { tests, problems }: OutputReading, isFull: boolean): string {
  const hidden = (tests?.failed ?? 0) + (problems?.errors ?? 0) + (problems?.warnings ?? 0) - shown
  if (shown === 0)
    return `The output leaves out its ${plural(hidden, tests?.failed ? 'failed test' : 'warning')}. Before this task, this check had ${old}:`
  const fresh = shown - old
  const are = (count: number): string => `${count || 'none'} ${count > 1 ? 'are' : 'is'}`
  if (isFull) return `Of the first ${shown} failures and warnings, ${are(old)} older than this task. The older:`
  const cut = hidden > 0 ? ` (the output leaves out ${hidden} more)` : ''
  return `Of the failures and warnings shown, ${are(old)} older than this task and ${are(fresh)} new${cut}. The older:`
}

function lineOf(group: KnownFailure[]): string {
  const { sort, name, file, state, since, commit } = group.reduce((a, b) => (b.since < a.since ? b : a))
  const what = sort === 'test' || !file ? clip(name, LONGEST_NAME) : `${file}: ${withRule(name)}`
  const more = total(group) > 1 ? `, and ${total(group) - 1} more there` : ''
  const when = since > 0 ? ` since ${dayOf(since)}` : ''
  const how = state === 'flaky' ? `flaky${when}: it failed and then passed with nothing changed` : `standing${when}`
  return `- ${what}${more} (${how}${commit && state === 'failing' ? `, seen at commit ${commit.slice(0, 8)}` : ''})`
}

/** The rule stands at the end of the name, and must outlast the cut. */
function withRule(name: string): string {
  const at = name.endsWith(')') ? name.lastIndexOf(' (') : -1
  return at < 0 ? clip(name, LONGEST_NAME) : clip(name.slice(0, at), 70) + name.slice(at)
}

function total(failures: Failure[]): number {
  return failures.reduce((sum, { count }) => sum + count, 0)
}
