import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { oneLine, printable } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import { asJson, ownFolder, writeIfChanged } from '../../store/files.ts'
import { VIEW_FORMAT } from '../../store/views.ts'
import { ranked } from '../repairs/known.ts'
import { type Trace, type TraceLine, traceLines, traceOf } from './traces.ts'

const HEAD = '# Memories\n\ntmem rewrites this index of the traces, newest first.\n\n'
const FILES_SHOWN = 4

/** A draft is what a writer that was killed left behind. */
const TRACE_FILE = /^(?:[0-9a-f]{16}\.json|\.draft-[0-9a-f-]+)$/

/** With `taskIds`, a trace's file is looked at only if it holds one of them, or is missing. */
export function writeTraceViews(db: Db, folder: string, taskIds?: string[]): void {
  const touched = taskIds && new Set(taskIds.map(id => traceOf(db, id)?.id))
  const traces = ownFolder(folder, 'traces')
  const onDisk = new Set(readdirSync(traces).filter(name => TRACE_FILE.test(name)))
  const lines = traceLines(db)
  for (const line of lines) {
    const isThere = onDisk.delete(`${line.id}.json`)
    const trace = !touched || !isThere || touched.has(line.id) ? traceOf(db, line.id) : undefined
    if (trace) writeIfChanged(join(traces, `${line.id}.json`), asJson(traceView(db, trace, line)))
  }
  for (const name of onDisk) rmSync(join(traces, name), { force: true })
  writeIfChanged(join(folder, 'MEMORIES.md'), HEAD + lines.map(rowOf).join(''))
}

/** A trace with its three tiers. */
function traceView(
  db: Db,
  { id, playbook, playbooks, mergeCount, confidence }: Trace,
  state: Pick<TraceLine, 'status' | 'guardFailStreak'>,
): object {
  const repairIds = new Set(playbooks.flatMap(({ repairs }) => repairs.map(repair => repair.id)))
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
    L2: ranked(db, [...repairIds]).map(({ id, failed, error, fix, provenBy }) => ({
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
  return `- [${id}](traces/${id}.json) ${status}${mergeCount > 1 ? ` ×${mergeCount}` : ''} ${text}\n`
}

function asMarkdownText(text: string): string {
  const plain = /^[ -~]*$/.test(text) ? text : oneLine(printable(text))
  return plain.replace(/[\\<[\]]/g, '\\$&')
}
