import { readdirSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { listed, oneLine, printable } from '../../base/text.ts'
import { fixOf } from '../../evidence/attempts/describe.ts'
import { REPAIR } from '../../evidence/attempts/record.ts'
import { shownPlaybook } from '../../evidence/playbooks/share.ts'
import { STATUS_WORDS, type Trace, type TraceLine, traceLines, traceOf } from '../../evidence/playbooks/traces.ts'
import type { Changes } from '../../store/changes.ts'
import type { Db } from '../../store/db.ts'
import { asJson, ownFolder, readIfThere, writeIfChanged } from '../../store/files.ts'
import { recordsOfTask } from '../../store/records.ts'
import type { Review } from '../../store/shared/review.ts'
import type { Reviewer } from '../../store/shared/reviewer.ts'
import { VIEW_FORMAT } from '../../store/views.ts'

const HEAD = '# Memories\n\ntmem rewrites this index of the playbooks, newest first.\n\n'
const FILES_SHOWN = 4
const ROW_START = /^- \[\w+\]\S+ \([^)]*\)(?: ×\d+)?/

/** A trace's file is looked at only if one of its tasks or its row in the index changed, or if it is missing. */
export async function writeTraceViews(db: Db, folder: string, changes: Changes, reviewer: Reviewer): Promise<void> {
  const tables = ['playbooks', 'probes', REPAIR.table]
  if (!changes.has(...tables)) return
  const tasks = changes.tasksIn(...tables)
  const touched = tasks && new Set(tasks.map(id => traceOf(db, id)?.id))
  const [index, traces] = [join(folder, 'MEMORIES.md'), ownFolder(folder, 'traces')]
  const oldRows = readIfThere(index).split('\n')
  const rows = new Map(oldRows.map(row => [ROW_START.exec(row)?.[0], row]))
  const onDisk = new Set(readdirSync(traces))
  const lines = traceLines(db)
  const behind = lines.flatMap(line => {
    const isCurrent = onDisk.delete(`${line.id}.json`) && touched && !touched.has(line.id) && rows.has(startOf(line))
    const trace = isCurrent ? undefined : traceOf(db, line.id)
    return trace ? [{ line, trace }] : []
  })
  const views = await reviewer.each(behind, ({ line, trace }, review) => ({
    line,
    view: traceView(trace, line, review),
  }))
  for (const { line, view } of views) {
    writeIfChanged(join(traces, `${line.id}.json`), asJson(view), folder)
    const paths = view.L1.map(file => file.path)
    const text = paths.length > 0 ? `${view.intent}: ${listed(paths, FILES_SHOWN)}` : view.intent
    rows.set(startOf(line), `${startOf(line)} ${asMarkdownText(text)}`)
  }
  for (const name of onDisk) rmSync(join(traces, name), { force: true })
  writeIfChanged(index, HEAD + lines.map(line => `${rows.get(startOf(line)) ?? startOf(line)}\n`).join(''))
}

/** A trace with its three tiers, as far as the repository shows them. */
function traceView(trace: Trace, state: TraceLine, review: Review) {
  const { id, playbooks, mergeCount, confidence } = trace
  const playbook = shownPlaybook(trace.playbook, review)
  // Only its own tasks' proofs, so that no other task's words stay here once that is forgotten.
  const proofs = playbooks.flatMap(playbook => recordsOfTask(review.db, REPAIR, playbook.id))
  const latest = new Map(proofs.map(proof => [proof.id, proof]))
  const repairs = [...latest.values()].flatMap(proof => review.shared(REPAIR, proof) ?? [])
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
    L2: repairs.map(repair => ({
      id: repair.id,
      failed: repair.failed.text,
      error: repair.symptom.text,
      fix: fixOf(repair, remedyOf(repair))?.text,
      proven_by: repair.end.is === 'gone' ? repair.end.rerun.text : '',
    })),
    guards: playbook.guards,
  }
}

function startOf({ id, mergeCount, status }: TraceLine): string {
  return `- [${id}](traces/${id}.json) (${STATUS_WORDS[status]})${mergeCount > 1 ? ` ×${mergeCount}` : ''}`
}

function asMarkdownText(text: string): string {
  const plain = /^[ -~]*$/.test(text) ? text : oneLine(printable(text))
  return plain.replace(/[\\<[\]]/g, '\\$&')
}
