import { compiled, failure, linted } from '../findings.ts'
import { ARROW_PLACE, excerptLine, type Lines } from '../lines.ts'
import { fileUnformatted, gaveUp, lacks, passed, tallied, testFailed } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

const HEADING = /^(?:error|warning)(?:\[\w+\])?: /
const LINT_NOTE = /^= (?:note: `(?:#\[\w+\(|-[DW] )([\w:-]+)|help: for further information visit \S+#(\w+)$)/

/** rustc names a lint only where it first fires in a run. */
const LINTS_BY_WORDING: [string, RegExp][] = [
  ['unused_imports', /^unused imports?:/],
  ['unused_variables', /^unused variable:/],
  ['unused_mut', /^variable does not need to be mutable/],
  ['unused_must_use', /^unused .* that must be used$/],
  ['dead_code', / never (?:used|read|constructed)$/],
  ['deprecated', /^use of deprecated /],
]

function compilerMessage([message, level, code, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const [, file = '', line] = lines.near(at, 2, ARROW_PLACE, HEADING) ?? []
  if (!file && !code) return undefined
  const remark = { level, message, text, file, line, source: excerptLine(lines, at, line, HEADING) }
  if (code) return compiled({ ...remark, rule: code })
  const note = lines.near(at, 40, LINT_NOTE, HEADING)
  const lint =
    LINTS_BY_WORDING.find(([, wording]) => wording.test(text))?.[0] ??
    (note?.[1] ?? note?.[2])?.replace('clippy::', '').replaceAll('-', '_')
  return lint ? linted({ ...remark, rule: lint }) : compiled(remark)
}

function panic([, thread, file]: Groups, lines: Lines, at: number): Finding {
  const message = lines.text(at + 1)
  const symbol = thread === 'main' ? undefined : thread.split('::').at(-1)
  return { says: 'crashed', error: { category: 'panic', message, text: message, files: [file], symbol } }
}

export const RUST: Row[] = [
  row('cargo', [
    [
      /^error: (?:could not compile|aborting due to|(?:doc)?test failed, to rerun|test run failed|\d+ targets? failed).*$/,
      gaveUp,
    ],
    [
      /^warning: `[^`]+` \([^)]*\) generated (\d{1,9}) warnings?(?: \((\d{1,9}) duplicates?\))?/,
      ([, all, repeated]) => ({ problems: { errors: 0, warnings: Number(all) - Number(repeated), rules: [] } }),
    ],
    [/^(error|warning)(?:\[(E\d+)\])?: (.*)$/, compilerMessage],
    [/^thread '([^']*)'(?: \(\d+\))? panicked at (.+?):\d+:\d+:$/, panic],
    [/^test (.+?)(?: \(line \d{1,9}\))?(?: - should panic)? \.\.\. FAILED$/, testFailed],
    // The closing list is all that `tail` or `-q` leaves of the names.
    [
      /^\w+(?:::\w+)+$/,
      ([id], lines, at) => (lines.near(at, -100, /^failures:$/, /^(?![\w:]+$)/) ? failure(id) : undefined),
    ],
    [/^(?:FAIL|SIG[A-Z]+|TIMEOUT) \[ *[\d.]+s\] (?:\([^)]*\) )?\S+ (\S+)$/, testFailed],
    [/^Summary \[ *[\d.]+s\] [\d/]+ tests? run: (.*)$/, tallied],
    [/^test result: (?:ok|FAILED)\. (.*)$/, tallied],
    // Where something runs next, the build's end is not the command's.
    [
      /^Finished `?(?:dev|release)`? (?:profile )?\[/,
      (_, lines, at) => (lines.text(at + 1).startsWith('Running') ? {} : passed()),
    ],
    [
      /^error: ((?:could not find `Cargo\.toml`|no matching package named|failed to (?:load|get|download|select) ).*)$/,
      lacks('manifest'),
    ],
  ]),
  row('rustfmt', [[/^Diff in (.+?)(?::| at line )\d+:$/, fileUnformatted]]),
]
