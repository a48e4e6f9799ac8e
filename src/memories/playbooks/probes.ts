import { addFileAnchors } from '../../store/anchors.ts'
import type { Db } from '../../store/db.ts'
import type { Probe } from './probe.ts'
import type { TraceLine } from './traces.ts'

/** What the last `sync` found of each trace. */

/** The commit at which a task's files or symbols were first found gone. */
export function failingSinceOf(db: Db, taskId: string): string | undefined {
  return db.column<string | null>('SELECT failing_since FROM probes WHERE task = ?', taskId)[0] ?? undefined
}

/** Call within a transaction. */
export function saveProbe(db: Db, probed: TraceLine & Probe & { failingSince: string | undefined }): void {
  const { taskId, status, failingSince = null, guardFailStreak, files, renamed } = probed
  if (!db.get('SELECT 1 FROM playbooks WHERE task = ?', taskId)) return
  db.run('INSERT OR REPLACE INTO probes VALUES (?, ?, ?, ?)', taskId, status, failingSince, guardFailStreak)
  // A prompt will name a renamed file by its new name.
  const newNames = files.flatMap(path => renamed[path] ?? [])
  addFileAnchors(db, taskId, newNames)
}
