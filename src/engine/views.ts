import { appendFileSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Repo } from '../git/git.ts'
import type { Db } from '../store/db.ts'
import { allFacts } from '../memories/facts/known.ts'
import { asJson, ownFolder, writeIfChanged } from '../store/files.ts'
import { ranked } from '../memories/repairs/known.ts'
import { FORMAT } from '../store/schema.ts'
import { indexOf, patchedIndex } from '../memories/playbooks/views.ts'
import { type Trace, type TraceLine, traceLines, traceOf } from '../memories/playbooks/traces.ts'

/** The files in `.tmem/` are views of the store, for people and scripts. Recall never reads them. */

const EXCLUDES = ['/.tmem/*', '!/.tmem/shared/']
export const REPORT = 'report.html'
const INDEX = 'MEMORIES.md'
/** A draft is what a writer that was killed left behind. */
const TRACE_FILE = /^(?:[0-9a-f]{16}\.json|\.draft-[0-9a-f-]+)$/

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
  const touched = taskIds?.flatMap(id => traceOf(db, id) ?? [])
  const [only, another] = touched ?? []
  if (!only || another || !addNewest(db, folder, only)) writeTraces(db, folder, touched)
}

function writeTraces(db: Db, folder: string, touched: Trace[] | undefined): void {
  const traces = ownFolder(folder, 'traces')
  const onDisk = new Set(readdirSync(traces).filter(name => TRACE_FILE.test(name)))
  const touchedIds = new Set(touched?.map(({ id }) => id))
  const lines = traceLines(db)
  for (const line of lines) {
    const isThere = onDisk.delete(`${line.id}.json`)
    const trace = !touched || !isThere || touchedIds.has(line.id) ? traceOf(db, line.id) : undefined
    if (trace) writeIfChanged(join(traces, `${line.id}.json`), asJson(traceView(db, trace, line)))
  }
  for (const name of onDisk) rmSync(join(traces, name), { force: true })
  writeIfChanged(join(folder, INDEX), indexOf(lines))
}

/** A turn's end adds one trace on top, whatever the size of the memory. Returns false where that is not all. */
function addNewest(db: Db, folder: string, trace: Trace): boolean {
  const { id, playbook, playbooks, mergeCount } = trace
  const { id: taskId, intent, time } = playbook
  const [tasks = 0] = db.column<number>('SELECT count(DISTINCT task) FROM known_playbooks')
  const isNewest = !db.get('SELECT 1 FROM known_playbooks WHERE time >= ? AND task != ?', time, taskId)
  const isProbed = !!db.get('SELECT 1 FROM probes WHERE task = ?', taskId)
  const path = join(folder, INDEX)
  const isThere = lstatSync(path, { throwIfNoEntry: false })?.isFile() && existsSync(join(folder, 'traces'))
  if (!isNewest || isProbed || !isThere) return false
  const files = playbook.files.map(file => file.path)
  const line: TraceLine = { id, taskId, intent, files, time, mergeCount, status: 'L0', guardFailStreak: 0 }
  const members = playbooks.map(member => member.id)
  const index = patchedIndex(readFileSync(path, 'utf8'), line, members, tasks)
  if (!index) return false
  const traces = ownFolder(folder, 'traces')
  writeIfChanged(join(traces, `${id}.json`), asJson(traceView(db, trace, line)))
  for (const folded of members.slice(1)) rmSync(join(traces, `${folded}.json`), { force: true })
  writeIfChanged(path, index)
  return true
}

/** A trace with its three tiers. */
function traceView(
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
