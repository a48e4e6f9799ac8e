import { addFileAnchors } from '../../store/anchors.ts'
import type { Db } from '../../store/db.ts'
import type { Probe } from './probe.ts'

/** What the last `sync` found of each trace. A trace with no row is unchanged. */

/** A trace whose code is no longer as it was. */
export interface Drift extends Probe {
  id: string
  /** The trace's newest task. */
  taskId: string
  /** The commit at which its files or symbols were first found gone. */
  failingSince?: string | undefined
  guardFailStreak: number
}

const UNCHANGED = { status: 'L0', guardFailStreak: 0, renamed: {} } as const

type Finding = Pick<Drift, 'taskId' | 'status' | 'failingSince' | 'guardFailStreak' | 'renamed'>

export function failingSinceOf(db: Db, taskId: string): string | undefined {
  return db.column<string | null>('SELECT failing_since FROM probes WHERE task = ?', taskId)[0] ?? undefined
}

/** What must be saved for the store to say that just these traces have drifted. */
export function unsavedOf(db: Db, drifts: Drift[]): Finding[] {
  const rows = db.column(
    `SELECT task || ' ' || status || ' ' || coalesce(failing_since, '') || ' ' || streak FROM probes
     WHERE status != 'L0' AND EXISTS (SELECT 1 FROM known_playbooks WHERE task = probes.task)`,
  )
  const saved = new Map(rows.map(row => [row.split(' ', 1)[0] ?? '', row]))
  const unsaved: Finding[] = drifts.filter(({ taskId, status, failingSince = '', guardFailStreak, renamed }) => {
    const row = saved.get(taskId) ?? `${taskId} L0  0`
    saved.delete(taskId)
    return (
      row !== `${taskId} ${status} ${failingSince} ${guardFailStreak}` ||
      newNamesIn(renamed).some(path => !isAnchored(db, taskId, path))
    )
  })
  return [...unsaved, ...[...saved.keys()].map(taskId => ({ taskId, ...UNCHANGED }))]
}

/** Call within a transaction. */
export function saveProbe(db: Db, { taskId, status, failingSince, guardFailStreak, renamed }: Finding): void {
  if (!db.get('SELECT 1 FROM playbooks WHERE task = ?', taskId)) return
  db.run('INSERT OR REPLACE INTO probes VALUES (?, ?, ?, ?)', taskId, status, failingSince ?? null, guardFailStreak)
  // A prompt will name a renamed file by its new name.
  addFileAnchors(db, taskId, newNamesIn(renamed))
}

function newNamesIn(renamed: Probe['renamed']): string[] {
  return Object.entries(renamed).flatMap(([old, now]) => (/\.\w+#/.test(old) ? [] : [now]))
}

function isAnchored(db: Db, taskId: string, path: string): boolean {
  return !!db.get("SELECT 1 FROM anchors WHERE kind = 'file' AND name = ? AND task = ?", path, taskId)
}
