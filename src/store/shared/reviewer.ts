import type { Repo } from '../../git/git.ts'
import type { Db } from '../db.ts'
import { Review } from './review.ts'
import { Shown } from './shown.ts'

/** How much of a large repository is read. What a turn's end does not reach, the next `sync` does. */
const REACH = {
  whole: { commits: 1000, chars: Number.POSITIVE_INFINITY },
  atTurn: { commits: 50, chars: 8 * 1024 * 1024 },
}

/** Holds many things against what the repository shows. It runs Git only for what is asked. */
export class Reviewer {
  readonly #db: Db
  readonly #shown: Shown
  readonly #mostChars: number

  constructor(db: Db, repo: Repo, reach: keyof typeof REACH = 'whole') {
    this.#db = db
    this.#shown = new Shown(repo, REACH[reach].commits)
    this.#mostChars = REACH[reach].chars
  }

  /** `judge` is called again until all that it asks about has been read, so it must change nothing. */
  async each<Item, Result>(items: Item[], judge: (item: Item, review: Review) => Result): Promise<Result[]> {
    // The first item asks for what all will need, which spares the others a round.
    for (let some = items.slice(0, 1); ; some = items) {
      const results = some.map(item => judge(item, new Review(this.#db, this.#shown)))
      if (!(await this.#shown.settle(this.#mostChars)) && some.length === items.length) return results
    }
  }
}
