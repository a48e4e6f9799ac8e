import { excerptLine } from '../lines.ts'
import { compiled, counted, failed, linted, passed, type Row, unformatted } from '../row.ts'

const RUFF_HEADING = /^([A-Z]{1,5}\d{3,4}) (?:\[\*\] )?(\S.*)$/
const CODED = /^(\S+\.pyi?):(\d+):\d+: ([A-Z]{1,5}\d{3,4}):? (?:\[\*\] )?(.*)$/

export const PYTHON_CHECKERS: Row[] = [
  {
    tool: 'mypy',
    rules: [
      [
        /^(\S+\.pyi?):(\d+)(?::\d+)?: (error|warning): (.*?)(?: {2}\[([a-z-]+)\])?$/,
        ([message, file, line, level, text, code]) => {
          const missing = /^(?:Cannot find implementation|Library stubs not installed)[^"]*"([^"]+)"/.exec(text)?.[1]
          const nature = missing ? 'environment' : undefined
          return compiled({ level, rule: code || 'compile', message, text, file, line, missing, nature })
        },
      ],
      [/^Success: no issues found in /, passed],
    ],
  },
  {
    tool: 'pyright',
    rules: [
      [
        /^(\S+\.pyi?):(\d+):\d+ - (error|warning): (.*?)(?: \((report\w+)\))?$/,
        ([message, file, line, level, text, named], lines, at) => {
          const rule = named || lines.near(at, 8, / \((report\w+)\)$/, /\.pyi?(?::\d|$)/)?.[1] || 'compile'
          return compiled({ level, rule, message, text, file, line })
        },
      ],
    ],
  },
  {
    // Flake8 and Pylint word their findings as Ruff does.
    tool: 'ruff',
    rules: [
      [
        CODED,
        ([message, file, line, rule, text], lines, at) =>
          linted({ level: 'error', rule, message, text, file, line, source: excerptLine(lines, at, line, CODED) }),
      ],
      [
        RUFF_HEADING,
        ([message, rule, text], lines, at) => {
          const [, file, line] = /^--> (.+?):(\d+):\d+$/.exec(lines.text(at + 1)) ?? []
          const source = file && excerptLine(lines, at, line, RUFF_HEADING)
          return file ? linted({ level: 'error', rule, message, text, file, line, source }) : undefined
        },
      ],
      [/^Would reformat: (.+)$/, ([message, file]) => unformatted(message, file)],
      [/^Found \d+ errors? \(\d+ fixed, (\d+) remaining\)/, ([, left]) => ({ ...counted(left), rewroteFiles: true })],
      [/^(?:All checks passed!|\d+ files? already formatted)$/, passed],
    ],
  },
  {
    tool: 'black',
    rules: [
      [/^would reformat (.+)$/, ([message, file]) => unformatted(message, file)],
      [/^\d+ files? (?:would be reformatted|would fail to reformat|failed to reformat)/, failed],
      [
        /^\d+ files? reformatted.*$/,
        ([line]) => ({ says: line.includes('failed') ? 'failed' : 'passed', rewroteFiles: true }),
      ],
      [/^\d+ files? (?:would be )?left unchanged\.?$/, passed],
    ],
  },
]
