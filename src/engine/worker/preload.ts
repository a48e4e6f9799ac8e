/** Loads, while nobody waits, what a hint or the turn's end would otherwise load first. */

import { extname } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import { redactDeep } from '../../analysis/redact/index.ts'
import { readInTree } from '../../git/tree.ts'
import { outlineOf } from '../../symbols/index.ts'
import type { Memory } from '../memory.ts'

/** Enough of a file for the parser's own code to be compiled. */
const SAMPLE_CHARS = 2000

const LOADED = new Set<string>()
let queue: Promise<unknown> = Promise.resolve()

/** V8 compiles a pattern at its first use, once for each width of character, and again to machine code at its second. */
export function preloadPatterns(): void {
  if (LOADED.has('patterns')) return
  for (const mark of ['x', 'x', '✖', '✖']) {
    const text = `${mark} one\nTypeError: two\n    at three (four.js:5:6)\n`
    later('patterns', () => readOutput(text))
    later('patterns', () => redactDeep([text]))
  }
}

/** The co-change model reads its history at its first question. */
export function preloadPartners(memory: Memory): void {
  later('partners', async () => (await memory.partners())?.partners(''))
}

/** The parser of each language that a step has edited. */
export function preloadParsers({ repo }: Memory, step: AnalysedStep): void {
  for (const path of pathsChangedBy(step)) {
    if (!LOADED.has(extname(path)))
      later(extname(path), () => outlineOf(path, readInTree(repo, path)?.slice(0, SAMPLE_CHARS) ?? ''))
  }
}

/** One piece at a time, with the host's messages in between. What fails here fails again where it is needed. */
function later(name: string, work: () => unknown): void {
  LOADED.add(name)
  queue = queue
    .then(() => setImmediate())
    .then(work)
    .catch(() => {})
}
