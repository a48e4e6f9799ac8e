import { settle } from '../engine/save.ts'
import type { Memory } from '../engine/memory.ts'
import { type Probe, Prober } from '../memories/playbooks/probe.ts'
import { git, headOf, type Repo, tryGit } from '../git/git.ts'
import { filesAt } from '../git/tree.ts'
import { addFileAnchors } from '../store/anchors.ts'
import { expireEpisodes } from '../memories/compacted-steps/record.ts'
import { type Trace, type TraceLine, traceLines, traceOf } from '../memories/playbooks/traces.ts'

export interface ProbedTrace extends TraceLine, Probe {
  trace: Trace
  /** The commit at which its files or symbols were first found gone. */
  failingSince: string | undefined
}

/** The commits in a row that a trace must have been dead for before `gc` lists it. */
export const LONG_DEAD = 10
const MOST_BRANCHES = 100

/** Holds every trace against the working tree. */
export async function probeAll(memory: Memory): Promise<ProbedTrace[]> {
  const { db, repo } = memory
  const head = await headOf(repo)
  const prober = memory.prober()
  const streaks = new Map<string, number | undefined>()
  const probed: ProbedTrace[] = []
  for (const line of traceLines(db)) {
    const trace = traceOf(db, line.id)
    if (!trace) continue
    const probe = await prober.probe(trace.playbook)
    const isFailing = probe.status === 'L2' || probe.status === 'dead'
    const earlier = isFailing
      ? db.column<string | null>('SELECT failing_since FROM probes WHERE task = ?', line.taskId)[0]
      : undefined
    if (earlier && !streaks.has(earlier)) streaks.set(earlier, await commitsFrom(repo, earlier))
    // Where HEAD does not descend from the first failure, as on another branch, the count starts again.
    const streak = earlier ? streaks.get(earlier) : undefined
    const failingSince = earlier && streak ? earlier : isFailing ? head : undefined
    probed.push({ ...line, ...probe, trace, failingSince, guardFailStreak: streak ?? Number(isFailing) })
  }
  return probed
}

/** Probes every trace, stores what it finds and refreshes the views. */
export async function sync(memory: Memory): Promise<ProbedTrace[]> {
  const { db } = memory
  const probed = await probeAll(memory)
  await db.write(() => {
    for (const { taskId, status, failingSince = null, guardFailStreak, files, renamed } of probed) {
      if (!db.get('SELECT 1 FROM playbooks WHERE task = ?', taskId)) continue
      db.run('INSERT OR REPLACE INTO probes VALUES (?, ?, ?, ?)', taskId, status, failingSince, guardFailStreak)
      // A prompt will name a renamed file by its new name.
      addFileAnchors(
        db,
        taskId,
        files.flatMap(path => renamed[path] ?? []),
      )
    }
    expireEpisodes(db)
  })
  await settle(memory)
  return probed
}

/** The traces that have long been dead, hold no repair that still applies, and are alive on no other branch. */
export async function garbage(memory: Memory): Promise<ProbedTrace[]> {
  const { db, repo } = memory
  const dead = (await sync(memory)).filter(
    ({ status, guardFailStreak }) => status === 'dead' && guardFailStreak >= LONG_DEAD,
  )
  if (dead.length === 0) return []
  const refs = ['refs/heads', 'refs/remotes', 'refs/stash']
  const tips = await git(repo, [
    'for-each-ref',
    '--sort=-committerdate',
    `--count=${MOST_BRANCHES}`,
    '--format=%(objectname)',
    ...refs,
  ])
  const probers = [
    memory.prober(),
    ...[...new Set(tips.split('\n').filter(Boolean))].map(tip => new Prober(db, filesAt(repo, tip))),
  ]
  const found: ProbedTrace[] = []
  for (const probed of dead) if (!(await isAliveSomewhere(probed.trace, probers))) found.push(probed)
  return found
}

async function isAliveSomewhere({ playbooks }: Trace, probers: Prober[]): Promise<boolean> {
  for (const prober of probers) {
    for (const playbook of playbooks) if ((await prober.probe(playbook)).status !== 'dead') return true
  }
  return false
}

/** How many commits lead from one to HEAD, both counted; nothing if HEAD does not descend from it. */
async function commitsFrom(repo: Repo, commit: string): Promise<number | undefined> {
  const counts = await tryGit(repo, ['rev-list', '--count', '--left-right', `${commit}...HEAD`])
  const [behind, ahead = 0] = counts?.trim().split('\t').map(Number) ?? []
  return behind === 0 ? ahead + 1 : undefined
}
