import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import type { Hunk, Prompt, SessionHeader } from '../../sessions/types.ts'
import type { AnalysedStep } from '../effects.ts'
import { isFollowUp } from './prompts.ts'

/** What a task did to one file, from its start to its end. */
export interface NetChange {
  op: 'create' | 'update' | 'delete'
  hunks: Hunk[]
}

export interface Task {
  id: string
  sessionId: string
  time: number
  prompt: string
  steps: AnalysedStep[]
  /** Characters of prompts, calls and results. */
  size: number
  /** What Git or the disk says of the files that were watched. */
  net: Map<string, NetChange>
  /** Whether a file that `net` lacks is known to be unchanged. */
  netIsWhole: boolean
}

/** Groups a session's prompts and steps into tasks. */
export class Tasks {
  readonly #header: SessionHeader
  #open: Task | undefined

  constructor(header: SessionHeader) {
    this.#header = header
  }

  get open(): Task | undefined {
    return this.#open
  }

  /** Returns the task that the prompt belongs to. */
  addPrompt({ id, text, time }: Prompt): Task {
    const task = this.#open && isFollowUp(text) ? this.#open : this.#start(id, text, time)
    task.size += text.length
    return task
  }

  /** Returns the task that the step belongs to. One that outgrows the limits goes on as a new part. */
  addStep(step: AnalysedStep): Task {
    const open = this.#open
    const hasRoom = open && open.steps.length < LIMITS.taskSteps && open.size < LIMITS.taskChars
    const task = hasRoom ? open : this.#start(`${step.n}:${step.callId}`, open?.prompt ?? '', step.time)
    task.steps.push(step)
    task.size += step.size
    return task
  }

  #start(anchor: string, prompt: string, time: number): Task {
    const { id: sessionId, startedAt } = this.#header
    const id = digest(sessionId, anchor)
    this.#open = {
      id,
      sessionId,
      time: time || startedAt,
      prompt,
      steps: [],
      size: 0,
      net: new Map(),
      netIsWhole: false,
    }
    return this.#open
  }
}
