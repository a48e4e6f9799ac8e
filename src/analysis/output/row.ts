import type { Lines } from './lines.ts'
import type { Diagnostic, ErrorSignature, OutputReading, Problems } from './types.ts'

/** One tool. A line goes to the first rule, of the first row, that matches it and finds something. */
export interface Row {
  tool: string
  /** Something that each of its lines holds. It spares other lines the rules that start with a wildcard. */
  cue?: RegExp
  rules: Rule[]
}

export const row = (tool: string, rules: Rule[]): Row => ({ tool, rules })
export const cuedRow = (tool: string, cue: RegExp, rules: Rule[]): Row => ({ tool, cue, rules })

/**
 * A pattern for a trimmed line, and what that line means. All patterns are joined into one gate, so each starts
 * with `^` and has no flag, named group or back reference. A rule that looks around must stop at its own like.
 */
export type Rule = [pattern: RegExp, read: (groups: Groups, lines: Lines, at: number) => Finding | undefined]

/** The whole line, then its groups. One that did not take part is empty. */
export type Groups = [string, string, string, string, string, string, ...string[]]

export interface Finding {
  /**
   * `crashed` fails the run unless a passing line follows, as tests log the errors that they provoke.
   * `gave-up` is a wrapper's word that something under it failed.
   */
  says?: 'passed' | 'tests-passed' | 'ran-nothing' | 'failed' | 'crashed' | 'gave-up'
  tests?: NonNullable<OutputReading['tests']>
  failedTest?: string
  error?: RawError
  /** Where the error is a compiler's or linter's finding. */
  diagnostic?: Omit<Diagnostic, 'tool'>
  problems?: Problems
  rewroteFiles?: boolean
  /** A crash tied to no failure. Before a runner's counts, it is one that a test provoked and logged. */
  stray?: boolean
  /** The last line that the rule took for itself. */
  through?: number
}

/** An error as a row read it. What it leaves out is worked out from the text. */
export interface RawError {
  category: string
  message: string
  /** The message without its location, level and category. */
  text: string
  files?: string[]
  symbol?: string | undefined
  missing?: string | undefined
  program?: string | undefined
  nature?: ErrorSignature['nature'] | undefined
  /**
   * `echo` tells less than an error: the cause in a chain, or a summary of what was printed in full.
   * `link` is an exception that only led to another, or wraps it. Many faults share one.
   * `aside` is the complaint of a program that may have nothing to do with the failure.
   */
  weight?: 'echo' | 'link' | 'aside' | 'warning' | 'wrapper' | undefined
}
