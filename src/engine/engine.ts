import type { AnalysedStep } from '../analysis/effects.ts'
import { Interpreter } from '../analysis/interpreter.ts'
import { withPassAtStart } from '../analysis/jobs.ts'
import { type Observation, withObservation } from '../analysis/observed.ts'
import { parsePatchText } from '../analysis/patch.ts'
import type { RepoPaths } from '../analysis/paths.ts'
import { noteMessage, noteStep } from '../analysis/task/account.ts'
import { type StoredTasks, type Task, Tasks } from '../analysis/task/tasks.ts'
import { timelineOf } from '../analysis/task/timeline.ts'
import { printable } from '../base/text.ts'
import type { Hint, Sources } from '../memories/kind.ts'
import type { Prompt, SessionHeader, SessionItem, Step } from '../sessions/types.ts'
import type { Entry } from '../store/record-type.ts'
import { Advisers } from './advisers.ts'
import type { Config } from './config.ts'

/** One session: steps in, hints out, and tasks to learn from. The plugin, `capture` and `replay` all feed this. */
export class Engine {
  readonly paths: RepoPaths
  readonly interpreter: Interpreter
  readonly advisers: Advisers
  readonly #newTasks: () => Tasks
  #tasks: Tasks
  readonly #unlearned = new Set<Task>()
  #hasUnjudgedSteps = false

  constructor(header: SessionHeader, paths: RepoPaths, config: Config, stored: StoredTasks = () => undefined) {
    this.paths = paths
    this.interpreter = new Interpreter(paths)
    this.advisers = new Advisers(header, config)
    this.#newTasks = () => new Tasks(header, stored)
    this.#tasks = this.#newTasks()
  }

  get openTask(): Task | undefined {
    return this.#tasks.open
  }

  addPrompt(prompt: Prompt): Task {
    const task = this.#tasks.addPrompt({ ...prompt, text: this.paths.relativise(printable(prompt.text)) })
    task.ending = undefined
    this.#unlearned.add(task)
    return task
  }

  addStep(given: Step, observation?: Observation): { task: Task; step: AnalysedStep } {
    const read = this.interpreter.interpret(given)
    const seen = observation ? withObservation(read, observation) : read
    const startedBy = given.kind === 'shell' && given.startedBy
    const step = startedBy ? withPassAtStart(seen, startedBy, this.openTask?.steps ?? []) : seen
    const task = this.#tasks.addStep(step)
    task.ending = undefined
    noteStep(task, given, step, this.paths)
    this.advisers.noteReached(step, this.paths)
    this.#unlearned.add(task)
    return { task, step }
  }

  note(item: Exclude<SessionItem, Prompt | Step>): void {
    const task = this.#tasks.open
    if (item.type === 'compaction' && item.how === 'summary') this.advisers.inSight.noteCompaction(item)
    if (!task) return
    if (item.type === 'message') {
      noteMessage(task, item, this.paths)
      this.#unlearned.add(task)
    }
    // A turn in which nothing happened leaves the task as it was.
    if (item.type === 'turn-end' && this.#unlearned.has(task)) task.ending = item.ending
    if (item.type === 'final-diff') takeAsNet(task, item.patch)
  }

  adviseOnPrompt(memory: Sources, task: Task, { text, time }: Prompt): Promise<Hint[]> {
    return this.advisers.askOnPrompt(memory, task, time, this.paths.relativise(printable(text)))
  }

  async adviseOnStep(memory: Sources, task: Task, step: AnalysedStep): Promise<Hint[]> {
    if (!step.lookups?.missing.length && !step.shell && step.effects.every(effect => effect.is === 'read')) return []
    this.#hasUnjudgedSteps ||= step.effects.some(effect => effect.is !== 'read')
    const timeline = timelineOf(task.steps)
    return this.#ask(memory, task, step.time, (adviser, context) => adviser.onStep?.(context, step, timeline))
  }

  async adviseOnReply(memory: Sources): Promise<Hint[]> {
    const task = this.#tasks.open
    const last = task?.steps.at(-1)
    const reached = this.advisers.takeReached()
    if (!task || !last || !(this.#hasUnjudgedSteps || reached.size > 0)) return []
    const timeline = this.#hasUnjudgedSteps && timelineOf(task.steps)
    this.#hasUnjudgedSteps = false
    return this.#ask(memory, task, last.time, async (adviser, context) => {
      const paths = reached.get(adviser)
      if (paths) await adviser.onReach?.(context, paths)
      if (timeline) await adviser.onReply?.(context, timeline)
    })
  }

  async adviseAfterCompaction(memory: Sources, saved: Entry[], time: number): Promise<Hint[]> {
    const task = this.#tasks.open
    return task ? this.#ask(memory, task, time, (adviser, context) => adviser.afterCompaction?.(context, saved)) : []
  }

  /** The tasks with news since they were last taken. */
  get unlearned(): Task[] {
    return [...this.#unlearned]
  }

  /** Hands over the tasks with news since they were last taken: those that have ended, and if asked the open one. */
  takeUnlearned(openToo: boolean): Task[] {
    const tasks = this.unlearned.filter(task => openToo || task !== this.#tasks.open)
    for (const task of tasks) this.#unlearned.delete(task)
    return tasks
  }

  /** Lets go of the tasks that are not stored yet. The next step or prompt starts a new one. */
  dropTasks(): void {
    this.#unlearned.clear()
    this.#tasks = this.#newTasks()
  }

  /** For tasks that could not be stored, so that a later turn tries again. */
  giveBack(tasks: Task[]): void {
    for (const task of tasks) this.#unlearned.add(task)
  }

  async #ask(...question: Parameters<Advisers['ask']>): Promise<Hint[]> {
    const hints = await this.advisers.ask(...question)
    if (hints.length > 0) this.#unlearned.add(question[1])
    return hints
  }
}

function takeAsNet(task: Task, patch: string): void {
  const changes = parsePatchText(patch)
  if (changes.length === 0 && patch.trim() !== '') return
  task.net = new Map(changes.map(({ path, op, hunks }) => [path, { op: op === 'overwrite' ? 'update' : op, hunks }]))
  task.netIsWhole = true
}
