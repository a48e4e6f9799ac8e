import { analyseTask } from '../analysis/task/analyse.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { tasksIn } from '../engine/feed-log.ts'
import { learn } from '../engine/learn.ts'
import { type Summary, summaryIn } from '../evidence/summaries/record.ts'
import { RECORD_TYPES } from '../memories/index.ts'
import type { Hint, Sources } from '../memories/kind.ts'
import { historyOf } from '../memories/partners/model/history.ts'
import { Model } from '../memories/partners/model/model.ts'
import type { Db } from '../store/db.ts'
import { scratchDb } from '../store/open.ts'
import { saveTask } from '../store/tasks.ts'

export interface ReplayedHint {
  log: string
  n: number
  kind: string
  text: string
  command?: string | undefined
  files?: string[] | undefined
  /** For a repair: the steps that the agent in fact took until the failure was gone, or null if it never was. */
  stepsToFix?: number | null
  /** For a recall: the files that the task went on to change. */
  changedFiles?: string[]
}

interface Heard {
  hint: Hint
  task: Task
  n: number
}

/** A memory that starts empty, and learns at each turn's end, as the plugin does. */
export class Replay {
  readonly sources: Sources

  /** By default it needs no disk, and cannot be searched. */
  constructor(db: Db = Object.assign(scratchDb(RECORD_TYPES), { isSearched: false })) {
    const model = new Model(historyOf([]))
    this.sources = {
      db,
      tree: () => undefined,
      partners: async () => ({ partners: (file, learned) => model.partners(file, () => true, learned) }),
    }
  }

  async play(log: string): Promise<ReplayedHint[]> {
    const { db } = this.sources
    const heard: Heard[] = []
    const summaries = new Map<Task, Summary>()
    for await (const task of tasksIn(log, {
      sources: this.sources,
      hear: (hint, task, n) => heard.push({ hint, task, n }),
    })) {
      const learned = await learn(task, { db })
      await db.write(() => saveTask(db, learned, false))
      summaries.set(task, summaryIn(learned.entries))
    }
    return heard.map(({ hint: { kind, text, command, files }, task, n }) => ({
      ...{ log, n, kind, text, command, files },
      ...(kind === 'recall' && { changedFiles: summaries.get(task)?.files.map(({ path }) => path) ?? [] }),
      ...(kind === 'repair' && { stepsToFix: stepsToFix(task, n) }),
    }))
  }
}

function stepsToFix(task: Task, n: number): number | null {
  const ends = analyseTask(task).attempts.flatMap(({ trail: { first, rerun } }) =>
    first.step.n === n && rerun ? [rerun.position - first.position] : [],
  )
  return ends[0] ?? null
}
