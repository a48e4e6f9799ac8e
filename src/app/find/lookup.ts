import type { Playbook } from '../../memories/playbooks/record.ts'
import { PLAYBOOK } from '../../memories/playbooks/record.ts'
import { type Trace, traceOf } from '../../memories/playbooks/traces.ts'
import { SUMMARY, type Summary } from '../../memories/summaries/record.ts'
import { searchTextOf } from '../../memories/summaries/search-text.ts'
import type { Db } from '../../store/db.ts'
import type { Entry } from '../../store/record-type.ts'
import { recordOf } from '../../store/records.ts'
import { passageOf } from '../../store/search/passage.ts'
import { type Match, search } from '../../store/search/query.ts'
import type { QueryTerm } from '../../store/search/terms.ts'
import { latestTasks } from '../../store/tasks.ts'

/** `passage` is the part that answers the query; it is empty where the words played no part. */
export type Found = { score: number; passage: string } & (FoundTask | Entry)

export interface FoundTask {
  /** The trace's id where the task is part of one. */
  id: string
  /** A teammate's task has a playbook here, but no summary. */
  task: Summary | Playbook
  trace: Trace | undefined
}

export interface Query {
  text: string
  /** Only these tasks, newest first. They are the answer where the words match none of them. */
  among?: string[] | undefined
  /** The names of record types. */
  kinds: string[]
  limit: number
}

/** The records that stand for a whole task. */
export const TASK_TYPES = [SUMMARY.name, PLAYBOOK.name]

const LOOKS_PASTED = /\n|error|exception|panic/i

/** Past work, the best match first, and each trace once. With no words, the latest. */
export async function lookup(db: Db, query: Query): Promise<Found[]> {
  const found = new Map<string, Found>()
  for (const { id, kind, score, terms } of await matchesOf(db, query)) {
    if (found.size >= query.limit) break
    if (TASK_TYPES.includes(kind)) {
      const item = findTask(db, id)
      if (item && !found.has(item.id)) found.set(item.id, { ...item, score, passage: answerIn(item.task, terms) })
      continue
    }
    const type = db.types.find(type => type.name === kind)
    const record = type && recordOf(db, type, id)
    if (type && record)
      found.set(id, { type, record, score, passage: passageOf(type.searchText?.(record, '')?.body ?? '', terms) })
  }
  return [...found.values()]
}

export function findTask(db: Db, taskId: string): FoundTask | undefined {
  const trace = traceOf(db, taskId)
  const task = recordOf(db, SUMMARY, taskId) ?? trace?.playbooks.find(({ id }) => id === taskId)
  return task && { id: trace?.id ?? taskId, task, trace }
}

/** What the agent said comes before the prompt, which would only repeat the question. */
function answerIn(task: Summary | Playbook, terms: QueryTerm[]): string {
  if (terms.length === 0) return ''
  if (!('conclusion' in task)) return passageOf(task.steps.map(step => step.text).join('\n'), terms)
  return (
    passageOf([task.conclusion, ...task.otherClosings].join('\n'), terms) || passageOf(searchTextOf(task).body, terms)
  )
}

async function matchesOf(db: Db, { text, among, kinds, limit }: Query): Promise<Match[]> {
  const listed = (ids: string[]): Match[] => ids.map(id => ({ id, kind: SUMMARY.name, score: 1, terms: [] }))
  // Like tasks fold into one result, so more are read than are shown.
  if (text.trim() === '') return listed(among ?? latestTasks(db, 10 * limit))
  let matches = search(db, text, kinds, among, limit)
  if (matches.length === 0 && LOOKS_PASTED.test(text)) {
    // Most of a pasted error is its stack, which differs each time. Its own line is what to look for.
    const { readOutput } = await import('../../analysis/output/read.ts')
    const [error] = readOutput(text).errors
    if (error) matches = search(db, error.message.replace(/\S*[/\\]\S*|\b\d+\b/g, ' '), kinds, among, limit)
  }
  return matches.length > 0 ? matches : listed(among ?? [])
}
