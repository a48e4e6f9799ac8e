import type { Memory } from '../engine/memory.ts'
import { shareAndWriteViews } from '../engine/save.ts'
import { git, headOf, type Repo, tryGit } from '../git/git.ts'
import { filesAt } from '../git/tree.ts'
import { KINDS } from '../memories/index.ts'
import { type Probe, probe } from '../memories/playbooks/probe.ts'
import { failingSinceOf, saveProbe } from '../memories/playbooks/probes.ts'
import { type Trace, type TraceLine, traceLines, traceOf } from '../memories/playbooks/traces.ts'
import { Tree } from '../memories/tree.ts'
import type { Db } from '../store/db.ts'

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
  const tree = memory.tree()
  const streaks = new Map<string, number | undefined>()
  const probed: ProbedTrace[] = []
  for (const line of traceLines(db)) {
    const trace = traceOf(db, line.id)
    if (!trace) continue
    const state = await probe(db, tree, trace.playbook)
    const isFailing = state.status === 'L2' || state.status === 'dead'
    const earlier = isFailing ? failingSinceOf(db, line.taskId) : undefined
    if (earlier && !streaks.has(earlier)) streaks.set(earlier, await commitsFrom(repo, earlier))
    // Where HEAD does not descend from the first failure, as on another branch, the count starts again.
    const streak = earlier ? streaks.get(earlier) : undefined
    const failingSince = earlier && streak ? earlier : isFailing ? head : undefined
    probed.push({ ...line, ...state, trace, failingSince, guardFailStreak: streak ?? Number(isFailing) })
  }
  return probed
}

/** Probes every trace, stores what it finds and refreshes the views. */
export async function sync(memory: Memory): Promise<ProbedTrace[]> {
  const { db } = memory
  const probed = await probeAll(memory)
  await db.write(() => {
    for (const one of probed) saveProbe(db, one)
    for (const kind of KINDS) kind.expire?.(db)
  })
  await shareAndWriteViews(memory)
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
  const trees = [
    memory.tree(),
    ...[...new Set(tips.split('\n').filter(Boolean))].map(tip => new Tree(filesAt(repo, tip))),
  ]
  const found: ProbedTrace[] = []
  for (const probed of dead) if (!(await isAliveSomewhere(db, probed.trace, trees))) found.push(probed)
  return found
}

async function isAliveSomewhere(db: Db, { playbooks }: Trace, trees: Tree[]): Promise<boolean> {
  for (const tree of trees) {
    for (const playbook of playbooks) if ((await probe(db, tree, playbook)).status !== 'dead') return true
  }
  return false
}

/** How many commits lead from one to HEAD, both counted; nothing if HEAD does not descend from it. */
async function commitsFrom(repo: Repo, commit: string): Promise<number | undefined> {
  const counts = await tryGit(repo, ['rev-list', '--count', '--left-right', `${commit}...HEAD`])
  const [behind, ahead = 0] = counts?.trim().split('\t').map(Number) ?? []
  return behind === 0 ? ahead + 1 : undefined
}
