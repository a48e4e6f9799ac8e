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
    const seqs = list(shadowedSeqs).flatMap(entry => this.#seqsIn(entry))
    const dropped = [...new Set(seqs)].flatMap(seq => this.#shown.get(seq) ?? [])
    if (how === 'summary') for (const seq of seqs) this.#shown.delete(seq)
    const callIds = dropped.flatMap(shown => shown.callIds)
    return { type: 'compaction', how, callIds, hintIds: dropped.flatMap(shown => shown.hintIds) }
  }

  /** On disk a list of seqs can hold inclusive pairs, which are never expanded. */
  #seqsIn(entry: unknown): number[] {
    if (typeof entry === 'number') return [entry]
    const [from = 0, to = -1] = list(entry).map(number)
    return [...this.#shown.keys()].filter(seq => seq >= from && seq <= to)
  }
}
