import type { Repo } from '../../git/git.ts'
import { markRunning } from '../../store/running.ts'

/** By then the host has had its hints, and is waiting for the model. */
const QUIET_MS = 100
/** For calls that follow each other with no pause, as in a code-mode program. */
const LONGEST_DELAY_MS = 5000
/** A draft costs more with each step of its task, so a long task has fewer. */
const GAP_MS_A_STEP = 5

/** Marks a session as running, and picks the moments for its drafts, so that a kill loses only the last moment. */
export class RunningTurn {
  readonly #sessionId: string
  readonly #draft: () => void
  #unmark: (() => void) | undefined
  #timer: NodeJS.Timeout | undefined
  #firstNews = 0
  #lastDraft = Number.NEGATIVE_INFINITY

  constructor(sessionId: string, draft: () => void) {
    this.#sessionId = sessionId
    this.#draft = draft
  }

  mark(repo: Repo): void {
    this.#unmark ??= markRunning(repo, this.#sessionId)
  }

  unmark(): void {
    this.#unmark?.()
    this.#unmark = undefined
  }

  /** `steps` are those of the open task. */
  noteNews(steps: number): void {
    const now = performance.now()
    if (!this.#unmark || (this.#timer && now - this.#firstNews > LONGEST_DELAY_MS)) return
    if (!this.#timer) this.#firstNews = now
    clearTimeout(this.#timer)
    const draft = (): void => {
      this.#timer = undefined
      this.#lastDraft = performance.now()
      this.#draft()
    }
    this.#timer = setTimeout(draft, Math.max(QUIET_MS, this.#lastDraft + steps * GAP_MS_A_STEP - now)).unref()
  }

  stopDrafts(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
  }
}
