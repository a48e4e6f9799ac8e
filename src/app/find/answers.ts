import { clipMiddle } from '../../analysis/task/account.ts'
import { termsOf } from '../../analysis/terms.ts'
import { dayOf } from '../../base/dates.ts'
import { TmemError } from '../../base/errors.ts'
import { clip, listed, oneLine, plural } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import type { Playbook } from '../../evidence/playbooks/record.ts'
import { STATUS_WORDS } from '../../evidence/playbooks/traces.ts'
import { wrongIdsOf } from '../../evidence/standing.ts'
import { openWork, type Work, whyOpen } from '../../evidence/summaries/open-work.ts'
import type { Summary } from '../../evidence/summaries/record.ts'
import { subagentsOf } from '../../evidence/summaries/stored.ts'
import { COMPACTED_STEP, type CompactedStep, compactedStepsOfTask } from '../../memories/compacted-steps/record.ts'
import { isHarmlessStep } from '../../memories/playbooks/harmless.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import type { Db } from '../../store/db.ts'
import { type Entry, recordsIn } from '../../store/record-type.ts'
import { fixesFor, fixesOfTasks, mayShowCode, standingFixes } from './fixes.ts'
import { type Found, type FoundTask, isMarked, lookup } from './lookup.ts'
import { memoryLines, requestLines, wholeTaskLines } from './render.ts'
import { type Item, resolveIdOrSession } from './resolve.ts'
import { sessionLines } from './session.ts'
import { type Place, tasksBehind } from './why.ts'

/** The answers of the model's two tools. */

export type View = 'summary' | 'diff' | 'raw'

const PAGE = 4000
const MOST_RESULTS = 4
const MOST_OPEN = 3
const MOST_OLDER = 20
const MOST_LINES = 5
const LONGEST_RESULT = 1400
const LONGEST_CONCLUSION = 600
const WITHHELD = 'A person marked this as wrong, so it is not told.'

export async function searchAnswer(memory: Memory, text: string, place: Place | undefined): Promise<string> {
  const { db } = memory
  const wrong = wrongIdsOf(db)
  const among = place && (await tasksBehind(memory, place)).filter(id => !wrong.has(id))
  const kinds = db.types.flatMap(type => (type.searchText ? [type.name] : []))
  const asked = { text, limit: MOST_RESULTS, forModel: (task: FoundTask['task']) => tellable(db, task, wrong) }
  const tasks = await lookup(db, { ...asked, among, kinds })
  const steps = place ? await lookup(db, { ...asked, text: `${text} ${place.file}`, kinds: [COMPACTED_STEP.name] }) : []
  const fixes = await standingFixes(memory, fixesFor(db, text), wrong)
  const works = place || text.trim() ? [] : await openWork(memory)
  const open = works.filter(work => !work.tasks.some(({ id }) => wrong.has(id))).slice(0, MOST_OPEN)
  const isNews = (found: Found): boolean => 'type' in found || !open.some(work => work.first.id === found.id)
  const results = [...open.map(openLines), ...fixes.slice(0, 1).map(fix => harmlessLines(db, fix))]
  for (const found of [...tasks.filter(isNews), ...steps.slice(0, 2)]) {
    const [step] = 'type' in found ? recordsIn([found], COMPACTED_STEP) : []
    results.push(step ? stepLines(step, text) : 'type' in found ? harmlessLines(db, found) : resultLines(found))
  }
  if (results.length === 0) return 'Nothing in this repository’s memory matches. Fewer or more exact words may.'
  const older = among && !text.trim() ? among.slice(MOST_RESULTS).map(id => id.slice(0, 8)) : []
  // A code-mode program often returns just what a call inside it printed.
  const bodies = results.map(lines => lines.slice(1).join('\n') || lines[0])
  return results
    .filter((_, i) => bodies.indexOf(bodies[i]) === i)
    .slice(0, MOST_RESULTS + open.length)
    .map(lines => clip(lines.join('\n'), LONGEST_RESULT))
    .concat(older.length > 0 ? `${plural(older.length, 'older task')} changed it: ${listed(older, MOST_OLDER)}` : [])
    .join('\n\n')
}

export async function expandAnswer(memory: Memory, id: string, view: View | undefined, page: number): Promise<string> {
  const text = await textOf(memory, resolveIdOrSession(memory.db, id, 'tmem_search gives ids'), view)
  const pages = text.match(new RegExp(`[^]{1,${PAGE}}$|[^]{${PAGE / 2},${PAGE}}\n|[^]{1,${PAGE}}`, 'gu')) ?? ['(empty)']
  const shown = pages[page - 1]
  if (shown === undefined) throw new TmemError(`There is no page ${page}`, `The last is ${pages.length}`)
  return pages.length > 1 ? `${shown}\n[page ${page} of ${pages.length}]` : shown
}

