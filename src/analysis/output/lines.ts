import { stripVTControlCharacters } from 'node:util'
import { type BareLine, bareLines } from './prefixes.ts'

/** Longer lines are minified code or data. They read as blank. */
const LONGEST_LINE = 8000

/** An output's lines, trimmed and without colours or a runner's prefixes. Lines before the first and past the last are blank. */
export class Lines {
  readonly count: number
  readonly #lines: BareLine[]

  constructor(output: string) {
    const coloured = output.includes('\x1b')
    const lines = output
      .replace(/^\uFEFF/, '')
      .split(/[\r\u2028\u2029]/.test(output) ? /\r?\n|[\r\u2028\u2029]/ : '\n')
      .map(line => {
        if (line.length > LONGEST_LINE) return ''
        return coloured ? stripVTControlCharacters(line) : line
      })
    this.#lines = bareLines(lines)
    this.count = this.#lines.length
  }

  text(at: number): string {
    return this.#lines[at]?.text.trim() ?? ''
  }

  /** The task or service that printed it, where a runner says so. */
  label(at: number): string {
    return this.#lines[at]?.label ?? ''
  }

  indented(at: number): boolean {
    return /^[ \t]/.test(this.#lines[at]?.text ?? '')
  }

  /** The nearest match within `reach` lines after `from`, or before it if negative, short of a line like `stop`. */
  near(from: number, reach: number, pattern: RegExp, stop?: RegExp): (RegExpExecArray & { line: number }) | undefined {
    const step = Math.sign(reach)
    for (let at = from + step; at !== from + reach + step && at >= 0 && at < this.count; at += step) {
      const text = this.text(at)
      const match = pattern.exec(text)
      if (match) return Object.assign(match, { line: at })
      if (stop?.test(text)) break
    }
    return undefined
  }
}

/** The file and line that rustc, Ruff and Deno print under a message. */
export const ARROW_PLACE = /^--> (.+?):(\d+):\d+$/

/** The code at `line`, in the numbered excerpt that rustc and Ruff print under a message. */
export function excerptLine(lines: Lines, from: number, line: string | undefined, stop: RegExp): string | undefined {
  for (let at = from + 1; at < from + 12 && !stop.test(lines.text(at)); at++) {
    const [, number, code] = /^(\d+) +\|(.*)$/.exec(lines.text(at)) ?? []
    if (number && number === line) return code?.trim()
  }
  return undefined
}
