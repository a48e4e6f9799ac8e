import { redact } from '../../analysis/redact/index.ts'
import { baselineOf, committedFailures, type RedTest, showsGreen } from './learn.ts'
import type { Task } from '../../analysis/task/tasks.ts'
import type { CheckRun, PlacedEffect } from '../../analysis/task/timeline.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { statusOf } from '../../git/tree.ts'
import type { Db } from '../../store/db.ts'
import { redTests, saveRedTests } from './record.ts'

const MOST_A_RUN = 200
const LONGEST_ID = 400

/** Updates the record of red tests from one run, and returns those of its failures that were on record before. */
export async function reviewTests(
  db: Db,
  repo: Repo | undefined,
  run: CheckRun,
  task: Task,
  timeline: PlacedEffect[],
): Promise<RedTest[]> {
  const recorded = redTests(db)
  const green = recorded.filter(red => showsGreen(run, red))
  const red = run.outcome === 'failed' ? await redOnBaseline(repo, run, task, timeline) : []
  if (red.length + green.length > 0) await db.write(() => saveRedTests(db, red, green))

  const again = recorded.filter(
    ({ test, taskId }) => run.reading.failedTests.includes(test) && !(taskId === task.id && red.length > 0),
  )
  const strangers = new Set<string | undefined>()
  for (const commit of new Set(again.map(({ commit }) => commit))) {
    // What failed on another branch says nothing of this one.
    if (repo && commit && (await tryGit(repo, ['merge-base', '--is-ancestor', commit, 'HEAD'])) === undefined)
      strangers.add(commit)
  }
  return run.outcome === 'failed' ? again.filter(({ commit }) => !strangers.has(commit)) : []
}

async function redOnBaseline(
  repo: Repo | undefined,
  run: CheckRun,
  task: Task,
  timeline: PlacedEffect[],
): Promise<RedTest[]> {
  const baseline = run.reading.failedTests.length > 0 && !run.scratch ? baselineOf(run, timeline) : undefined
  const status = baseline && repo ? await statusOf(repo) : undefined
  if (baseline !== 'stashed' && !(status?.head && status.changed.size === 0)) return []
  const command = { scope: run.command.scope.map(redact), selectors: run.command.selectors.map(redact) }
  return committedFailures(run, timeline, status?.untracked ?? [])
    .filter(test => test.length <= LONGEST_ID && redact(test) === test)
    .slice(0, MOST_A_RUN)
    .map(test => ({ test, commit: status?.head, sessionId: task.sessionId, taskId: task.id, time: run.step.time, command }))
}
