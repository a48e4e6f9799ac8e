import { compiled, linted, unformatted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { failed, fileUnformatted, gaveUp, passed, problemsCounted } from '../readers.ts'
import { cuedRow, type Finding, type Groups, type Row, row } from '../row.ts'

const BIOME_HEADING = /^([^━]+) ━{3,}$/

function biomeDiagnostic([, heading]: Groups, lines: Lines, at: number): Finding {
  const words = heading.split(' ').filter(word => word && !/^FIX(?:ABLE|ED)$/.test(word))
  const rule = words.pop() ?? ''
  // In an editor's terminal, Biome puts `at` before the place.
  const [, file = '', line] = /^(?:at )?(.*?)(?::(\d{1,9}):\d{1,9})?$/.exec(words.join(' ')) ?? []
  const said = lines.near(at, 2, /^([×✖!⚠iℹ]) (.*)$/, BIOME_HEADING)
  const [message = heading, mark = '', text = ''] = said ?? []
  const through = said?.line ?? at
  if (!file && ['check', 'ci', 'lint', 'format'].includes(rule)) return { ...gaveUp([text]), through }
  const source = lines.near(through, 6, /^> +\d+ │ (.*)$/, BIOME_HEADING)?.[1]?.trim()
  const level = /[×✖]/.test(mark) ? 'error' : 'warning'
  const read = /^(?:lint|assist|format|organizeImports|suppressions)\b/.test(rule) ? linted : compiled
  return {
    ...read({ level, rule, message: `${heading.trim()}: ${text || message}`, text, file, line, source }),
    through,
  }
}

const BIOME_DIFF = /^[\d ·]*│(?: ([-+]) (.*)| .*)?$/
const MOST_DIFF_LINES = 100

/** `tail` may leave only the end of a diff. One that moves nothing but white space and commas is the formatter's. */
function endsFormatDiff(lines: Lines, at: number): boolean {
  const sides = { '-': '', '+': '' }
  for (let line = at - 1; line >= Math.max(0, at - MOST_DIFF_LINES); line--) {
    const [row, sign, code = ''] = BIOME_DIFF.exec(lines.text(line)) ?? []
    if (!row && lines.text(line)) return false
    if (sign === '-' || sign === '+') sides[sign] = code.replace(/[\s→·,]/g, '') + sides[sign]
  }
  const [short = '', long = ''] = Object.values(sides).sort((a, b) => a.length - b.length)
  return /\w/.test(short) && long.endsWith(short)
}

function biomeClosing([, fixed]: Groups, lines: Lines, at: number): Finding {
  const isCut = /^Found \d+ error/.test(lines.text(at + 1)) && endsFormatDiff(lines, at)
  return { says: 'passed', rewroteFiles: fixed !== '', ...(isCut && unformatted('Files are not formatted', '')) }
}

/** ESLint's layout, which Stylelint, yamllint and `next lint` share: the file heads its findings. */
function listedFinding([message, line, mark, rest]: Groups, lines: Lines, at: number): Finding {
  const [text = '', rule] = rest.split(/ {2,}/)
  const heading = lines.near(at, -200, /^(?!\d+:\d+ )(.*)$/)?.[1] ?? ''
  const remark = {
    level: mark === '✖' ? 'error' : mark,
    message,
    text,
    file: /\.\w+$/.test(heading) ? heading : '',
    line,
  }
  return rule ? linted({ ...remark, rule: rule.replace(/^\(|\)$/g, '') }) : compiled({ ...remark, rule: 'parse' })
}

function oxlintFinding([message, mark, rule, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const [, file, line] = /^(?:╭─|,-)\[(.+):(\d+):\d+\]$/.exec(lines.text(at + 1)) ?? []
  return file ? linted({ level: /[×x]/.test(mark) ? 'error' : 'warning', rule, message, text, file, line }) : undefined
}

export const JS_CHECKERS: Row[] = [
  cuedRow('tsc', / TS\d/, [
    [
      /^(?:(.+?)(?:\((\d+),\d+\):|:(\d+):\d+ -) )?(error|warning) (TS\d+): (.*)$/,
      ([message, file, plain, pretty, level, rule, text = '']) =>
        compiled({ level, rule, message, text, file, line: plain || pretty }),
    ],
  ]),
  row('oxlint', [[/^([×x⚠!]) ([\w-]+\([\w/-]+\)): (.*)$/, oxlintFinding]]),
  row('biome', [
    [BIOME_HEADING, biomeDiagnostic],
    [/^(?:Checked|Formatted) \d+ files? in \S+(?: (?:(Fixed) \d+ files?|No fixes applied)\.)?$/, biomeClosing],
    // These name their class even where `tail` has cut off their heading.
    [/^[×✖] (?:Formatter would have printed|File content differs from formatting).*$/, fileUnformatted],
    [
      /^[×✖] (?:The imports and exports are not sorted|Sort (?:these|the) import).*$/,
      ([message]) => unformatted(message, '', 'assist/source/organizeImports'),
    ],
    [/^[×✖] (Some (?:errors|warnings) were emitted.*)$/, ([, text]) => gaveUp([text])],
  ]),
  row('eslint', [
    [/^(\d+):\d+ +([Ee]rror|[Ww]arning|✖|⚠):? +(\S.*)$/, listedFinding],
    [/^[✖⚠] \d+ problems? \((\d{1,9}) errors?, (\d{1,9}) warning/, problemsCounted],
    [/^(?:ESLint found too many warnings|Oops! Something went wrong!)/, failed],
  ]),
  row('prettier', [
    [/^\[warn\] Code style issues (?:were )?found/, failed],
    [/^\[warn\] (\S+\.\w+)$/, fileUnformatted],
    [/^All matched files use Prettier code style/, passed],
    [/^[\w./\\@-]+\.\w{1,6} \d+ms$/, () => ({ rewroteFiles: true })],
  ]),
]