async function textOf(memory: Memory, item: Item | { session: Summary[] }, view: View | undefined): Promise<string> {
  const { db } = memory
  const wrong = wrongIdsOf(db)
  if ('session' in item) {
    const tasks = item.session.filter(({ id }) => !wrong.has(id)).map(task => tellable(db, task, wrong))
    return tasks.length > 0 ? [...sessionLines(tasks), ...requestLines(tasks)].join('\n') : WITHHELD
  }
  if ('type' in item ? isMarked(item, wrong) : item.isWrong) return WITHHELD
  if ('type' in item) {
    const [step] = recordsIn([item], COMPACTED_STEP)
    if (!step) return harmlessLines(db, item).join('\n')
    return view === 'summary' ? stepLines(step, 'error fail').join('\n') : rawText(step)
  }
  const { task } = item
  if (view === 'diff') return ('diff' in task && task.diff) || 'No diff is stored for this task.'
  if (view !== 'raw') return (await taskLines(memory, { ...item, task: tellable(db, task, wrong) }, wrong)).join('\n')
  const steps = compactedStepsOfTask(db, task.id).filter(({ id }) => !wrong.has(id))
  return (
    steps.map(rawText).join('\n\n') ||
    'Raw output is kept only for compacted steps, and this task has none. Try the summary or the diff.'
  )
}

/** A task repeats its repairs and its subagents' reports, which may be marked where the task is not. */
function tellable<Task extends Summary | Playbook>(db: Db, task: Task, wrong: Set<string>): Task {
  const isFixWrong = wrong.size > 0 && fixesOfTasks(db, [task.id]).some(fix => isMarked(fix, wrong))
  const steps = task.steps.filter(step => !(isFixWrong && step.role === 'repair'))
  if (!('reports' in task)) return { ...task, steps: steps.filter(isHarmlessStep) }
  const isReportWrong = wrong.size > 0 && subagentsOf(db, task).some(({ id }) => wrong.has(id))
  return { ...task, steps, reports: isReportWrong ? [] : task.reports }
}

/** A task in a list of results: enough to answer with, or to choose which to open. */
function resultLines({ id, task, answer, correction, passage }: FoundTask & { passage: string }): string[] {
  const said = clip(oneLine(answer), LONGEST_CONCLUSION)
  const files = task.files.length > 0 || !('sources' in task) ? task.files.map(file => file.path) : task.sources
  const isNews = passage !== task.intent && !said.includes(passage.replace(/^…|…$/g, ''))
  return [
    `[${id}] ${[task.time > 0 && dayOf(task.time), task.intent].filter(Boolean).join(' ')}`,
    ...(isNews ? [`- Matches: ${passage}`] : []),
    ...(said ? [`- The agent said${correction ? ', in place of its first answer' : ''}: ${said}`] : []),
    ...(files.length > 0 ? [`- ${task.files.length > 0 ? 'Changed' : 'Read'}: ${clip(files.join(', '), 200)}`] : []),
    `- Session ${task.sessionId}`,
  ]
}

function openLines(work: Work): string[] {
  const { first, last, uncommitted, todos } = work
  return [
    `[${first.id}] ${dayOf(last.lastTime)} ${first.intent}`,
    `- Still open${last.branch && ` on ${last.branch}`}: ${whyOpen(work).join(', ')}`,
    `- The request: ${clipMiddle(oneLine(first.prompt), LONGEST_CONCLUSION)}`,
    ...(uncommitted.length > 0 ? [`- Not committed: ${listed(uncommitted, MOST_LINES)}`] : []),
    ...(todos.length > 0 ? [`- Todos, in the agent's words: ${clip(todos.join('; '), 300)}`] : []),
    `- Session ${last.sessionId}`,
  ]
}

async function taskLines(memory: Memory, found: FoundTask, wrong: Set<string>): Promise<string[]> {
  const { db } = memory
  const state = found.trace && (await probe(db, memory.tree(), found.trace.playbook))
  const fixes = await standingFixes(memory, fixesOfTasks(db, [found.id]), wrong)
  return [
    `[${found.id}] ${state ? `playbook, ${listed([STATUS_WORDS[state.status], ...state.reasons], 4, '; ')}` : 'summary'}`,
    ...wholeTaskLines(db, found, wrong),
    ...fixes.flatMap(fix => harmlessLines(db, fix)),
  ]
}

/** The lines that hold most of the query, each with the one after it, and otherwise the end of the output. */
function stepLines({ id, n, label, output, failed }: CompactedStep, query: string): string[] {
  const wanted = new Set(termsOf(query))
  const lines = output.split('\n')
  const best = lines
    .map((line, at) => ({ at, hits: new Set(termsOf(line)).intersection(wanted).size }))
    .filter(({ hits }) => hits > 0)
    .sort((a, b) => b.hits - a.hits)
    .filter(({ hits }, _, [top]) => hits === top?.hits)
    .slice(0, MOST_LINES)
  const shown =
    best.length > 0
      ? [...new Set(best.flatMap(({ at }) => [at, at + 1]))].map(at => lines[at] ?? '')
      : lines.slice(-MOST_LINES)
  return [
    `[${id}] compacted step ${n}${failed ? ', failed' : ''}: ${clip(oneLine(label), 200)}`,
    ...shown.map(line => `  ${clip(line, 400)}`),
  ]
}

function rawText({ n, label, output }: CompactedStep): string {
  return `Step ${n}: ${label}\n${output}`
}

function harmlessLines(db: Db, entry: Entry): string[] {
  return memoryLines(db, entry, code => mayShowCode(entry, code))
}
