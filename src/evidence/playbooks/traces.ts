import type { Db } from '../../store/db.ts'
import type { Playbook } from './record.ts'

/** Playbooks that are alike, or joined by a chain of likenesses, fold into one trace when they are read. */
export interface Trace {
  /** The id of its oldest task, which stays as the trace grows. */
  id: string
  /** Oldest first. */
  playbooks: Playbook[]
  /** The newest, whose guards are closest to today's code. */
  playbook: Playbook
  mergeCount: number
  confidence: number
}

/** Enough of a trace for a list, which is read without opening any record. */
export interface TraceLine {
  id: string
  /** The newest task, and then what is known of it. */
  taskId: string
  intent: string
  files: string[]
  time: number
  mergeCount: number
  status: Status
  guardFailStreak: number
}

/** L0: the steps hold. L1: only the files and symbols do. L2: only the repairs do. */
export type Status = 'L0' | 'L1' | 'L2' | 'dead'

/** What people are told in place of each. */
export const STATUS_WORDS: Record<Status, string> = {
  L0: 'code unchanged',
  L1: 'code changed',
  L2: 'repairs only',
  dead: 'gone',
}

/** The trace that a task is part of, if it is part of one. */
export function traceOf(db: Db, taskId: string): Trace | undefined {
  const rows = db.records<Playbook>(
    `WITH RECURSIVE kin (shape) AS (
       SELECT shape FROM known_playbooks WHERE task = ?
       UNION SELECT b FROM kin JOIN likenesses ON a = kin.shape WHERE EXISTS (SELECT 1 FROM known_playbooks WHERE shape = b))
     SELECT data FROM known_playbooks WHERE shape IN kin ORDER BY time, task, origin DESC`,
    taskId,
  )
  const playbooks = [...new Map(rows.map(playbook => [playbook.id, playbook])).values()]
  const [oldest, playbook] = [playbooks[0], playbooks.at(-1)]
  if (!oldest || !playbook) return undefined
  return {
    id: oldest.id,
    playbooks,
    playbook,
    mergeCount: playbooks.length,
    confidence: (playbooks.length + 1) / (playbooks.length + 2),
  }
}

/** Newest first. */
export function traceLines(db: Db): TraceLine[] {
  type Row = {
    task: string
    shape: string
    time: number
    intent: string
    paths: string
    status: Status | null
    streak: number | null
  }
  const rows = db.all<Row>(
    `SELECT task, shape, time, intent, paths, status, streak FROM known_playbooks LEFT JOIN probes USING (task)
     ORDER BY time, task, origin DESC`,
  )
  const leaders = new Map(rows.map(({ shape }) => [shape, shape]))
  const leaderOf = (shape: string): string => {
    let leader = shape
    while (leaders.get(leader) !== leader) leader = leaders.get(leader) ?? leader
    leaders.set(shape, leader)
    return leader
  }
  for (const { a, b } of db.all<{ a: string; b: string }>('SELECT a, b FROM likenesses WHERE a < b')) {
    if (leaders.has(a) && leaders.has(b)) leaders.set(leaderOf(b), leaderOf(a))
  }
  const lines = new Map<string, TraceLine>()
  for (const { task, shape, time, intent, paths, status, streak } of new Map(
    rows.map(row => [row.task, row]),
  ).values()) {
    const { id = task, mergeCount = 0 } = lines.get(leaderOf(shape)) ?? {}
    const line = { id, taskId: task, intent, files: JSON.parse(paths), time, mergeCount: mergeCount + 1 }
    lines.set(leaderOf(shape), { ...line, status: status ?? 'L0', guardFailStreak: streak ?? 0 })
  }
  return [...lines.values()].sort((a, b) => b.time - a.time || (a.id < b.id ? -1 : 1))
}

/** The latest playbooks that changed a file. */
export function playbooksOfFile(db: Db, path: string): Playbook[] {
  return db.records(
    `SELECT data FROM known_playbooks WHERE task IN (
       SELECT task FROM anchors CROSS JOIN playbooks INDEXED BY playbooks_2 USING (task)
       WHERE kind = 'file' AND name = ? AND (origin = '' OR origin IN present) ORDER BY time DESC LIMIT 50)
     GROUP BY task ORDER BY time DESC`,
    path,
  )
}
