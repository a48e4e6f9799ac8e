/** Holds every trace against the working tree. Only those that a change can bear on are probed again. */

import { join } from 'node:path'
import { digest } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { REPAIR } from '../evidence/attempts/record.ts'
import { PLAYBOOK } from '../evidence/playbooks/record.ts'
import { type TraceLine, traceLines } from '../evidence/playbooks/traces.ts'
import { headOf, type Repo, tryGit } from '../git/git.ts'
import { lastingStampOf } from '../git/stamps.ts'
import { statusOf } from '../git/tree.ts'
import { type Probe, probe } from '../memories/playbooks/probe.ts'
import { type Drift, failingSinceOf } from '../memories/playbooks/probes.ts'
import { cached, tryCache } from '../store/caches.ts'
import { changesAfter, latestChange } from '../store/changes.ts'
import { isOff } from '../store/off.ts'
import { recordOf } from '../store/records.ts'
import { presentDigest } from '../store/shared/read.ts'

export type ProbedLine = TraceLine & Probe

export interface Probing {
  count: number
  /** The traces whose code is no longer as it was, newest first. */
  drifts: Drift[]
  /** Every trace, newest first. */
  lines(): ProbedLine[]
}

/** What was found, and the state of the store and the tree that it was found in. */
interface Findings {
  change: number
  present: string
  /** Of each file that a probe read. */
  stamps: [path: string, stamp: string][]
  /** Of all that tells where missing files went, and for how long. Empty where none is missing. */
  history: string
  count: number
  drifts: Drift[]
}

type Line = [id: string, taskId: string, intent: string, files: string[], time: number, mergeCount: number]

export async function probeTraces(memory: Memory): Promise<Probing> {
  const { db, repo } = memory
  const [findingsName, linesName] = [`findings ${repo.root}`, `traces ${repo.root}`]
  const [change, present] = [latestChange(db), presentDigest(db)]
  const last = cached<Findings>(db, findingsName)
  const changes = changesAfter(db, last?.change ?? change, [])
  const stamps = new Map(last?.stamps.map(([path]) => [path, lastingStampOf(join(repo.root, path))]))
  const written = new Set(last?.stamps.flatMap(([path, stamp]) => (stamps.get(path) === stamp ? [] : [path])))
  const history = last?.history ? await historyOf(repo) : ''
  const hasSameLines = last?.present === present && !changes.has(PLAYBOOK.table)
  const lastLines = (): Line[] | undefined => cached<Line[]>(db, linesName)
  if (hasSameLines && written.size === 0 && history === last.history && !changes.has(REPAIR.table))
    return probingOf(last, () => lastLines() ?? linesIn(memory))

  const earlier = (last && lastLines()) ?? []
  const lines = hasSameLines && earlier.length > 0 ? earlier : linesIn(memory)
  const known = new Set(earlier.map(([, taskId]) => taskId)).difference(new Set(changes.tasksIn(PLAYBOOK.table)))
  const lastDrifts = new Map(last?.drifts.map(drift => [drift.taskId, drift]))
  const driftOf = prober(memory, path => stamps.has(path) || stamps.set(path, lastingStampOf(join(repo.root, path))))
  const drifts: Drift[] = []
  for (const [id, taskId, , files] of lines) {
    const lastDrift = lastDrifts.get(taskId)
    const holds =
      known.has(taskId) && !files.some(path => written.has(path)) && !(lastDrift && lacksSomething(lastDrift))
    const drift = holds ? lastDrift : await driftOf(taskId)
    if (drift) drifts.push({ ...drift, id })
  }
  const findings: Findings = {
    ...{ change, present, stamps: [...stamps], count: lines.length, drifts },
    history: drifts.some(lacksSomething) ? history || (await historyOf(repo)) : '',
  }
  const values = { [findingsName]: findings, ...(lines !== earlier && { [linesName]: lines }) }
  if (!isOff(repo)) tryCache(db, values, () => latestChange(db) === change)
  return probingOf(findings, () => lines)
}

function probingOf({ count, drifts }: Findings, lines: () => Line[]): Probing {
  return {
    count,
    drifts,
    lines() {
      const byTask = new Map(drifts.map(drift => [drift.taskId, drift]))
      return lines().map(([id, taskId, intent, files, time, mergeCount]) => {
        const { status = 'L0', reasons = [], renamed = {}, guardFailStreak = 0 } = byTask.get(taskId) ?? {}
        return { id, taskId, intent, files, time, mergeCount, status, reasons, renamed, guardFailStreak }
      })
    },
  }
}

function linesIn({ db }: Memory): Line[] {
  return traceLines(db).map(line => [line.id, line.taskId, line.intent, line.files, line.time, line.mergeCount])
}

/** Whether more than its own files decide a trace's state. */
function lacksSomething({ status, renamed }: Drift): boolean {
  return status === 'L2' || status === 'dead' || Object.keys(renamed).length > 0
}

async function historyOf(repo: Repo): Promise<string> {
  const { head = '', renamed, untracked } = await statusOf(repo)
  const candidates = untracked.slice(0, 1000).map(path => `${path} ${lastingStampOf(join(repo.root, path))}`)
  return digest(head, ...[...renamed].flat(), ...candidates)
}

/** Probes one task's playbook. Nothing where its code is as it was. */
function prober(
  memory: Memory,
  beforeReading: (path: string) => unknown,
): (taskId: string) => Promise<Drift | undefined> {
  const { db, repo } = memory
  const tree = memory.tree(beforeReading)
  const streaks = new Map<string, number | undefined>()
  let head: Promise<string | undefined> | undefined
  return async taskId => {
    const playbook = recordOf(db, PLAYBOOK, taskId)
    const state = playbook && (await probe(db, tree, playbook))
    if (!state || (state.status === 'L0' && Object.keys(state.renamed).length === 0)) return undefined
    const { status, reasons, renamed } = state
    const drift = { status, reasons, renamed, id: taskId, taskId, guardFailStreak: 0 }
    if (state.status !== 'L2' && state.status !== 'dead') return drift
    const earlier = failingSinceOf(db, taskId)
    if (earlier && !streaks.has(earlier)) streaks.set(earlier, await commitsFrom(repo, earlier))
    // Where HEAD does not descend from the first failure, as on another branch, the count starts again.
    const streak = earlier ? streaks.get(earlier) : undefined
    head ??= headOf(repo)
    return { ...drift, failingSince: streak ? earlier : await head, guardFailStreak: streak ?? 1 }
  }
}

/** How many commits lead from one to HEAD, both counted; nothing if HEAD does not descend from it. */
async function commitsFrom(repo: Repo, commit: string): Promise<number | undefined> {
  const counts = await tryGit(repo, ['rev-list', '--count', '--left-right', `${commit}...HEAD`])
  const [behind, ahead = 0] = counts?.trim().split('\t').map(Number) ?? []
  return behind === 0 ? ahead + 1 : undefined
}
