import type { Task } from '../analysis/task/tasks.ts'
import { tasksIn } from '../engine/feed-log.ts'
import { learn } from '../engine/learn.ts'
import { RECORD_TYPES } from '../memories/index.ts'
import type { Hint, Sources } from '../memories/kind.ts'
import { historyOf } from '../memories/partners/model/history.ts'
import { Model } from '../memories/partners/model/model.ts'
import { type Summary, summaryIn } from '../memories/summaries/record.ts'
import type { Db } from '../store/db.ts'
import { scratchDb } from '../store/open.ts'
import { saveTask } from '../store/tasks.ts'
import { Lessons, stepsToFix } from './lessons.ts'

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
  /** The place in its task of the step that it answers. */
  at: number | undefined
}

/** A memory that starts empty, and learns at each turn's end, as the plugin does. */
export class Replay {
  readonly sources: Sources
  readonly lessons: Lessons

  constructor() {
    const model = new Model(historyOf([]))
    const db = scratchDb(RECORD_TYPES)
    db.isSearched = false
    this.lessons = new Lessons(db)
    this.sources = {
      db,
      tree: () => undefined,
      partners: async () => ({ partners: (file, learned) => model.partners(file, () => true, learned) }),
    }
  }

  async play(log: string): Promise<ReplayedHint[]> {
    const hints: ReplayedHint[] = []
    for await (const _ of this.tasksIn(log, hints));
    return hints
  }

  /** Plays a log, and yields each task once it is whole, so that another memory can learn from the same reading. */
  async *tasksIn(log: string, hints: ReplayedHint[] = [], stored?: Db, formerRoots?: string[]): AsyncGenerator<Task> {
    const { db } = this.sources
    let heard: Heard[] = []
    const hear = (hint: Hint, task: Task, n: number): void => {
      const last = task.steps.at(-1)
      const isAnswer = last?.n === n && (!!last.shell || !!last.lookups?.missing.length)
      heard.push({ hint, task, n, at: isAnswer ? task.steps.length - 1 : undefined })
    }
    let open: { task: Task; summary: Summary } | undefined
    const close = (): Task[] => {
      if (!open) return []
      const { task, summary } = open
      hints.push(...heard.filter(one => one.task === task).map(one => this.#describe(log, one, summary)))
      heard = heard.filter(one => one.task !== task)
      return [task]
    }
    try {
      for await (const task of tasksIn(log, { sources: this.sources, hear }, stored ?? db, formerRoots)) {
        if (task !== open?.task) yield* close()
        const learned = await learn(task, { db })
        await db.write(() => saveTask(db, learned, false))
        open = { task, summary: summaryIn(learned.entries) }
      }
    } finally {
      // The tasks before a log's damage still count.
      yield* close()
    }
  }

  #describe(log: string, { hint, task, n, at }: Heard, summary: Summary): ReplayedHint {
    const { kind, text, command, files } = hint
    const replayed = { log, n, kind, text, command, files }
    if (kind === 'recall') return { ...replayed, changedFiles: summary.files.map(file => file.path) }
    const steps = kind === 'repair' && at !== undefined ? stepsToFix(hint, task, at) : null
    if (at !== undefined && /^(?:repair|known-failure)$/.test(kind)) this.lessons.add(hint, task, at, steps)
    return kind === 'repair' ? { ...replayed, stepsToFix: steps } : replayed
  }
}
