import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Ending, Hunk, Prompt, SessionHeader } from '../../sessions/types.ts'
import type { AnalysedStep } from '../effects.ts'
import { noteIn } from '../remembering.ts'
import type { Commit } from './git-output.ts'
import { isFollowUp } from './prompts.ts'

const MOST_STEPS_BEFORE = 20

/** What a task did to one file, from its start to its end. */
export interface NetChange {
  op: 'create' | 'update' | 'delete'
  hunks: Hunk[]
}

/** A prompt, and how the model closed its work on it. */
export interface Turn {
  /** Empty where something else woke the model. */
  prompt: string
  /** How many of the task's steps came before the prompt. */
  start: number
  /** How many came before its closing message. */
  end?: number
  /** Empty where the turn was cut short. */
  closing: string
  /** The last things that the model said between its steps. */
  remarks?: string[]
}

export interface Task {
  id: string
  sessionId: string
  isSubagent: boolean
  /** For a subagent: the session that started it. */
  parentId: string
  /** Where its session started. */
  cwd: string
  time: number
  /** The time of its latest prompt or step. */
  lastTime: number
  prompt: string
  /** The first is that of `prompt`, and the others are its follow-ups. */
  turns: Turn[]
  /** How its latest turn ended. None where no end was seen: a kill, a power cut, a log that stops or a trajectory. */
  ending?: Ending | undefined
  /** None where it kept no todo list. */
  openTodos?: string[]
  /** What its subagents sent back. */
  reports: string[]
  /** The branch that Git last named in the session, if it named any. */
  branch: string
  /** The secrets that its session has shown so far. All tasks of the session hold the same set. */
  secrets: Set<string>
  /** Those that Git's output named. */
  commits: Commit[]
  steps: AnalysedStep[]
  /** The last steps of the task before it in its session. A failure there may be mended here. */
  stepsBefore: AnalysedStep[]
  /** The id of the task that made those steps. */
  taskBefore?: string | undefined
  /** Characters of prompts, calls and results. */
  size: number
  /** What Git or the disk says of the files that were watched. */
  net: Map<string, NetChange>
  /** Whether a file that `net` lacks is known to be unchanged. */
  netIsWhole: boolean
}

/** What the store has under a task's id. */
export type StoredTasks = (id: string) => StoredTask | undefined

interface StoredTask {
  isForgotten: boolean
  /** Whether it took in this prompt, which came after so many of its steps. */
  tookIn(prompt: string, steps: number): boolean
}

/**
 * Groups a session's prompts and steps into tasks. A task that is stored or forgotten keeps its bounds, whichever
 * release drew them: else its work would be stored twice, or come back under another id.
 */
export class Tasks {
  readonly #header: SessionHeader
  readonly #stored: StoredTasks
  #open: Task | undefined

  constructor(header: SessionHeader, stored: StoredTasks) {
    this.#stored = stored
    this.#header = header
  }

  get open(): Task | undefined {
    return this.#open
  }

  /** Returns the task that the prompt belongs to. */
  addPrompt({ id, text, time }: Prompt): Task {
    const open = this.#open
    const task = open && this.#continues(open, id, text) ? open : this.#start(id, text, time)
    if (task === open) task.turns.push({ prompt: text, start: task.steps.length, closing: '' })
    task.lastTime = Math.max(task.lastTime, time)
    task.size += text.length
    return task
  }

  /** Returns the task that the step belongs to. One that outgrows the limits goes on as a new part. */
  addStep(step: AnalysedStep): Task {
    const open = this.#open
    const hasRoom = open && open.steps.length < LIMITS.taskSteps && open.size < LIMITS.taskChars
    const task = hasRoom ? open : this.#start(`${step.n}:${step.callId}`, this.#remembered()?.prompt ?? '', step.time)
    task.lastTime = Math.max(task.lastTime, step.time)
    task.steps.push(step)
    task.size += step.size
    return task
  }

  #continues(open: Task, promptId: string, text: string): boolean {
    const { prompt = '', closing = '' } = open.turns.at(-1) ?? {}
    const follows = !noteIn(open.prompt) && !noteIn(text) && isFollowUp(text, `${prompt}\n${closing}`)
    const joins = follows || !!this.#stored(open.id)?.tookIn(text, open.steps.length)
    return joins && !this.#stored(digest(open.sessionId, promptId))
  }

  /** The open task, unless it was forgotten: then nothing of it may pass to the next. */
  #remembered(): Task | undefined {
    return this.#open && !this.#stored(this.#open.id)?.isForgotten ? this.#open : undefined
  }

  #start(anchor: string, prompt: string, time: number): Task {
    const { id: sessionId, startedAt, isSubagent, parentId = '', cwd } = this.#header
    const id = digest(sessionId, anchor)
    const before = this.#remembered()
    this.#open = {
      id,
      sessionId,
      isSubagent,
      parentId,
      cwd,
      time: time || startedAt,
      lastTime: time || startedAt,
      prompt,
      turns: [{ prompt, start: 0, closing: '' }],
      reports: [],
      branch: this.#open?.branch ?? '',
      secrets: this.#open?.secrets ?? new Set(),
      commits: [],
      steps: [],
      stepsBefore: before?.steps.length ? before.steps.slice(-MOST_STEPS_BEFORE) : (before?.stepsBefore ?? []),
      taskBefore: before?.steps.length ? before.id : before?.taskBefore,
      size: 0,
      net: new Map(),
      netIsWhole: false,
    }
    return this.#open
  }
}
