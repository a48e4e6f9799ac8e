import { baseName } from '../../analysis/paths.ts'
import type { CompactedStep } from '../../memories/compacted-steps/in-sight.ts'
import type { Playbook, Summary } from '../../memories/summaries/record.ts'
import { pathsNamed } from '../../store/anchors.ts'
import type { Db } from '../../store/db.ts'
import type { DocumentKind } from '../../store/search/index.ts'
import { type Match, search } from '../../store/search/query.ts'
import { type Trace, traceOf } from '../../memories/playbooks/traces.ts'

export type Found = { score: number } & (FoundTask | { episode: CompactedStep })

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
  kinds: DocumentKind[]
  limit: number
}

const LOOKS_PASTED = /\n|error|exception|panic/i

/** Past work, the best match first, and each trace once. */
export async function lookup(db: Db, query: Query): Promise<Found[]> {
  const found = new Map<string, Found>()
  for (const { id, kind, score } of await matchesOf(db, query)) {
    if (found.size >= query.limit) break
    const [episode] = kind === 'episode' ? db.records<CompactedStep>('SELECT data FROM episodes WHERE id = ?', id) : []
    const task = kind === 'task' ? findTask(db, id) : undefined
    if (episode) found.set(id, { episode, score })
    else if (task && !found.has(task.id)) found.set(task.id, { ...task, score })
  }
  return [...found.values()]
}

export function findTask(db: Db, taskId: string): FoundTask | undefined {
  const trace = traceOf(db, taskId)
  const task =
    db.records<Summary>('SELECT summary FROM tasks WHERE id = ?', taskId)[0] ??
    trace?.playbooks.find(({ id }) => id === taskId)
  return task && { id: trace?.id ?? taskId, task, trace }
}

async function matchesOf(db: Db, { text, file, kinds }: Query): Promise<Match[]> {
  const among = file === undefined ? undefined : tasksThatChanged(db, file)
  if (text.trim() === '') return among?.map(id => ({ id, kind: 'task', score: 1 })) ?? []
  const matches = search(db, text, kinds, among)
  if (matches.length > 0 || !LOOKS_PASTED.test(text)) return matches
  // Most of a pasted error is its stack, which differs each time. Its own line is what to look for.
  const { readOutput } = await import('../../analysis/output/read.ts')
  const [error] = readOutput(text).errors
  return error ? search(db, error.message.replace(/\S*[/\\]\S*|\b\d+\b/g, ' '), kinds, among) : []
}

/** Newest first. The end of a path will do. */
function tasksThatChanged(db: Db, file: string): string[] {
  const paths = pathsNamed(db, baseName(file)).filter(path => `/${path}`.endsWith(`/${file}`))
  return db.column(
    `SELECT task FROM anchors LEFT JOIN tasks ON id = task WHERE kind = 'file' AND name IN (SELECT value FROM json_each(?))
     GROUP BY task ORDER BY time DESC`,
    JSON.stringify(paths.includes(file) ? [file] : paths),
  )
}
