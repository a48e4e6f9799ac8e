/** What rules find. */
import type { Finding, RawError } from './row.ts'

/** A failed test, with as much as is known of it. */
export function failure(failedTest: string | undefined, error?: RawError, through?: number): Finding {
  return { says: 'failed', ...(failedTest && { failedTest }), ...(error && { error }), ...(through && { through }) }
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
