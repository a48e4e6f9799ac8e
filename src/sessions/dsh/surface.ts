import { list, number } from '../json.ts'
import type { Compaction } from '../types.ts'

type Shown = Pick<Compaction, 'callIds' | 'hintIds'>

/** Far more results than any context window holds. */
const MOST_SHOWN = 10_000

/** The results and hints that the model can still see, by their events' `seq`. */
export class Surface {
  readonly #shown = new Map<number, Shown>()

  add(seq: number, shown: Shown): void {
    this.#shown.set(seq, shown)
    if (this.#shown.size <= 2 * MOST_SHOWN) return
    for (const old of [...this.#shown.keys()].slice(0, MOST_SHOWN)) this.#shown.delete(old)
  }

  /** A pruned result takes its original's place, and a later summary names it by the new `seq`. */
  replace(oldSeq: number, seq: number, callId: string): void {
    this.add(seq, this.#shown.get(oldSeq) ?? { callIds: [callId], hintIds: [] })
    if (oldSeq !== seq) this.#shown.delete(oldSeq)
  }

  compact(how: Compaction['how'], shadowedSeqs: unknown): Compaction {
    const dropped: Shown[] = []
    for (const seq of this.#among(shadowedSeqs)) {
      const shown = this.#shown.get(seq)
      if (shown) dropped.push(shown)
      if (how === 'summary') this.#shown.delete(seq)
    }
    const callIds = dropped.flatMap(shown => shown.callIds)
    return { type: 'compaction', how, callIds, hintIds: dropped.flatMap(shown => shown.hintIds) }
  }

  /** On disk a list of seqs can hold inclusive pairs, which are never expanded. */
  #among(seqs: unknown): Set<number> {
    const found = new Set<number>()
    for (const entry of list(seqs)) {
      if (typeof entry === 'number') found.add(entry)
      const [from, to] = list(entry).map(number)
      if (from === undefined || to === undefined) continue
      for (const seq of this.#shown.keys()) if (seq >= from && seq <= to) found.add(seq)
    }
    return found
  }
}
