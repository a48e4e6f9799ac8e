import { stripVTControlCharacters } from 'node:util'

/** Longer lines are minified code or data. They read as blank. */
const LONGEST_LINE = 8000

/** An output's lines, trimmed and without colours. Lines before the first and past the last are blank. */
export class Lines {
  readonly count: number
  readonly #lines: string[]

  constructor(output: string) {
    const coloured = output.includes('\x1b')
    this.#lines = output.split(/[\r\u2028\u2029]/.test(output) ? /\r?\n|[\r\u2028\u2029]/ : '\n').map(line => {
      if (line.length > LONGEST_LINE) return ''
      return coloured ? stripVTControlCharacters(line) : line
    })
    this.count = this.#lines.length
  }

  text(at: number): string {
    return this.#lines[at]?.trim() ?? ''
  }

  indented(at: number): boolean {
    return /^[ \t]/.test(this.#lines[at] ?? '')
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
