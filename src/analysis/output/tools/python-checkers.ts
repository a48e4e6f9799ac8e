import { compiled, counted, linted, unformatted } from '../findings.ts'
import { ARROW_PLACE, excerptLine, type Lines } from '../lines.ts'
import { failed, fileUnformatted, passed } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

const RUFF_HEADING = /^([A-Z]{1,5}\d{3,4}) (?:\[\*\] )?(\S.*)$/
const CODED = /^(\S+\.pyi?):(\d+):\d+: ([A-Z]{1,5}\d{3,4}):? (?:\[\*\] )?(.*)$/

const MOST_WRAPPED = 8
const MYPY_CODE = /(?:^| {1,2})\[([a-z-]+)\]$/

/** With `pretty`, mypy wraps a message over several lines, and the code still ends it. */
function mypyFinding([first, file, line, level, start]: Groups, lines: Lines, at: number): Finding {
  // A code alone on its line looks like a runner's label.
  const below = Array.from({ length: MOST_WRAPPED }, (_, i) => lines.text(at + 1 + i) || lines.label(at + 1 + i))
  const end = MYPY_CODE.test(start) ? -1 : below.findIndex(text => MYPY_CODE.test(text) || /\.pyi?:\d|^\^/.test(text))
  const wrapped = /\.pyi?:\d|^\^/.test(below[end] ?? '') ? [] : below.slice(0, end + 1)
  const [rest, through] = [wrapped.map(text => ` ${text}`).join(''), at + wrapped.length]
  const rule = MYPY_CODE.exec(start + rest)?.[1]
  const text = (start + rest).replace(MYPY_CODE, '').trim()
  const missing = /^(?:Cannot find implementation|Library stubs not installed)[^"]*"([^"]+)"/.exec(text)?.[1]
  const nature = missing ? 'environment' : undefined
  return { ...compiled({ level, rule, message: first + rest, text, file, line, missing, nature }), through }
}

export const PYTHON_CHECKERS: Row[] = [
  row('mypy', [
    [/^(\S+\.pyi?):(\d+)(?::\d+)?: (error|warning):(?: (.*))?$/, mypyFinding],
    [/^Success: no issues found in /, passed],
  ]),
  row('pyright', [
    [
      /^(\S+\.pyi?):(\d+):\d+ - (error|warning): (.*?)(?: \((report\w+)\))?$/,
      ([message, file, line, level, text, named], lines, at) => {
        const rule = named || lines.near(at, 8, / \((report\w+)\)$/, /\.pyi?(?::\d|$)/)?.[1]
        return compiled({ level, rule, message, text, file, line })
      },
    ],
  ]),
  // Flake8 and Pylint word their findings as Ruff does.
  row('ruff', [
    [
      CODED,
      ([message, file, line, rule, text], lines, at) =>
        linted({ rule, message, text, file, line, source: excerptLine(lines, at, line, CODED) }),
    ],
    [
      RUFF_HEADING,
      ([message, rule, text], lines, at) => {
        const [, file, line] = ARROW_PLACE.exec(lines.text(at + 1)) ?? []
        const source = file && excerptLine(lines, at, line, RUFF_HEADING)
        return file ? linted({ rule, message, text, file, line, source }) : undefined
      },
    ],
    [
      /^(\d+):\d+ +([A-Z]{1,5}\d{3,4}) (?:\[\*\] )?(.*)$/,
      ([message, line, rule, text], lines, at) => {
        // In the grouped format, the file heads its findings.
        const file = lines.near(at, -200, /^(\S+\.pyi?):$/, /^(?!\d+:\d+ )/)?.[1] ?? ''
        return linted({ rule, message, text, file, line })
      },
    ],
    [/^Would reformat: (.+)$/, fileUnformatted],
    [
      /^(?:(\S+\.pyi?):\d+:\d+: )?unformatted: File would be reformatted$/,
      ([message, file], lines, at) => unformatted(message, file || (ARROW_PLACE.exec(lines.text(at + 1))?.[1] ?? '')),
    ],
    [/^Found \d+ errors? \(\d+ fixed, (\d+) remaining\)/, ([, left]) => ({ ...counted(left), rewroteFiles: true })],
    [/^(?:All checks passed!|\d+ files? already formatted)$/, passed],
  ]),
  row('black', [
    [/^would reformat (.+)$/, fileUnformatted],
    [/^\d+ files? (?:would be reformatted|would fail to reformat|failed to reformat)/, failed],
    [
      /^\d+ files? reformatted.*$/,
      ([line]) => ({ says: line.includes('failed') ? 'failed' : 'passed', rewroteFiles: true }),
    ],
    [/^\d+ files? (?:would be )?left unchanged\.?$/, passed],
  ]),
]
