import type { Memory } from '../engine/memory.ts'
import { saveAll, shareAndWriteViews } from '../engine/save.ts'
import { REPAIR } from '../evidence/attempts/record.ts'
import { PLAYBOOK } from '../evidence/playbooks/record.ts'
import { worktreesOf } from '../git/tree.ts'
import { dshHome, findLogs } from '../sessions/discover.ts'
import { choose, isChosen, writeChoices } from '../store/choices.ts'
import { formerRoots } from '../store/former-roots.ts'
import { isOff } from '../store/off.ts'
import { recordsIn } from '../store/record-type.ts'
import type { LearnedTask } from '../store/tasks.ts'
import { readingsOfAll } from './learn-logs.ts'

export interface Captured {
  logs: number
  tasks: number
  traces: number
  repairs: number
  /** Tasks that were learned live or forgotten, and so were left as they are. */
  skipped: number
}

export interface CaptureListener {
  /** A log that could not be read to its end. The tasks before the fault are kept. */
  fail(message: string): void
  progress?(done: number, total: number): void
}

/** Tasks to a transaction. A commit costs more than a task's rows do. */
const BATCH = 200

export async function capture(memory: Memory, logs: string[], listener: CaptureListener): Promise<Captured> {
  const counts = { logs: 0, seen: 0, traces: 0, repairs: 0 }
  const taskIds: string[] = []
  const batch: LearnedTask[] = []
  const saveBatch = async (): Promise<void> => {
    for (const { id, entries } of await saveAll(memory, batch.splice(0), false)) {
      taskIds.push(id)
      counts.traces += recordsIn(entries, PLAYBOOK).length
      counts.repairs += recordsIn(entries, REPAIR).length
    }
  }
  memory.db.expectManyWrites()
  let ended = 0
  for await (const reading of readingsOfAll(memory, logs)) {
    if (reading.is === 'task') {
      counts.seen++
      if (reading.task && batch.push(reading.task) >= BATCH) await saveBatch()
      continue
    }
    if (reading.fault) listener.fail(reading.fault)
    else counts.logs++
    listener.progress?.(++ended, logs.length)
  }
  await saveBatch()
  memory.privateFiles.close()
  await shareAndWriteViews(memory, taskIds)
  const { seen, traces, repairs } = counts
  return { logs: counts.logs, tasks: taskIds.length, traces, repairs, skipped: seen - taskIds.length }
}

export async function logsOfRepo({ repo }: Pick<Memory, 'repo'>): ReturnType<typeof findLogs> {
  return findLogs(await worktreesOf(repo), formerRoots(repo))
}

/** After a database was lost, learns again from every log that is left. */
export async function rebuild(memory: Memory, listener: CaptureListener): Promise<void> {
  if (!isChosen(memory.db, 'setting', 'rebuild') || isOff(memory.repo)) return
  const { logs } = await logsOfRepo(memory)
  const { tasks, skipped } = await capture(memory, logs, listener)
  if (tasks + skipped === 0) {
    const why = logs.length === 0 ? `no log of this repository is under ${dshHome()}` : 'its logs hold none'
    listener.fail(
      `The rebuild recovered no task, as ${why}. "tmem capture <log>" learns from a log that lies elsewhere.`,
    )
  }
  await writeChoices(memory.store, () => choose(memory.db, 'setting', 'rebuild', undefined))
}
