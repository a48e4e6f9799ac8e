import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { readOutput } from '../../analysis/output/read.ts'
import { termsOf } from '../../analysis/terms.ts'
import { dayOf } from '../../base/dates.ts'
import { TmemError } from '../../base/errors.ts'
import { clip, listed, oneLine } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import type { CompactedStep } from '../../memories/compacted-steps/record.ts'
import { COMPACTED_STEP, compactedStepsOfTask } from '../../memories/compacted-steps/record.ts'
import { NOTE } from '../../memories/notes/record.ts'
import { WRONG_PATH } from '../../memories/paths/record.ts'
import { isHarmlessStep } from '../../memories/playbooks/harmless.ts'
import { probe } from '../../memories/playbooks/probe.ts'
import { STATUS_WORDS } from '../../memories/playbooks/traces.ts'
import { isAlive, type KnownRepair, ranked, repairsElsewhere, repairsFor } from '../../memories/repairs/known.ts'
import { REPAIR } from '../../memories/repairs/record.ts'
import { triggersOf } from '../../memories/repairs/triggers.ts'
import { LONGEST } from '../../memories/summaries/record.ts'
import type { Db } from '../../store/db.ts'
import { type Entry, recordsIn } from '../../store/record-type.ts'
import { type FoundTask, lookup } from './lookup.ts'
import { memoryLines, summaryLines } from './render.ts'
import { type Item, resolveIdOrSession } from './resolve.ts'
import { sessionLines } from './session.ts'
import { type Place, tasksBehind } from './why.ts'

/** The answers of the model's two tools. */

export type View = 'summary' | 'diff' | 'raw'

const PAGE = 4000
const MOST_RESULTS = 4
const MOST_LINES = 5
const LONGEST_RESULT = 1400
const LONGEST_CONCLUSION = 600

export async function searchAnswer(memory: Memory, text: string, place: Place | undefined): Promise<string> {
  const { db } = memory
  const among = place && (await tasksBehind(memory, place))
  const kinds = db.types.flatMap(type => (type.searchText ? [type.name] : []))
  const tasks = await lookup(db, { text, among, kinds, limit: MOST_RESULTS })
  const steps = place ? await lookup(db, { text: `${text} ${place.file}`, kinds: [COMPACTED_STEP.name], limit: 2 }) : []
  const [error] = readOutput(text).errors
  const repairs = error
    ? triggersOf(error).flatMap(([trigger, by]) =>
        [repairsFor, repairsElsewhere].flatMap(find => find(db, trigger, error.files[0], by)),
      )
    : []
  const results = (await alive(memory, repairs.slice(0, 1))).map(record => harmlessLines(db, { type: REPAIR, record }))
  for (const found of [...tasks, ...steps]) {
    const [step] = 'type' in found ? recordsIn([found], COMPACTED_STEP) : []
    results.push(step ? stepLines(step, text) : 'type' in found ? harmlessLines(db, found) : resultLines(found))
  }
  if (results.length === 0) return 'Nothing in this repository’s memory matches. Fewer or more exact words may.'
  // A code-mode program often returns just what a call inside it printed.
  const bodies = results.map(lines => lines.slice(1).join('\n'))
  return results
    .filter((_, i) => bodies.indexOf(bodies[i] ?? '') === i)
    .slice(0, MOST_RESULTS)
    .map(lines => clip(lines.join('\n'), LONGEST_RESULT))
    .join('\n\n')
}

export async function expandAnswer(memory: Memory, id: string, view: View | undefined, page: number): Promise<string> {
  const item = resolveIdOrSession(memory.db, id, 'tmem_search gives ids')
  const text = 'session' in item ? sessionLines(item.session).join('\n') : await textOf(memory, item, view)
  const pages = text.match(new RegExp(`[^]{1,${PAGE}}$|[^]{${PAGE / 2},${PAGE}}\n|[^]{1,${PAGE}}`, 'gu')) ?? ['(empty)']
  const shown = pages[page - 1]
  if (shown === undefined) throw new TmemError(`There is no page ${page}`, `The last is ${pages.length}`)
  return pages.length > 1 ? `${shown}\n[page ${page} of ${pages.length}]` : shown
}

async function textOf(memory: Memory, item: Item, view: View | undefined): Promise<string> {
  if ('type' in item) {
    const [step] = recordsIn([item], COMPACTED_STEP)
    if (!step) return harmlessLines(memory.db, item).join('\n')
    return view === 'summary' ? stepLines(step, 'error fail').join('\n') : rawText(step)
  }
  const { task } = item
  if (view === 'diff') return ('diff' in task && task.diff) || 'No diff is stored for this task.'
  if (view !== 'raw') return (await taskLines(memory, item)).join('\n')
  const steps = compactedStepsOfTask(memory.db, task.id)
  return (
    steps.map(rawText).join('\n\n') ||
    'Raw output is kept only for compacted steps, and this task has none. Try the summary or the diff.'
  )
}

/** A task in a list of results: enough to answer with, or to choose which to open. */
function resultLines({ id, task, passage }: FoundTask & { passage: string }): string[] {
  const conclusion = 'conclusion' in task ? clip(oneLine(task.conclusion), LONGEST_CONCLUSION) : ''
  const files = task.files.length > 0 || !('sources' in task) ? task.files.map(file => file.path) : task.sources
  const isNews = passage !== task.intent && !conclusion.includes(passage.replace(/^…|…$/g, ''))
  return [
    `[${id}] ${[task.time > 0 && dayOf(task.time), task.intent].filter(Boolean).join(' ')}`,
    ...(isNews ? [`- Matches: ${passage}`] : []),
    ...(conclusion ? [`- The agent said: ${conclusion}`] : []),
    ...(files.length > 0 ? [`- ${task.files.length > 0 ? 'Changed' : 'Read'}: ${clip(files.join(', '), 200)}`] : []),
    `- Session ${task.sessionId}`,
  ]
}

async function taskLines(memory: Memory, { id, task, trace }: FoundTask): Promise<string[]> {
  const state = trace && (await probe(memory.db, memory.tree(), trace.playbook))
  const repairs = ranked(memory.db, trace?.playbook.repairs.map(repair => repair.id) ?? [])
  return [
    `[${id}] ${state ? `playbook, ${listed([STATUS_WORDS[state.status], ...state.reasons], 4, '; ')}` : 'summary'}`,
    ...summaryLines(
      'verified' in task ? task : { ...task, steps: task.steps.filter(isHarmlessStep) },
      LONGEST.conclusion,
    ),
    ...(await alive(memory, repairs)).flatMap(record => harmlessLines(memory.db, { type: REPAIR, record })),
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

async function alive(memory: Memory, repairs: KnownRepair[]): Promise<KnownRepair[]> {
  const tree = memory.tree()
  const verdicts = await Promise.all(repairs.map(repair => isAlive(tree, repair)))
  return repairs.filter((_, i) => verdicts[i])
}

/** A record from a teammate or an older release may hold a command that is never offered. */
function harmlessLines(db: Db, entry: Entry): string[] {
  const namesPaths = entry.type === NOTE || entry.type === WRONG_PATH
  return memoryLines(db, entry, command => namesPaths || isSafeToOffer(withoutRemarks(command)))
}

/** A description adds the folder to a command, and a slot for its files. */
function withoutRemarks(command: string): string {
  return command.replace(/(?: <files>)?(?: \(in [\w./@ -]*\))?$/, '')
}
