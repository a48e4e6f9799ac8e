import type { Db } from '../../store/db.ts'
import type { Playbook } from './record.ts'

const MOST = { files: 40, steps: 30 }

/** A playbook that has died is not worth a file. */
export function sharedPlaybook(playbook: Playbook, db: Db): Playbook | undefined {
  const { id, files, guards, steps } = playbook
  if (db.get("SELECT 1 FROM probes WHERE task = ? AND status = 'dead'", id)) return undefined
  const telling = steps.filter(({ role }) => role === 'repair' || role === 'verify').slice(-MOST.steps / 2)
  const kept = new Set([...telling, ...steps].slice(0, MOST.steps))
  return {
    ...playbook,
    files: files.slice(0, MOST.files),
    guards: guards.slice(0, MOST.files),
    steps: steps.filter(step => kept.has(step)),
  }
}
