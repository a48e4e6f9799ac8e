import type { Deed } from './analysis/acts.ts'
import { Interpreter } from './analysis/interpreter.ts'
import { type Observation, withObservation } from './analysis/observed.ts'
import { parsePatchText } from './analysis/patch.ts'
import type { RepoPaths } from './analysis/paths.ts'
import type { Config } from './config.ts'
import type { Episode } from './learn/episodes.ts'
import { lessonOf } from './learn/lesson.ts'
import { type HintRecord, outcomeOf } from './learn/outcomes.ts'
import type { Lesson } from './learn/records.ts'
import { studyOf } from './learn/study.ts'
import { type Task, Tasks } from './learn/tasks.ts'
import { timelineOf } from './learn/timeline.ts'
import { Adviser } from './recall/adviser.ts'
import { guardsOf } from './recall/guards.ts'
import type { Hint } from './recall/hint.ts'
import type { Sources } from './recall/sources.ts'
import type { FinalDiff, Prompt, SessionHeader, Step } from './session/types.ts'
import { seal } from './store/seal.ts'
import { digest, printable } from './text.ts'

/** One session: steps in, hints out, and lessons as tasks end. The plugin, `capture` and `replay` all feed this. */
export class Engine {
  readonly paths: RepoPaths
  readonly interpreter: Interpreter
  readonly adviser: Adviser
  readonly #tasks: Tasks
  readonly #unlearned = new Set<Task>()
  readonly #given = new WeakMap<Task, { hint: Hint; after: number; time: number }[]>()

  constructor(header: SessionHeader, paths: RepoPaths, config: Config) {
    this.paths = paths
    this.interpreter = new Interpreter(paths)
    this.adviser = new Adviser(config)
    this.#tasks = new Tasks(header)
  }

  get openTask(): Task | undefined {
    return this.#tasks.open
  }

  addPrompt(prompt: Prompt): Task {
    const task = this.#tasks.addPrompt({ ...prompt, text: this.paths.relativise(printable(prompt.text)) })
    if (task.deeds.length === 0) this.#unlearned.add(task)
    return task
  }

  addStep(step: Step, observation?: Observation): { task: Task; deed: Deed } {
    const read = this.interpreter.interpret(step)
    const deed = observation ? withObservation(read, observation) : read
    const task = this.#tasks.addDeed(deed)
    this.#unlearned.add(task)
    return { task, deed }
  }

  addFinalDiff({ patch }: FinalDiff): void {
    const task = this.#tasks.open
    const changes = parsePatchText(patch)
    if (!task || (changes.length === 0 && patch.trim() !== '')) return
    task.net = new Map(changes.map(({ path, op, hunks }) => [path, { op: op === 'overwrite' ? 'update' : op, hunks }]))
    task.netIsWhole = true
  }

  async adviseOnPrompt(sources: Sources, task: Task, { text, time }: Prompt): Promise<Hint[]> {
    return this.#note(task, time, await this.adviser.onPrompt(sources, task, this.paths.relativise(printable(text))))
  }

  async adviseOnStep(sources: Sources, task: Task, deed: Deed): Promise<Hint[]> {
    if (deed.acts.every(act => act.is === 'read')) return []
    return this.#note(task, deed.time, await this.adviser.onStep(sources, task, deed))
  }

  adviseAfterCompaction(dropped: Episode[], time: number): Hint[] {
    const task = this.#tasks.open
    return task ? this.#note(task, time, this.adviser.afterCompaction(task, dropped)) : []
  }

  /** Hands over the tasks with news since they were last taken: those that have ended, and if asked the open one. */
  takeUnlearned(openToo: boolean): Task[] {
    const tasks = [...this.#unlearned].filter(task => openToo || task !== this.#tasks.open)
    for (const task of tasks) this.#unlearned.delete(task)
    return tasks
  }

  /** For tasks that could not be stored, so that a later turn tries again. */
  giveBack(tasks: Task[]): void {
    for (const task of tasks) this.#unlearned.add(task)
  }

  /** The hints that a task was given, and what has followed each so far. */
  hintRecordsOf(task: Task): HintRecord[] {
    const timeline = timelineOf(task.deeds)
    return (this.#given.get(task) ?? []).map(({ hint, after, time }) => ({
      id: digest(task.id, String(after), hint.text),
      time,
      sessionId: task.sessionId,
      kind: hint.kind,
      chars: hint.text.length,
      outcomes: (hint.expectations ?? []).map(expected => ({
        memory: expected.memory,
        outcome: outcomeOf(
          expected,
          timeline.filter(moment => moment.position > after),
        ),
      })),
    }))
  }

  #note(task: Task, time: number, hints: Hint[]): Hint[] {
    if (hints.length === 0) return hints
    this.#given.set(task, [
      ...(this.#given.get(task) ?? []),
      ...hints.map(hint => ({ hint, after: task.deeds.length, time })),
    ])
    this.#unlearned.add(task)
    return hints
  }
}

/** What a task teaches, ready to store. With a working tree its changes are traced to their symbols. */
export async function learn(task: Task, { db, repo }: Partial<Pick<Sources, 'db' | 'repo'>> = {}): Promise<Lesson> {
  const study = studyOf(task)
  return seal(lessonOf(study, db && repo ? await guardsOf(db, repo, study.lasting.files) : []))
}
