import { answerOf } from '../../analysis/closings.ts'
import type { Reply } from '../../analysis/corrections.ts'
import type { Period } from '../../base/dates.ts'
import { PLAYBOOK, type Playbook } from '../../memories/playbooks/record.ts'
import { type Trace, traceOf } from '../../memories/playbooks/traces.ts'
import { correctionOf, wrongIdsOf } from '../../memories/standing.ts'
import { SUMMARY, type Summary } from '../../memories/summaries/record.ts'
import { sessionsStarting, summariesOfSession } from '../../memories/summaries/stored.ts'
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

/** Past work, the best match first. With no words, the latest. */
export async function lookup(db: Db, query: Query): Promise<Found[]> {
  const wrong = wrongIdsOf(db)
  const found = new Map<string, Found>()
  for (const { id, kind, score, terms } of await matchesOf(db, query, wrong)) {
    if (found.size >= query.limit) break
    if (TASK_TYPES.includes(kind)) {
      const item = findTask(db, id, wrong)
      if (!item) continue
      // An answer and its correction are one result, and so are the tasks of a playbook in a person's search.
      const trace = query.among || query.forModel ? undefined : item.trace
      const key = trace?.id ?? (terms.length > 0 ? item.correction?.taskId : undefined) ?? id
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
  const trace = traceOf(db, id)
  const summary = recordOf(db, SUMMARY, id)
  const task = summary ?? trace?.playbooks.find(playbook => playbook.id === id)
  const correction = summary && correctionOf(db, summary, wrong)
  const answer = summary ? (correction?.text ?? (answerOf(summary) || summary.conclusion)) : ''
  return task && { id, task, trace, answer, correction, isWrong: wrong.has(id) }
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

async function matchesOf(db: Db, query: Query, wrong: Set<string>): Promise<Match[]> {
  const { kinds, limit, forModel } = query
  const text = query.text.trim()
  const within = tasksWithin(db, query.period)
  const allowed = within && new Set(within)
  const isAllowed = (id: string): boolean => !(forModel && wrong.has(id)) && (allowed?.has(id) ?? true)
  const listed = (ids: string[]): Match[] =>
    ids.filter(isAllowed).map(id => ({ id, kind: SUMMARY.name, score: 1, terms: [] }))
  // Like tasks fold into one result, so more are read than are shown.
  if (text === '') return listed(query.among ?? within ?? latestTasks(db, 10 * limit + wrong.size))
  const among = query.among?.filter(isAllowed) ?? within
  const searched = (words: string): Match[] => search(db, words, kinds, among, limit).filter(({ id }) => isAllowed(id))
  const named = query.among ? [] : listed((text.match(ID) ?? []).flatMap(id => tasksNamed(db, id)))
  let matches = [...named, ...searched(text)]
  if (matches.length === 0 && (text.includes('\n') || quotesError(text))) {
    // Most of a pasted error is its stack, which differs each time. Its own line is what to look for.
    const { readOutput } = await import('../../analysis/output/read.ts')
    const [error] = readOutput(text).errors
    if (error) matches = searched(error.message.replace(/\S*[/\\]\S*|\b\d+\b/g, ' '))
  }
  if (matches.length === 0) return listed(query.among ?? (text.length >= SHORTEST_ID ? tasksNamed(db, text) : []))
  return matches.sort((a, b) => Number(wrong.has(a.id)) - Number(wrong.has(b.id)))
}

/** The tasks whose id, or whose session's, starts so. */
function tasksNamed(db: Db, start: string): string[] {
  const ofSessions = sessionsStarting(db, start, 5).flatMap(id => summariesOfSession(db, id).reverse())
  return [
    ...idsStarting(db, SUMMARY, start, 5),
    ...idsStarting(db, PLAYBOOK, start, 5),
    ...ofSessions.map(({ id }) => id),
  ]
}

/** Those that were under way in a period, newest first. Nothing where it has no bounds. */
function tasksWithin(db: Db, { since, until }: Period = {}): string[] | undefined {
  if (since === undefined && until === undefined) return undefined
  const sql = `SELECT id, time FROM known_summaries WHERE last_time >= ?1 AND time <= ?2
    UNION SELECT id, time FROM known_playbooks WHERE time BETWEEN ?1 AND ?2 ORDER BY time DESC`
  return db.column(sql, since ?? 1, until ?? Number.MAX_SAFE_INTEGER)
}
