import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { oneLine, printable } from '../../base/text.ts'
import type { Changes } from '../../store/changes.ts'
import type { Db } from '../../store/db.ts'
import { asJson, ownFolder, writeIfChanged } from '../../store/files.ts'
import { recordsOfTask } from '../../store/records.ts'
import { VIEW_FORMAT } from '../../store/views.ts'
import { REPAIR } from '../repairs/record.ts'
import { STATUS_WORDS, type Trace, type TraceLine, traceLines, traceOf } from './traces.ts'

const HEAD = '# Memories\n\ntmem rewrites this index of the playbooks, newest first.\n\n'
const FILES_SHOWN = 4

/** A trace's file is looked at only if one of its tasks or its row in the index changed, or if it is missing. */
export function writeTraceViews(db: Db, folder: string, changes: Changes): void {
  const tables = ['playbooks', 'probes', REPAIR.table]
  if (!changes.has(...tables)) return
  const tasks = changes.tasksIn(...tables)
  const touched = tasks && new Set(tasks.map(id => traceOf(db, id)?.id))
  const [index, traces] = [join(folder, 'MEMORIES.md'), ownFolder(folder, 'traces')]
  const oldRows = new Set(existsSync(index) ? readFileSync(index, 'utf8').split('\n') : [])
  const onDisk = new Set(readdirSync(traces))
  const rows = traceLines(db).map(line => {
    const row = rowOf(line)
    const isCurrent = onDisk.delete(`${line.id}.json`) && touched && !touched.has(line.id) && oldRows.has(row)
    const trace = isCurrent ? undefined : traceOf(db, line.id)
    if (trace) writeIfChanged(join(traces, `${line.id}.json`), asJson(traceView(db, trace, line)), folder)
    return `${row}\n`
  })
  for (const name of onDisk) rmSync(join(traces, name), { force: true })
  writeIfChanged(index, HEAD + rows.join(''))
}

/** A trace with its three tiers. */
function traceView(
  db: Db,
  { id, playbook, playbooks, mergeCount, confidence }: Trace,
  state: Pick<TraceLine, 'status' | 'guardFailStreak'>,
): object {
  // Only its own tasks' proofs, so that no other task's words stay here once that is forgotten.
  const proofs = playbooks.flatMap(playbook => recordsOfTask(db, REPAIR, playbook.id))
  const repairs = new Map(proofs.map(proof => [proof.id, proof]))
  return {
    format: VIEW_FORMAT,
    id,
    intent: playbook.intent,
    status: state.status,
    merge_count: mergeCount,
    confidence,
    guard_fail_streak: state.guardFailStreak,
    source_sessions: [...new Set(playbooks.map(({ sessionId }) => sessionId))],
    L0: playbook.steps,
    L1: playbook.files,
    L2: [...repairs.values()].map(({ id, failed, error, fix, provenBy }) => ({
      id,
      failed: failed.command,
      error: error.message,
      fix,
      proven_by: provenBy,
    })),
    guards: playbook.guards,
  }
}

function rowOf({ id, intent, files, mergeCount, status }: TraceLine): string {
  const more = files.length > FILES_SHOWN ? ` and ${files.length - FILES_SHOWN} more` : ''
  const text = asMarkdownText(`${intent}: ${files.slice(0, FILES_SHOWN).join(', ')}${more}`)
  return `- [${id}](traces/${id}.json) (${STATUS_WORDS[status]})${mergeCount > 1 ? ` ×${mergeCount}` : ''} ${text}`
}

function asMarkdownText(text: string): string {
  const plain = /^[ -~]*$/.test(text) ? text : oneLine(printable(text))
  return plain.replace(/[\\<[\]]/g, '\\$&')
}
