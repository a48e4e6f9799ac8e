import type { AnalysedStep } from '../analysis/effects.ts'
import { Interpreter } from '../analysis/interpreter.ts'
import { type Observation, withObservation } from '../analysis/observed.ts'
import { parsePatchText } from '../analysis/patch.ts'
import type { RepoPaths } from '../analysis/paths.ts'
import type { Config } from './config.ts'
import type { CompactedStep } from '../memories/compacted-steps/in-sight.ts'
import { lessonOf } from '../memories/summaries/learn.ts'
import { type HintRecord, outcomeOf } from '../memories/repairs/followed.ts'
import type { Lesson } from '../memories/summaries/record.ts'
import { analyseTask } from '../analysis/task/analyse.ts'
import { type Task, Tasks } from '../analysis/task/tasks.ts'
import { timelineOf } from '../analysis/task/timeline.ts'
import { Adviser } from './adviser.ts'
import { guardsOf } from '../memories/playbooks/guards.ts'
import type { Hint } from '../memories/wording.ts'
import type { Sources } from '../recall/sources.ts'
import type { FinalDiff, Prompt, SessionHeader, Step } from '../sessions/types.ts'
import { seal } from '../store/seal.ts'
import { digest, printable } from '../base/text.ts'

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
    if (task.steps.length === 0) this.#unlearned.add(task)
    return task
  }

  addStep(given: Step, observation?: Observation): { task: Task; step: AnalysedStep } {
    const read = this.interpreter.interpret(given)
    const step = observation ? withObservation(read, observation) : read
    const task = this.#tasks.addStep(step)
    this.#unlearned.add(task)
    return { task, step }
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

  async adviseOnStep(sources: Sources, task: Task, step: AnalysedStep): Promise<Hint[]> {
    if (step.effects.every(effect => effect.is === 'read')) return []
    return this.#note(task, step.time, await this.adviser.onStep(sources, task, step))
  }

  adviseAfterCompaction(dropped: CompactedStep[], time: number): Hint[] {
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
    const timeline = timelineOf(task.steps)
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
          timeline.filter(effect => effect.position > after),
        ),
      })),
    }))
  }

  #note(task: Task, time: number, hints: Hint[]): Hint[] {
    if (hints.length === 0) return hints
    this.#given.set(task, [
      ...(this.#given.get(task) ?? []),
      ...hints.map(hint => ({ hint, after: task.steps.length, time })),
    ])
    this.#unlearned.add(task)
    return hints
  }
}

/** What a task teaches, ready to store. With a working tree its changes are traced to their symbols. */
export async function learn(task: Task, { db, repo }: Partial<Pick<Sources, 'db' | 'repo'>> = {}): Promise<Lesson> {
  const analysis = analyseTask(task)
  return seal(lessonOf(analysis, db && repo ? await guardsOf(db, repo, analysis.netEdits.files) : []))
}
