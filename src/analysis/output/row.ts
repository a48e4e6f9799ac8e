import type { Lines } from './lines.ts'
import type { ErrorSignature, OutputReading } from './types.ts'

/** One tool. A line goes to the first rule, of the first row, that matches it and finds something. */
export interface Row {
  tool: string
  /** Something that each of its lines holds. It spares other lines the rules that start with a wildcard. */
  cue?: RegExp
  rules: Rule[]
}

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
  passedTest?: string
  error?: Draft
  rewroteFiles?: boolean
  /** A crash tied to no failure. Before a runner's counts, it is one that a test provoked and logged. */
  stray?: boolean
  /** The last line that the rule took for itself. */
  through?: number
}

/** An error as a row read it. What it leaves out is worked out from the text. */
export interface Draft {
  category: string
  message: string
  /** The message without its location, level and category. */
  text: string
  files?: string[]
  symbol?: string | undefined
  missing?: string | undefined
  nature?: ErrorSignature['nature'] | undefined
  /** `echo` tells less than an error: the cause in a chain, or a summary of what was printed in full. */
  weight?: 'echo' | 'warning' | 'wrapper' | undefined
}

export const passed = (): Finding => ({ says: 'passed' })
export const failed = (): Finding => ({ says: 'failed' })
export const ranNothing = (): Finding => ({ says: 'ran-nothing' })

export function gaveUp([message]: [string, ...string[]]): Finding {
  return { says: 'gave-up', error: { category: 'wrapper', message, text: message, weight: 'wrapper' } }
}

export function cannotLaunch(category: string, message: string, missing?: string): Finding {
  return { says: 'crashed', error: { category, message, text: missing || message, missing, nature: 'launch' } }
}

export function styleError(category: string, message: string, file: string): Finding {
  return { says: 'failed', error: { category, message, text: '', files: [file], nature: 'style' } }
}

export function unformatted(message: string, file: string): Finding {
  return styleError('format', message, file)
}

/** A compiler's or linter's finding. Only an error fails the run. */
export function diagnostic(level: string, error: Draft): Finding {
  return /error/i.test(level) ? { says: 'failed', error } : { error: { ...error, weight: 'warning' } }
}

export function closing(passed: number, failed: number, skipped: number): Finding {
  const says = failed > 0 ? 'failed' : passed > 0 ? 'tests-passed' : 'ran-nothing'
  return { says, tests: { passed, failed, skipped } }
}

/** Reads counts such as `3 passed, 1 failed, 2 expected to fail`. */
export function tally(text: string): Finding {
  const total = (words: RegExp): number => [...text.matchAll(words)].reduce((sum, [, n]) => sum + Number(n), 0)
  return closing(
    total(/\b(\d{1,9}) (?:tests? )?(?:passed|passing|xpassed)/g),
    total(/\b(\d{1,9}) (?:tests? )?(?:failed|failing|failures?|errors?|exceptions?)/g),
    total(/\b(\d{1,9}) (?:tests? )?(?:skipped|ignored|pending|todo|xfailed|expected)/g),
  )
}
