import { isProse } from '../../analysis/paths.ts'
import { clipMiddle } from '../../analysis/task/account.ts'
import { saysGoOn } from '../../analysis/task/prompts.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, oneLine, plural } from '../../base/text.ts'
import type { Playbook } from '../../evidence/playbooks/record.ts'
import { leftOf } from '../../evidence/summaries/left.ts'
import { type KeptStep, LONGEST, type Role, type Summary } from '../../evidence/summaries/record.ts'
import { requestOf } from '../../evidence/summaries/request.ts'
import { stepsByRole } from '../../evidence/summaries/steps-by-role.ts'
import { workOf } from '../../evidence/summaries/work.ts'
import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'
import type { FoundTask } from './lookup.ts'
import { asCode, asEntry, asProse, checkEntry, commitEntry, field, fileEntry, quoted } from './markdown.ts'
import { fixOf } from './passage.ts'

const MOST_REPAIRS = 4
const SAID = 900
const OF_MANY = { followUps: 3, chars: 600 }

/** A task as Markdown that takes ten seconds to read. `saidChars` bounds its conclusion, and with 0 there is none. */
export function summaryLines(task: Summary | Playbook, saidChars = SAID): string[] {
  const steps = 'verified' in task ? stepsByRole(task) : task.steps
  const entries = (role: Role): string[] => steps.filter(step => step.role === role).map(step => asEntry(step.text))
  const title = `## ${asProse(task.intent)}`
  const work = [...field('Read', entries('read')), ...field('Edit', task.files.map(fileEntry))]
  const verify = field('Verify', entries('verify'))
  if (!('verified' in task)) {
    return [title, ...work, ...field('Repair', entries('repair')), ...verify, `- Session ${task.sessionId}`]
  }
  const repairs = task.steps.filter(step => step.role === 'repair')
  const kept =
    task.files.length > 0 ? `${task.steps.length} of ${plural(task.stepCount, 'step')} kept` : 'no file changed'
  return [
    title,
    ...whenAndWhere(task.time, task.lastTime, task.branch),
    ...field(
      'Follow-ups',
      task.followUps.map(text => `"${asProse(clip(oneLine(text), 60))}"`),
      4,
    ),
    ...field('Sources', task.sources.map(asCode)),
    ...work,
    ...field(
      'Edited by',
      task.steps.flatMap(step => (step.role === 'edit' && step.text ? asEntry(step.text) : [])),
      3,
    ),
    ...repairs.slice(0, MOST_REPAIRS).map(repairLine),
    ...(repairs.length > MOST_REPAIRS ? [`- ${plural(repairs.length - MOST_REPAIRS, 'more repair')}`] : []),
    ...verify,
    ...checkLines(task, verify.length > 0),
    ...field('Commits', task.commits.map(commitEntry), 4, '; '),
    ...leftLines(task),
    ...endLines(task),
    `- Session ${task.sessionId}, ${kept}`,
    ...saidLines(task, saidChars),
  ]
}

/** A task as `inspect` and `tmem_expand` show it, with all that was asked and answered. */
export function wholeTaskLines(db: Db, { task, correction }: FoundTask, wrong: Set<string>): string[] {
  if (!('verified' in task)) return summaryLines(task)
  const said = saidLines(task, LONGEST.conclusion)
  if (correction && correction.text !== task.conclusion)
    said.push('', 'It then took that back:', ...quoted(correction.text, LONGEST.conclusion))
  const [first = task] = saysGoOn(task.prompt) ? workOf(db, task).filter(({ id }) => !wrong.has(id)) : []
  const followUps = first.id === task.id ? task.followUps : [...first.followUps, task.prompt, ...task.followUps]
  const asked = requestLines([{ ...first, followUps }])
  // The shorter comes first, so that the first page has some of both.
  const isLong = first.prompt.length > Math.max(SAID, task.conclusion.length)
  return [...summaryLines({ ...task, followUps: [] }, 0), ...(isLong ? [...said, ...asked] : [...asked, ...said])]
}

/** The person's own words: all those of one task, and of several the first and the last, cut short. */
export function requestLines(tasks: Summary[]): string[] {
  const isWhole = tasks.length === 1
  return requestOf(tasks)
    .filter((_, i, all) => isWhole || i === 0 || i >= all.length - OF_MANY.followUps)
    .flatMap(({ taskId, text }, i) => [
      '',
      `${i === 0 ? 'The request' : 'Later'}${isWhole ? '' : `, in task ${taskId.slice(0, 8)}`}:`,
      (isWhole ? text : clipMiddle(text, OF_MANY.chars)).replace(/^/gm, '> '),
    ])
}

export function whenAndWhere(from: number, to: number, branch: string): string[] {
  // A trajectory has no clock.
  const days = from > 0 ? [[...new Set([dayOf(from), dayOf(to)])].join(' to ')] : []
  return [...field('Date', days), ...field('Branch', branch ? [asCode(branch)] : [])]
}

export function leftLines(task: Summary): string[] {
  const left = leftOf(task).map(item => asProse(clip(item, 200)))
  return field(task.openTodos.length > 0 ? 'Open todos' : 'Left, as the agent said', left, 8, '; ')
}

export function endLines({ isCutShort }: Summary): string[] {
  return isCutShort ? ['- It ended with no closing message'] : []
}

export function saidLines({ conclusion, reports }: Summary, chars: number, mostLines?: number): string[] {
  const [who, words] = conclusion ? ['The agent said', conclusion] : ['A subagent reported', reports.at(-1)]
  return words && chars > 0 ? ['', `${who}:`, ...quoted(words, chars, mostLines)] : []
}

function repairLine(step: KeptStep): string {
  const fix = fixOf(step, asEntry)
  return `- **Repair:** ${asCode(clip(step.text, 200))}${fix && `, fixed by ${fix}`}`
}

function checkLines({ verified, files, checks }: Summary, showsVerify: boolean): string[] {
  const notGreen = checks.filter(check => check.state !== 'green')
  if (files.length === 0) return field('Checks', checks.map(checkEntry), 4, '; ')
  if (verified) return field('Still red', notGreen.filter(check => check.state === 'red').map(checkEntry), 3, '; ')
  if (checks.length === 0 && files.every(file => isProse(file.path))) return []
  const missing = showsVerify ? 'no check passed after the last edit' : 'no test, build or linter gave a result'
  return field('Not verified', notGreen.length > 0 ? notGreen.map(checkEntry) : [missing], 3, '; ')
}

/** A memory of any other kind. `shows` says which of its commands the reader may see. */
export function memoryLines(
  db: Db,
  { type, record }: Entry,
  shows: (command: string) => boolean = () => true,
): string[] {
  const { title, details, sessionId } = type.describe(record, db)
  const shown = details.filter(({ text, as }) => as !== 'code' || shows(text))
  return [
    `[${type.identify(record).id}] ${type.name}: ${title}`,
    ...shown.flatMap(({ label, text, as }) =>
      text.includes('\n') || as === 'diff'
        ? [`- ${label}:`, ...text.split('\n').map(line => `    ${line}`)]
        : [`- ${label}: ${as === 'code' ? asCode(text) : text}`],
    ),
    ...(sessionId ? [`- Session ${sessionId}`] : []),
  ]
}
