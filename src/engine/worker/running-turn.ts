import type { Repo } from '../../git/git.ts'
import { markRunning } from '../../store/running.ts'

/** By then the host has had its hints, and is waiting for the model. */
const QUIET_MS = 100
/** For calls that follow each other with no pause, as in a code-mode program. */
const LONGEST_DELAY_MS = 5000

/** Marks a session as running, and picks the moments for its drafts, so that a kill loses only the last moment. */
export class RunningTurn {
  readonly #sessionId: string
  readonly #draft: () => void
  #unmark: (() => void) | undefined
  #timer: NodeJS.Timeout | undefined
  #firstNews = 0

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

  noteNews(): void {
    if (!this.#unmark) return
    if (!this.#timer) {
      this.#firstNews = performance.now()
      this.#timer = setTimeout(() => {
        this.#timer = undefined
        this.#draft()
      }, QUIET_MS).unref()
    } else if (performance.now() - this.#firstNews < LONGEST_DELAY_MS) this.#timer.refresh()
  }

  stopDrafts(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
  }
}
