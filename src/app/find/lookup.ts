import { answerOf } from '../../analysis/closings.ts'
import type { Reply } from '../../analysis/corrections.ts'
import type { Period } from '../../base/dates.ts'
import { PLAYBOOK, type Playbook } from '../../evidence/playbooks/record.ts'
import { type Trace, traceOf } from '../../evidence/playbooks/traces.ts'
import { correctionOf, wrongIdsOf } from '../../evidence/standing.ts'
import { SUMMARY, type Summary } from '../../evidence/summaries/record.ts'
import { sessionsStarting, summariesOfSession } from '../../evidence/summaries/stored.ts'
import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'
import { idsStarting, recordOf } from '../../store/records.ts'
import { passageOf } from '../../store/search/passage.ts'
import { type Match, search } from '../../store/search/query.ts'
import type { QueryTerm } from '../../store/search/terms.ts'
import { latestTasks } from '../../store/tasks.ts'
import { passageIn, quotesError } from './passage.ts'

/** `passage` is the part that answers the query; it is empty where the words played no part. */
export type Found = { score: number; passage: string } & (FoundTask | Entry)

export interface FoundTask {
  id: string
  /** A teammate's task has a playbook here, but no summary. */
  task: Summary | Playbook
  trace: Trace | undefined
  /** What its session last said of it: its conclusion, or what took that back. */
  answer: string
  correction: Reply | undefined
  isWrong: boolean
}

export interface Query {
  text: string
  /** Only these tasks, newest first. They are the answer where the words match none of them. */
  among?: string[] | undefined
  period?: Period
  /** The names of record types. */
  kinds: string[]
  limit: number
  /** What the model may hear of a task. It gets nothing that is marked as wrong, and each try at one thing by itself. */
  forModel?(task: FoundTask['task']): FoundTask['task']
}

/** The records that stand for a whole task. */
export const TASK_TYPES = [SUMMARY.name, PLAYBOOK.name]

const ID = /(?<![\w-])(?:session-[\w-]+|[\da-f]{6}[\da-f-]*)(?![\w-])/g
const SHORTEST_ID = 4
const MOST_NAMED = 5
/** Unlike tasks may well end with the same few words. */
const STOCK_PHRASE = 200

/** Past work, the best match first. With no words, the latest. */
export async function lookup(db: Db, query: Query): Promise<Found[]> {
  const wrong = wrongIdsOf(db)
  const found = new Map<string, Found>()
  const { right = [], marked = [] } = Object.groupBy(await matchesOf(db, query, wrong.size), ({ id, terms }) =>
    wrong.has(id) && (query.forModel || terms.length > 0) ? 'marked' : 'right',
  )
  for (const { id, kind, score, terms } of query.forModel ? right : [...right, ...marked]) {
    if (found.size >= query.limit) break
    if (TASK_TYPES.includes(kind)) {
      const item = findTask(db, id, wrong)
      if (!item) continue
      // A person's search shows a playbook once. Any shows an answer once, though a correction or a fork repeats it.
      const trace = query.among || query.forModel ? undefined : item.trace
      const said = item.answer.length > STOCK_PHRASE ? item.answer : item.correction?.taskId
      const key = trace?.id ?? (terms.length > 0 ? said : undefined) ?? id
      const told = { ...item, task: query.forModel?.(item.task) ?? item.task }
      if (!found.has(key)) found.set(key, { ...told, score, passage: passageFor(told, terms) })
      continue
    }
    const type = db.types.find(type => type.name === kind)
    const record = type && recordOf(db, type, id)
    if (type && record && !(query.forModel && isMarked({ type, record }, wrong)))
      found.set(id, { type, record, score, passage: passageOf(type.searchText?.(record, '')?.body ?? '', terms) })
  }
  return [...found.values()]
}

export function findTask(db: Db, id: string, wrong = wrongIdsOf(db)): FoundTask | undefined {
  const found = findWithoutTrace(db, id, wrong)
  return found && { ...found, trace: traceOf(db, id) }
}

export function findWithoutTrace(db: Db, id: string, wrong: Set<string>): Omit<FoundTask, 'trace'> | undefined {
  const summary = recordOf(db, SUMMARY, id)
  const task = summary ?? recordOf(db, PLAYBOOK, id)
  const correction = summary && correctionOf(db, summary, wrong)
  const answer = summary ? (correction?.text ?? (answerOf(summary) || summary.conclusion)) : ''
  return task && { id, task, answer, correction, isWrong: wrong.has(id) }
}

/** A lesson has a mark of its own, but a compacted step is a part of its task. */
export function isMarked({ type, record }: Entry, wrong: ReadonlySet<string>): boolean {
  const { id, taskId } = type.identify(record)
  return wrong.has(id) || (type.source === 'session' && wrong.has(taskId))
}

function passageFor({ task, correction }: FoundTask, terms: QueryTerm[]): string {
  if (terms.length === 0) return ''
  if ('conclusion' in task) return passageIn(task, terms, correction?.text)
  return passageOf(task.steps.map(step => step.text).join('\n'), terms)
}

async function matchesOf(db: Db, { kinds, limit, period, ...query }: Query, spare: number): Promise<Match[]> {
  const text = query.text.trim()
  const within = tasksWithin(db, period)
  const among = query.among && within ? within.filter(id => query.among?.includes(id)) : (query.among ?? within)
  const listed = (ids: string[]): Match[] => ids.map(id => matchOf(id))
  // Like tasks fold into one result, so more are read than are shown.
  if (text === '') return listed(among ?? latestTasks(db, 10 * limit + spare))
  const ids = among ? [] : (text.match(ID) ?? [])
  let matches = [...ids.flatMap(id => named(db, id, kinds)), ...search(db, text, kinds, among, limit)]
  if (matches.length === 0 && (text.includes('\n') || quotesError(text))) {
    // Most of a pasted error is its stack, which differs each time. Its own line is what to look for.
    const { readOutput } = await import('../../analysis/output/read.ts')
    const [error] = readOutput(text).errors
    if (error) matches = search(db, error.message.replace(/\S*[/\\]\S*|\b\d+\b/g, ' '), kinds, among, limit)
  }
  if (matches.length > 0) return matches
  if (query.among) return listed(among ?? [])
  return within || text.length < SHORTEST_ID ? [] : named(db, text, kinds)
}

/** The records whose id starts so, and the tasks of the sessions whose id does. */
function named(db: Db, start: string, kinds: string[]): Match[] {
  const types = db.types.filter(type => kinds.includes(type.name))
  const tasks = sessionsStarting(db, start, MOST_NAMED).flatMap(id => summariesOfSession(db, id).reverse())
  return [
    ...types.flatMap(type => idsStarting(db, type, start, MOST_NAMED).map(id => matchOf(id, type.name))),
    ...tasks.map(({ id }) => matchOf(id)),
  ]
}

function matchOf(id: string, kind = SUMMARY.name): Match {
  return { id, kind, score: 1, terms: [] }
}

/** Those that were under way in a period, newest first. Nothing where it has no bounds. */
function tasksWithin(db: Db, { since, until }: Period = {}): string[] | undefined {
  if (since === undefined && until === undefined) return undefined
  const sql = `SELECT id, time FROM known_summaries WHERE last_time >= ?1 AND time <= ?2
    UNION SELECT id, time FROM known_playbooks WHERE time BETWEEN ?1 AND ?2 ORDER BY time DESC`
  return db.column(sql, since ?? 1, until ?? Number.MAX_SAFE_INTEGER)
}
