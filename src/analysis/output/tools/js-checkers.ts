import type { Lines } from '../lines.ts'
import {
  type Draft,
  diagnostic,
  type Finding,
  failed,
  type Groups,
  gaveUp,
  passed,
  type Row,
  styleError,
  unformatted,
} from '../row.ts'

function biomeDiagnostic([, heading]: Groups, lines: Lines, at: number): Finding {
  const words = heading.split(' ').filter(word => word && !/^FIX(?:ABLE|ED)$/.test(word))
  const category = words.pop() ?? ''
  const file = words.join(' ').replace(/:\d{1,9}:\d{1,9}$/, '')
  const said = lines.near(at, 2, /^([×✖!⚠iℹ]) (.*)$/)
  const [message = heading, mark = '', text = ''] = said ?? []
  const through = said?.line ?? at
  if (!file && /^(?:check|ci|lint|format)$/.test(category)) return { ...gaveUp([text]), through }
  const nature = /^(?:lint|assist|format|organizeImports|suppressions)\b/.test(category) ? 'style' : undefined
  const error = {
    category,
    message: `${heading.trim()}: ${text || message}`,
    text,
    files: [file],
    nature,
  } satisfies Draft
  return { ...diagnostic(/[×✖]/.test(mark) ? 'error' : 'warning', error), through }
}

function eslintFinding([message, level, rest]: Groups, lines: Lines, at: number): Finding {
  const [text = '', rule] = rest.split(/ {2,}/)
  // The file heads its findings.
  const file = lines.near(at, -50, /^(?!\d+:\d+ )(.*)$/)?.[1] ?? ''
  const files = /\.\w+$/.test(file) ? [file] : []
  return diagnostic(level, { category: rule ?? 'parse', message, text, files, nature: rule ? 'style' : undefined })
}

export const JS_CHECKERS: Row[] = [
  {
    tool: 'tsc',
    cue: / TS\d/,
    rules: [
      [
        /^(?:(.+?)(?:\(\d+,\d+\):|:\d+:\d+ -) )?(error|warning) (TS\d+): (.*)$/,
        ([message, file, level, category, text]) => diagnostic(level, { category, message, text, files: [file] }),
      ],
    ],
  },
  {
    tool: 'biome',
    rules: [
      [/^([^━]+) ━{3,}$/, biomeDiagnostic],
      [
        /^(?:Checked|Formatted) \d+ files? in \S+(?: (?:(Fixed) \d+ files?|No fixes applied)\.)?$/,
        ([, fixed]) => ({ says: 'passed', rewroteFiles: fixed !== '' }),
      ],
      // These name their class even where `tail` has cut off their heading.
      [
        /^[×✖] (?:Formatter would have printed|File content differs from formatting).*$/,
        ([message]) => unformatted(message, ''),
      ],
      [
        /^[×✖] (?:The imports and exports are not sorted|Sort (?:these|the) import).*$/,
        ([message]) => styleError('assist/source/organizeImports', message, ''),
      ],
      [/^[×✖] (Some (?:errors|warnings) were emitted.*)$/, ([, text]) => gaveUp([text])],
    ],
  },
  {
    tool: 'eslint',
    rules: [
      [/^\d+:\d+ +(error|warning) +(\S.*)$/, eslintFinding],
      [/^✖ \d+ problems? \((\d+) errors?/, ([, errors]) => (errors === '0' ? passed() : failed())],
      [/^(?:ESLint found too many warnings|Oops! Something went wrong!)/, failed],
    ],
  },
  {
    tool: 'prettier',
    rules: [
      [/^\[warn\] Code style issues (?:were )?found/, failed],
      [/^\[warn\] (\S+\.\w+)$/, ([message, file]) => unformatted(message, file)],
      [/^All matched files use Prettier code style/, passed],
      [/^[\w./\\@-]+\.\w{1,6} \d+ms$/, () => ({ rewroteFiles: true })],
    ],
  },
]
