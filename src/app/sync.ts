import type { Memory } from '../engine/memory.ts'
import { shareAndWriteViews } from '../engine/save.ts'
import { type Trace, traceOf } from '../evidence/playbooks/traces.ts'
import { git } from '../git/git.ts'
import { filesAt } from '../git/tree.ts'
import { KINDS } from '../memories/index.ts'
import { probe } from '../memories/playbooks/probe.ts'
import { saveProbe, unsavedOf } from '../memories/playbooks/probes.ts'
import { Tree } from '../memories/tree.ts'
import type { Db } from '../store/db.ts'
import { type ProbedLine, type Probing, probeTraces } from './probing.ts'

type ProbedTrace = ProbedLine & { trace: Trace }

/** The commits in a row that a trace must have been dead for before `gc` lists it. */
export const LONG_DEAD = 10
const MOST_BRANCHES = 100
/** So many probes are saved at a time, so that a session which is storing its task never waits long. */
const PROBES_A_WRITE = 500

/** Probes the traces, stores what has changed and refreshes the views. */
export async function sync(memory: Memory): Promise<Probing> {
  const { db } = memory
  const probing = await probeTraces(memory)
  for (const unsaved = unsavedOf(db, probing.drifts); unsaved.length > 0; await db.giveWay()) {
    const some = unsaved.splice(0, PROBES_A_WRITE)
    await db.write(() => {
      for (const finding of some) saveProbe(db, finding)
    })
  }
  await db.write(() => {
    for (const kind of KINDS) kind.expire?.(db)
  })
  await shareAndWriteViews(memory)
  return probing
}

/** The traces that have long been dead, hold no repair that still applies, and are alive on no other branch. */
export async function garbage(memory: Memory): Promise<ProbedTrace[]> {
  const { db, repo } = memory
  const lines = (await sync(memory)).lines()
  const dead = lines.filter(({ status, guardFailStreak }) => status === 'dead' && guardFailStreak >= LONG_DEAD)
  if (dead.length === 0) return []
  const refs = ['refs/heads', 'refs/remotes', 'refs/stash']
  const newest = ['--sort=-committerdate', `--count=${MOST_BRANCHES}`]
  const tips = new Set((await git(repo, ['for-each-ref', ...newest, '--format=%(objectname)', ...refs])).match(/\w+/g))
  const trees = [memory.tree(), ...tips.values().map(tip => new Tree(filesAt(repo, tip)))]
  const found: ProbedTrace[] = []
  for (const line of dead) {
    const trace = traceOf(db, line.id)
    if (trace && !(await isAliveSomewhere(db, trace, trees))) found.push({ ...line, trace })
  }
  return found
}

async function isAliveSomewhere(db: Db, { playbooks }: Trace, trees: Tree[]): Promise<boolean> {
  for (const tree of trees) {
    for (const playbook of playbooks) if ((await probe(db, tree, playbook)).status !== 'dead') return true
  }
  return false
}
