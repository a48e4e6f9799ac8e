import type { Repo } from '../../git/git.ts'
import { type OffPeriod, offPeriods, overlaps } from '../../store/off.ts'

/** One session's view of `tmem off`, which may be switched at any moment, from any process. */
export class OffSwitch {
  readonly #dropTasks: () => void
  #periods: OffPeriod[] | undefined

  constructor(dropTasks: () => void) {
    this.#dropTasks = dropTasks
  }

  /** As of the last look. */
  get isOff(): boolean {
    return this.#periods?.at(-1)?.to === Number.POSITIVE_INFINITY
  }

  /** Returns whether tmem is on. If it was off at all since the last look, what is not yet stored is dropped. */
  look(repo: Repo): boolean {
    const periods = offPeriods(repo)
    const hasMoved = this.#periods && this.#periods.length !== periods.length
    this.#periods = periods
    if (hasMoved || this.isOff) this.#dropTasks()
    return !this.isOff
  }

  wasOffAt(time: number): boolean {
    return overlaps(this.#periods ?? [], time, time)
  }
}
