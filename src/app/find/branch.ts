import { baseName } from '../../analysis/paths.ts'
import { redactDeep } from '../../analysis/redact/index.ts'
import { TmemError } from '../../base/errors.ts'
import type { Memory } from '../../engine/memory.ts'
import { heldLines } from '../../evidence/summaries/held-lines.ts'
import { type Check, SUMMARY, type Summary } from '../../evidence/summaries/record.ts'
import { latestSummaries, withSubagents } from '../../evidence/summaries/stored.ts'
import { checksOfAll, didWork } from '../../evidence/summaries/whole.ts'
import { type BranchWork, branchOf, workOnBranch } from '../../git/branch.ts'
import { git } from '../../git/git.ts'
import { tasksThatChanged } from '../../store/anchors.ts'
import { recordOf } from '../../store/records.ts'
import { Shown } from '../../store/shared/shown.ts'
import { Publishable } from '../publishable.ts'

export interface Branch {
  /** Oldest first, each with only those of its files that the branch still changes. */
  tasks: Summary[]
  commits: Summary['commits']
  /** The latest run of each. */
  checks: Check[]
}

const MOST_TASKS = 300
const MOST_COMPARED = 3

/** The branch that is named, or else the one that is checked out. Its texts are fit to publish. */
export async function findBranch({ db, repo }: Memory, named?: string): Promise<Branch> {
  const current = await branchOf(repo)
  const name = named ?? current
  if (!name) throw new TmemError('No branch is checked out', 'Name one: --branch <name>')
  const work = await workOnBranch(repo, name, name === current)
  const ids = tasksThatChanged(db, [...(work?.paths ?? [])])
  const nearby = ids.slice(0, MOST_TASKS).flatMap(id => recordOf(db, SUMMARY, id) ?? [])
  const seen = [...latestSummaries(db, 'branch', name, MOST_TASKS), ...nearby.filter(task => !task.isSubagent)]
  const tasks: Summary[] = []
  for (const stored of new Map(seen.map(task => [task.id, task])).values()) {
    const task = withSubagents(db, stored)
    const part = { ...task, files: task.files.filter(file => work?.paths.has(file.path) ?? true) }
    const isUndone = part.files.length === 0 && task.files.length > 0
    if (didWork(part) && !isUndone && (!work || (await isPartOf(work, name, part)))) tasks.push(part)
  }
  if (tasks.every(task => task.files.length === 0)) {
    const next = '"tmem capture --all" learns from the sessions that ran without tmem'
    throw new TmemError(`No stored task made the changes on ${name}`, next)
  }
  tasks.sort((a, b) => a.time - b.time)
  const commits = await redactDeep(work?.commits ?? tasks.flatMap(task => task.commits))
  const shown = await Shown.of(
    repo,
    name === current ? undefined : (await git(repo, ['rev-parse', `refs/heads/${name}`])).trim(),
  )
  const names = tasks.flatMap(task => task.files).flatMap(({ path, symbols }) => [path, baseName(path), ...symbols])
  const told = new Publishable(shown, [name, ...names, ...commits.map(({ id }) => id)])
  const checks = checksOfAll(tasks)
  for (;;) {
    const branch = { tasks: tasks.map(task => told.task(task)), commits, checks: checks.map(one => told.check(one)) }
    if (!(await shown.settle(Number.POSITIVE_INFINITY))) return branch
  }
}

/** Work often starts before its branch does, and a branch's name may be used again, so the code has the last word. */
async function isPartOf(work: BranchWork, name: string, task: Summary): Promise<boolean> {
  if (task.commits.some(own => work.commits.some(({ id }) => id.startsWith(own.id)))) return true
  if (task.branch === name && task.lastTime >= work.since) return true
  for (const { path } of task.files.slice(0, MOST_COMPARED)) {
    const held = heldLines(task, path, ...(await work.textsOf(path)))
    if (held ? held.share >= 0.5 : task.lastTime >= work.since && task.commits.length === 0) return true
  }
  return false
}
