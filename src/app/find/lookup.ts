import type { CompactedStep } from '../../memories/compacted-steps/record.ts'
import { COMPACTED_STEP } from '../../memories/compacted-steps/record.ts'
import type { Playbook } from '../../memories/playbooks/record.ts'
import { PLAYBOOK } from '../../memories/playbooks/record.ts'
import { type Trace, traceOf } from '../../memories/playbooks/traces.ts'
import type { Summary } from '../../memories/summaries/record.ts'
import { SUMMARY } from '../../memories/summaries/record.ts'
import { tasksThatChanged } from '../../store/anchors.ts'
import type { Db } from '../../store/db.ts'
import { recordOf } from '../../store/records.ts'
import { type Match, search } from '../../store/search/query.ts'

export type Found = { score: number } & (FoundTask | { step: CompactedStep })

export interface FoundTask {
  /** The trace's id where the task is part of one. */
  id: string
  /** A teammate's task has a playbook here, but no summary. */
  task: Summary | Playbook
  trace: Trace | undefined
}

export interface Query {
  text: string
  /** Only work that changed this file. */
  file?: string | undefined
  kinds: string[]
  limit: number
}

/** The records that stand for a whole task. */
export const TASK_TYPES = [SUMMARY.name, PLAYBOOK.name]

const LOOKS_PASTED = /\n|error|exception|panic/i

/** Past work, the best match first, and each trace once. */
export async function lookup(db: Db, query: Query): Promise<Found[]> {
  const found = new Map<string, Found>()
  for (const { id, kind, score } of await matchesOf(db, query)) {
    if (found.size >= query.limit) break
    const step = kind === COMPACTED_STEP.name ? recordOf(db, COMPACTED_STEP, id) : undefined
    const task = TASK_TYPES.includes(kind) ? findTask(db, id) : undefined
    if (step) found.set(id, { step, score })
    else if (task && !found.has(task.id)) found.set(task.id, { ...task, score })
  }
  return [...found.values()]
}

export function findTask(db: Db, taskId: string): FoundTask | undefined {
  const trace = traceOf(db, taskId)
  const task = recordOf(db, SUMMARY, taskId) ?? trace?.playbooks.find(({ id }) => id === taskId)
  return task && { id: trace?.id ?? taskId, task, trace }
}

async function matchesOf(db: Db, { text, file, kinds }: Query): Promise<Match[]> {
  const among = file === undefined ? undefined : tasksThatChanged(db, file)
  if (text.trim() === '') return among?.map(id => ({ id, kind: SUMMARY.name, score: 1, terms: [] })) ?? []
  const matches = search(db, text, kinds, among)
  if (matches.length > 0 || !LOOKS_PASTED.test(text)) return matches
  // Most of a pasted error is its stack, which differs each time. Its own line is what to look for.
  const { readOutput } = await import('../../analysis/output/read.ts')
  const [error] = readOutput(text).errors
  return error ? search(db, error.message.replace(/\S*[/\\]\S*|\b\d+\b/g, ' '), kinds, among) : []
}
