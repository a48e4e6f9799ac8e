import { analyseTask } from '../analysis/task/analyse.ts'
import type { Task } from '../analysis/task/tasks.ts'
import { timelineOf } from '../analysis/task/timeline.ts'
import type { Memory } from '../engine/memory.ts'
import { factsThatMatter, type GivenFact } from '../memories/facts/choose.ts'
import { withoutPlaceholders } from '../memories/facts/spelling.ts'
import type { Hint } from '../memories/kind.ts'
import { isChosen } from '../store/choices.ts'
import type { Db } from '../store/db.ts'
import { recordOf } from '../store/records.ts'

/** Something that the memory already held when an agent paid for it again. */
export interface Lesson {
  /** Of its latest memory. */
  id: string
  title: string
  /** The command that mends it, where there is one. */
  fix?: string | undefined
  /** How often it was paid for after it was proven, and the steps that this took. */
  repeats: number
  steps: number
}

export interface PaidAgain {
  /** The costliest first. */
  lessons: Lesson[]
  repeats: number
  /** A step that several lessons shared counts once. */
  steps: number
}

interface Repeat {
  memory: string
  /** Each step that it took, as its task's id and its place there. */
  steps: string[]
}

/** Further on than this, doing what a hint said is no longer an answer to its failure. */
const FURTHEST = 20

/** Counts the hints that answer a failure. The agent of a past log heard none, so each is a lesson paid for again. */
export class Lessons {
  readonly #repeats = new Map<string, Repeat[]>()
  readonly #db: Db

  /** `db` is the memory that gave the hints. */
  constructor(db: Db) {
    this.#db = db
  }

  /** `at` is the place of the hint's step in its task. A failure that was never got past cost that one step. */
  add({ expectations = [] }: Hint, task: Task, at: number, stepsToFix: number | null): void {
    const steps = Array.from({ length: stepsToFix ?? 1 }, (_, i) => `${task.id} ${at + i}`)
    for (const { memory, lesson = memory } of expectations)
      this.#repeats.set(lesson, [...(this.#repeats.get(lesson) ?? []), { memory, steps }])
  }

  /** Without what the user of `choices` has forgotten or marked as wrong. */
  paidAgain(choices = this.#db): PaidAgain {
    const counted = [...this.#repeats.values()].flatMap(repeats => {
      const known = repeats
        .toReversed()
        .values()
        .flatMap(({ memory }) => described(this.#db, memory, choices))
        .next().value
      return known ? [{ ...known, repeats: repeats.length, steps: repeats.flatMap(({ steps }) => steps) }] : []
    })
    return {
      lessons: counted
        .map(lesson => ({ ...lesson, steps: new Set(lesson.steps).size }))
        .sort((a, b) => b.steps - a.steps || b.repeats - a.repeats),
      repeats: counted.reduce((sum, { repeats }) => sum + repeats, 0),
      steps: new Set(counted.flatMap(({ steps }) => steps)).size,
    }
  }
}

/** The steps that the agent took from the failure at `at` until it was gone, or null if the log does not show that. */
export function stepsToFix({ expectations = [] }: Hint, task: Task, at: number): number | null {
  const { substitutions, recoveries } = analyseTask(task)
  const ends = [...substitutions.map(({ failure, standIn }) => ({ failure, cleared: standIn })), ...recoveries]
  const end = ends.find(({ failure }) => failure.position === at + 1)
  const most = end ? end.cleared.position - end.failure.position : FURTHEST
  const later = timelineOf(task.steps).filter(({ position }) => position > at + 1)
  for (let count = 1; count <= Math.min(most, FURTHEST); count++) {
    const effects = later.filter(({ position }) => position <= at + 1 + count)
    const steps = task.steps.slice(at + 1, at + 1 + count)
    const results = expectations.map(({ resultOf }) => resultOf(effects, steps))
    if (results.length > 0 && results.every(result => /^(?:green|cleared|adopted)$/.test(result))) return count
  }
  return end ? most : null
}

/** The main commands that can still run, also those that the repository's own instructions name. */
export async function commandsThatWork(memory: Memory): Promise<GivenFact[]> {
  const tree = memory.tree()
  const facts = await factsThatMatter(memory.db, undefined, id => isChosen(memory.db, 'wrong', id))
  const canRun = await Promise.all(
    facts.map(({ pinned, ran, folder }) => pinned || tree.canRun(withoutPlaceholders(ran), folder)),
  )
  return facts.filter((_, i) => canRun[i])
}

function described(db: Db, id: string, choices: Db): Pick<Lesson, 'id' | 'title' | 'fix'>[] {
  if (isChosen(choices, 'wrong', id) || isChosen(choices, 'forgotten', id)) return []
  return db.types.flatMap(type => {
    const record = recordOf(db, type, id)
    if (!record || isChosen(choices, 'forgotten', type.identify(record).taskId)) return []
    const { title, details } = type.describe(record, db)
    return { id, title, fix: details.find(({ label, as }) => label === 'Fix' && as === 'code')?.text }
  })
}
