import { analyseTask } from '../analysis/task/analyse.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { tasksIn } from '../engine/feed-log.ts'
import { learn } from '../engine/learn.ts'
import { RECORD_TYPES } from '../memories/index.ts'
import type { Hint, Sources } from '../memories/kind.ts'
import { historyOf } from '../memories/partners/model/history.ts'
import { Model } from '../memories/partners/model/model.ts'
import type { Summary } from '../memories/summaries/record.ts'
import { summaryIn } from '../memories/summaries/record.ts'
import { scratchDb } from '../store/open.ts'
import { saveTask } from '../store/tasks.ts'

export interface ReplayedHint {
  log: string
  n: number
  kind: string
  text: string
  command?: string | undefined
  files?: string[] | undefined
  /** For a repair: the steps that the agent in fact took until the check worked, or null if it never did. */
  stepsToFix?: number | null
  /** For a recall: the files that the task went on to change. */
  changedFiles?: string[]
}

/** A memory that starts empty, and learns at each turn's end, as the plugin does. */
export class Replay {
  readonly sources: Sources

  constructor() {
    const model = new Model(historyOf([]))
    this.sources = {
      db: scratchDb(RECORD_TYPES),
      tree: () => undefined,
      partners: async () => ({ partners: (file, learned) => model.partners(file, () => true, learned) }),
    }
  }

  async play(log: string): Promise<ReplayedHint[]> {
    const heard: { hint: Hint; task: Task; n: number }[] = []
    const summaries = new Map<Task, Summary>()
    const { db } = this.sources
    for await (const task of tasksIn(log, {
      sources: this.sources,
      hear: (hint, task, n) => heard.push({ hint, task, n }),
    })) {
      const learned = await learn(task, { db })
      await db.write(() => task.steps.length > 0 && saveTask(db, learned, false))
      summaries.set(task, summaryIn(learned.entries))
    }
    return heard.map(({ hint, task, n }) => describe(log, hint, n, task, summaries.get(task)))
  }
}

function describe(
  log: string,
  { kind, text, command, files }: Hint,
  n: number,
  task: Task,
  summary?: Summary,
): ReplayedHint {
  const hint = { log, n, kind, text, command, files }
  if (kind === 'recall') return { ...hint, changedFiles: summary?.files.map(file => file.path) ?? [] }
  if (kind !== 'repair') return hint
  const { substitutions, recoveries } = analyseTask(task)
  const ends = [...substitutions.map(({ failure, standIn }) => ({ failure, pass: standIn })), ...recoveries]
  const end = ends.find(({ failure }) => failure.step.n === n)
  return { ...hint, stepsToFix: end ? end.pass.position - end.failure.position : null }
}
