import type { Repo } from '../../git/git.ts'
import type { SessionItem } from '../../sessions/types.ts'
import type { Db } from '../../store/db.ts'
import { type OffPeriod, offPeriods, overlaps } from '../../store/off.ts'
import type { Entry } from '../../store/record-type.ts'
import type { LiveFeed } from './live-feed.ts'

/** Past this, a session whose store will not open is left to `tmem capture`. */
const MOST_WAITING = 5000

/**
 * Lets a session's logged items through to its feed. They wait until the store is open, since it knows the bounds of
 * the session's earlier tasks. Nothing passes from a time when tmem was off, which any process may switch at any moment.
 */
export class Intake {
  readonly #feed: LiveFeed
  /** From before this worker knew the session, and stored then. */
  #earlier: SessionItem[] = []
  /** None once the store has been opened. */
  #waiting: SessionItem[] | undefined = []
  #periods: OffPeriod[] | undefined
  /** Whether the latest item with a time was from a time off. */
  #wasOff = false

  constructor(feed: LiveFeed) {
    this.#feed = feed
  }

  addEarlier(items: SessionItem[]): void {
    this.#earlier.push(...items)
  }

  /** As of the last look. */
  get isOff(): boolean {
    return this.#periods?.at(-1)?.to === Number.POSITIVE_INFINITY
  }

  /** Returns whether tmem is on. If it was off at all since the last look, what is not yet stored is dropped. */
  lookAtSwitch(repo: Repo): boolean {
    const periods = offPeriods(repo)
    const hasMoved = this.#periods && this.#periods.length !== periods.length
    this.#periods = periods
    if (hasMoved || this.isOff) this.#feed.dropTasks()
    return !this.isOff
  }

  /** Passes on what has waited. There is no `db` while tmem is off. */
  async open(db: Db | undefined): Promise<void> {
    const [earlier, waiting = []] = [this.#earlier.splice(0), this.#waiting?.splice(0)]
    if (db) this.#waiting = undefined
    for (const item of earlier) await this.#pass(item)
    if (db && earlier.length > 0) this.#feed.resume(db)
    for (const item of waiting) await this.#pass(item)
  }

  /** Returns what to store at once. */
  async take(item: SessionItem): Promise<Entry[]> {
    if (!this.#waiting || this.isOff) return this.#pass(item)
    if (this.#waiting.push(item) > MOST_WAITING) [this.#earlier, this.#waiting] = [[], []]
    return []
  }

  async #pass(item: SessionItem): Promise<Entry[]> {
    if ('time' in item) this.#wasOff = overlaps(this.#periods ?? [], item.time, item.time)
    if (!this.isOff && !this.#wasOff) return this.#feed.take(item)
    this.#feed.dropTasks()
    // These only tell which hints the model can still see.
    if (item.type === 'hint' || item.type === 'compaction') await this.#feed.take(item)
    return []
  }
}
