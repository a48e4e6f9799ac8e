import type { Lines } from '../lines.ts'
import { diagnostic, type Finding, type Groups, gaveUp, passed, type Row, tally, unformatted } from '../row.ts'

const HEADING = /^(?:error|warning)(?:\[\w+\])?: /

function compilerMessage([message, level, code, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const file = lines.near(at, 2, /^--> (.+?):\d+:\d+$/, HEADING)?.[1]
  if (!file && !code) return undefined
  const note = code
    ? undefined
    : lines.near(
        at,
        30,
        /^= (?:note: `(?:#\[\w+\(|-D )([\w:-]+)|help: for further information visit \S+#(\w+)$)/,
        HEADING,
      )
  const lint = (note?.[1] ?? note?.[2])?.replace('clippy::', '').replaceAll('-', '_')
  const nature = lint ? 'style' : undefined
  return diagnostic(level, { category: code || lint || level, message, text, files: [file ?? ''], nature })
}

function panic([, thread, file]: Groups, lines: Lines, at: number): Finding {
  const message = lines.text(at + 1)
  const symbol = thread === 'main' ? undefined : thread.split('::').at(-1)
  return { says: 'crashed', error: { category: 'panic', message, text: message, files: [file], symbol } }
}

export const RUST: Row[] = [
  {
    tool: 'cargo',
    rules: [
      [/^error: (?:could not compile|aborting due to|(?:doc)?test failed, to rerun|\d+ targets? failed).*$/, gaveUp],
      [/^(error|warning)(?:\[(E\d+)\])?: (.*)$/, compilerMessage],
      [/^thread '([^']*)'(?: \(\d+\))? panicked at (.+?):\d+:\d+:$/, panic],
      [
        /^test (.+) \.\.\. (ok|FAILED)$/,
        ([, name, word]) => {
          const id = name.replace(/ \(line \d{1,9}\)| - should panic$/, '')
          return word === 'ok' ? { passedTest: id } : { says: 'failed', failedTest: id }
        },
      ],
      [/^test result: (?:ok|FAILED)\. (.*)$/, ([, counts]) => tally(counts)],
      // Where something runs next, the build's end is not the command's.
      [
        /^Finished `?(?:dev|release)`? (?:profile )?\[/,
        (_, lines, at) => (lines.text(at + 1).startsWith('Running') ? {} : passed()),
      ],
      [
        /^error: ((?:could not find `Cargo\.toml`|no matching package named|failed to (?:load|get|download|select) ).*)$/,
        ([message, text]) => ({
          says: 'failed',
          error: { category: 'manifest', message, text, nature: 'environment' },
        }),
      ],
    ],
  },
  { tool: 'rustfmt', rules: [[/^Diff in (.+?)(?::| at line )\d+:$/, ([message, file]) => unformatted(message, file)]] },
]
