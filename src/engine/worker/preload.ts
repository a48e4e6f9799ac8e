/** Loads, while nobody waits, what a hint or the turn's end would otherwise load first. */

import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import { hunksBetween } from '../../analysis/patch.ts'
import { redactDeep } from '../../analysis/redact/index.ts'
import { intentOf } from '../../analysis/task/title.ts'
import { termsOf } from '../../analysis/terms.ts'
import { once } from '../../base/once.ts'
import { readInTree } from '../../git/tree.ts'
import { outlineAhead } from '../../store/outlines.ts'
import type { Memory } from '../memory.ts'

/** A hook may come in the middle of a parse. So of a longer file only a sample is parsed, which loads its parser. */
const MOST_PARSED_CHARS = 20_000
const SAMPLE_CHARS = 2000
/** More files in one step are a script's work. */
const MOST_PARSED_FILES = 5

/** By then the host has had its hints for the step, and is waiting for the model. */
const AFTER_STEP_MS = 50

export class Preloader {
  #queue: Promise<unknown> = Promise.resolve()

  readonly promptPatterns = once(() => this.#later(() => termsOf(intentOf('Mend the totals in src/one.js'))))

  /** V8 compiles a pattern at its first use, once for each width of character, and to machine code at its second. */
  readonly patterns = once(() => {
    for (const mark of ['x', 'x', '✖', '✖']) {
      const text = `${mark} one\nTypeError: two\n    at three (four.js:5:6)\n`
      this.#later(() => readOutput(text))
      this.#later(() => redactDeep([text]))
      this.#later(() => hunksBetween(text, mark))
    }
  })

  /** The co-change model follows HEAD only once the turn is under way, and reads its history at its first question. */
  partners(memory: Memory): void {
    void sleep(AFTER_STEP_MS, undefined, { ref: false })
      .then(() => memory.updateHistory())
      .then(model => this.#later(() => model.partners('')))
      .catch(() => {})
  }

  /** The turn's end needs the symbols of each file that a step has edited. */
  outlines({ db, repo }: Memory, step: AnalysedStep): void {
    const paths = pathsChangedBy(step).slice(0, MOST_PARSED_FILES)
    if (paths.length === 0) return
    const outline = async (path: string): Promise<void> => {
      const text = readInTree(repo, path)
      if (text) await outlineAhead(db, path, text.length <= MOST_PARSED_CHARS ? text : text.slice(0, SAMPLE_CHARS))
    }
    void sleep(AFTER_STEP_MS, undefined, { ref: false }).then(() => {
      for (const path of paths) this.#later(() => outline(path))
    })
  }

  /** One piece at a time, with the host's messages in between. What fails here fails again where it is needed. */
  #later(work: () => unknown): void {
    this.#queue = this.#queue
      .then(() => setImmediate())
      .then(work)
      .catch(() => {})
  }
}
