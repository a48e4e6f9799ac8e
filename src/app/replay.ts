import { learn } from '../engine/engine.ts'
import type { HintKind } from '../memories/repairs/followed.ts'
import type { Lesson } from '../memories/summaries/record.ts'
import { analyseTask } from '../analysis/task/analyse.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { tasksIn } from '../engine/feed-log.ts'
import type { Hint } from '../memories/wording.ts'
import type { Sources } from '../recall/sources.ts'
import { historyOf } from '../memories/partners/model/history.ts'
import { Model } from '../memories/partners/model/model.ts'
import { saveLesson } from '../store/lessons.ts'
import { scratchDb } from '../store/open.ts'

export interface ReplayedHint {
  log: string
  n: number
  kind: HintKind
  text: string
  command?: string | undefined
  files?: string[] | undefined
  /** For a repair: the steps that the agent in fact took until the check worked, or null if it never did. */
  stepsToFix?: number | null
  /** For a recall: the files that the task went on to change. */
  changedFiles?: string[]
}

/** A memory that starts empty, and learns from each log only after playing it. */
export class Replay {
  readonly sources: Sources

  constructor() {
    const model = new Model(historyOf([]))
    this.sources = {
      db: scratchDb(),
      prober: () => undefined,
      partners: async () => ({ partners: (file, learned) => model.partners(file, () => true, learned) }),
    }
  }

  async play(log: string): Promise<ReplayedHint[]> {
    const heard: { hint: Hint; task: Task; n: number }[] = []
    const replayed: ReplayedHint[] = []
    const lessons: Lesson[] = []
    for await (const task of tasksIn(log, {
      sources: this.sources,
      hear: (hint, task, n) => heard.push({ hint, task, n }),
    })) {
      const lesson = await learn(task)
      lessons.push(lesson)
      const own = heard.splice(0, heard.findLastIndex(entry => entry.task === task) + 1)
      replayed.push(...own.map(({ hint, task, n }) => describe(log, hint, n, task, lesson)))
    }
    const { db } = this.sources
    await db.write(() => lessons.map(lesson => saveLesson(db, lesson, false)))
    return [...replayed, ...heard.map(({ hint, task, n }) => describe(log, hint, n, task))]
  }
}

function describe(
  log: string,
  { kind, text, command, files }: Hint,
  n: number,
  task: Task,
  lesson?: Lesson,
): ReplayedHint {
  const hint = { log, n, kind, text, command, files }
  if (kind === 'recall') return { ...hint, changedFiles: lesson?.summary.files.map(file => file.path) ?? [] }
  if (kind !== 'repair') return hint
  const { substitutions, recoveries } = analyseTask(task)
  const ends = [...substitutions.map(({ failure, standIn }) => ({ failure, pass: standIn })), ...recoveries]
  const end = ends.find(({ failure }) => failure.step.n === n)
  return { ...hint, stepsToFix: end ? end.pass.position - end.failure.position : null }
}
