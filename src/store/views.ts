import { appendFileSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Repo } from '../repo/git.ts'
import { oneLine, printable } from '../text.ts'
import type { Db } from './db.ts'
import { allFacts } from './facts.ts'
import { asJson, ownFolder, writeIfChanged } from './files.ts'
import { ranked } from './repairs.ts'
import { FORMAT } from './schema.ts'
import { type Trace, type TraceLine, traceLines, traceOf } from './traces.ts'

/** The files in `.tmem/` are views of the store, for people and scripts. Nothing is ever read back from them. */

const EXCLUDES = ['/.tmem/*', '!/.tmem/shared/']
const TRACE_FILE = /^[0-9a-f]{16}\.json$/
const FILES_SHOWN = 4

/** `.tmem/` or a folder in it, hidden from Git before anything is put there. */
export function viewsFolder(repo: Repo, ...names: string[]): string {
  const exclude = join(repo.commonDir, 'info', 'exclude')
  const text = existsSync(exclude) ? readFileSync(exclude, 'utf8') : ''
  if (!EXCLUDES.every(line => text.split(/\r?\n/).includes(line))) {
    mkdirSync(dirname(exclude), { recursive: true })
    appendFileSync(exclude, `\n# tmem: only shared/ is ever committed\n${EXCLUDES.join('\n')}\n`)
  }
  return ownFolder(repo.root, '.tmem', ...names)
}

/** Brings the views up to date. With `taskIds`, a trace's file is looked at only if it holds one of them, or is missing. */
export function writeViews(db: Db, repo: Repo, taskIds?: string[]): void {
  const folder = viewsFolder(repo)
  writeIfChanged(join(folder, 'env_facts.json'), asJson({ format: FORMAT, facts: allFacts(db) }))
  writeIfChanged(
    join(folder, 'telemetry.jsonl'),
    db.column("SELECT data || '\n' FROM hints ORDER BY time, id").join(''),
  )
  const traces = ownFolder(folder, 'traces')
  const onDisk = new Set(readdirSync(traces).filter(name => TRACE_FILE.test(name)))
  const touched = new Set(taskIds?.map(id => traceOf(db, id)?.id))
  const lines = traceLines(db)
  for (const line of lines) {
    const isThere = onDisk.delete(`${line.id}.json`)
    const trace = !taskIds || !isThere || touched.has(line.id) ? traceOf(db, line.id) : undefined
    if (trace) writeIfChanged(join(traces, `${line.id}.json`), asJson(traceView(db, trace, line)))
  }
  for (const name of onDisk) rmSync(join(traces, name), { force: true })
  writeIfChanged(join(folder, 'MEMORIES.md'), indexOf(lines))
}

/** A trace with its three tiers. */
export function traceView(
  db: Db,
  { id, playbook, playbooks, mergeCount, confidence }: Trace,
  state: Pick<TraceLine, 'status' | 'guardFailStreak'>,
): object {
  const repairIds = new Set(playbooks.flatMap(({ repairs }) => repairs.map(repair => repair.id)))
  return {
    format: FORMAT,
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

function indexOf(lines: TraceLine[]): string {
  const rows = lines.map(({ id, intent, files, mergeCount, status }) => {
    const more = files.length > FILES_SHOWN ? ` and ${files.length - FILES_SHOWN} more` : ''
    const text = asMarkdownText(`${intent}: ${files.slice(0, FILES_SHOWN).join(', ')}${more}`)
    return `- [${id}](traces/${id}.json) ${status}${mergeCount > 1 ? ` ×${mergeCount}` : ''} ${text}`
  })
  return ['# Memories', '', 'tmem rewrites this index of the traces, newest first.', '', ...rows, ''].join('\n')
}

function asMarkdownText(text: string): string {
  const plain = /^[ -~]*$/.test(text) ? text : oneLine(printable(text))
  return plain.replace(/[\\<[\]]/g, '\\$&')
}
