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

export const passed = (): Finding => ({ says: 'passed' })
export const failed = (): Finding => ({ says: 'failed' })
export const ranNothing = (): Finding => ({ says: 'ran-nothing' })

/** Readers for the commonest rules. The first group is the test, the counts, the file, what is missing or the text. */
type Reader = (groups: Groups) => Finding
export const testFailed: Reader = ([, id]) => ({ says: 'failed', failedTest: id })
export const tallied: Reader = ([, counts]) => tally(counts)
export const problemsCounted: Reader = ([, errors, warnings]) => counted(errors, warnings)
export const fileUnformatted: Reader = ([message, file = '']) => unformatted(message, file)

export function launch(category: string): Reader {
  return ([message, missing]) => cannotLaunch(category, message, missing)
}

export function lacks(category: string, wording?: string): Reader {
  return ([message, text]) => lacking(category, message, wording ?? text)
}

export function stated(says: 'failed' | 'crashed', category: string): Reader {
  return ([message, text]) => ({ says, error: { category, message, text } })
}

export function gaveUp([message]: [string, ...string[]]): Finding {
  return { says: 'gave-up', error: { category: 'wrapper', message, text: message, weight: 'wrapper' } }
}

export function cannotLaunch(category: string, message: string, missing?: string, program?: string): Finding {
  return { says: 'crashed', error: { category, message, text: missing || message, missing, program, nature: 'launch' } }
}

export function lacking(category: string, message: string, text: string): Finding {
  return { says: 'failed', error: { category, message, text, nature: 'environment' } }
}

/** A compiler's or linter's finding, as printed. */
export interface Remark extends Pick<RawError, 'message' | 'text' | 'symbol' | 'missing' | 'nature'> {
  level?: string
  rule?: string | undefined
  file: string
  line?: string | undefined
  source?: string | undefined
}

const POSITION = /\b(lines? )\d{1,9}(?:-\d{1,9})?|\b\d{1,9}-\d{1,9}( lines)|(\.[a-z]{1,5}):\d[\d:-]{0,20}/g

/** Only an error fails the run. With no level, it is one. */
export function compiled({ level, rule: given, file, line, source, ...rest }: Remark): Finding {
  const [isError, rule] = [!level || /error|fatal|错误/i.test(level), given || 'compile']
  const diagnostic: Finding['diagnostic'] = {
    rule,
    file,
    ...(line && { line: Number(line) }),
    message: rest.text.replace(POSITION, (_, before = '', after = '', ending) => ending ?? `${before}N${after}`),
    severity: isError ? 'error' : 'warning',
    isStyle: rest.nature === 'style',
    ...(source && { source }),
  }
  const error = { ...rest, category: rule, files: [file] }
  return isError ? { says: 'failed', error, diagnostic } : { error: { ...error, weight: 'warning' }, diagnostic }
}

export function linted(remark: Remark): Finding {
  return compiled({ ...remark, nature: 'style' })
}

export function unformatted(message: string, file: string, rule = 'format'): Finding {
  return linted({ rule, message, text: 'not formatted', file })
}

/** A tool's own count. It passes unless it counts an error. */
export function counted(errors: string | number, warnings: string | number = 0, rules: string[] = []): Finding {
  const problems = { errors: Number(errors), warnings: Number(warnings), rules }
  return { says: problems.errors > 0 ? 'failed' : 'passed', problems }
}

/** From a count of all the tests that ran. */
export function closingOutOf(run: string, bad: number, skipped: number): Finding {
  return closing(Math.max(0, Number(run) - bad - skipped), bad, skipped)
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
