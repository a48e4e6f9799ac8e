import { diagnostic, failed, passed, type Row, styleError, unformatted } from '../row.ts'

export const PYTHON_CHECKERS: Row[] = [
  {
    tool: 'mypy',
    rules: [
      [
        /^(\S+\.pyi?):\d+(?::\d+)?: (error|warning): (.*?)(?: {2}\[([a-z-]+)\])?$/,
        ([message, file, level, text, code]) => {
          const missing = /^(?:Cannot find implementation|Library stubs not installed)[^"]*"([^"]+)"/.exec(text)?.[1]
          const nature = missing ? 'environment' : undefined
          return diagnostic(level, { category: code || level, message, text, files: [file], missing, nature })
        },
      ],
      [/^Success: no issues found in /, passed],
    ],
  },
  {
    tool: 'ruff',
    rules: [
      [/^(\S+\.pyi?):\d+:\d+: ([A-Z]{1,5}\d{3,4}):? /, ([message, file, code]) => styleError(code, message, file)],
      [
        /^([A-Z]{1,5}\d{3,4}) \S.*$/,
        ([message, code], lines, at) => {
          const file = /^--> (.+?):\d+:\d+$/.exec(lines.text(at + 1))?.[1]
          return file ? styleError(code, message, file) : undefined
        },
      ],
      [/^Would reformat: (.+)$/, ([message, file]) => unformatted(message, file)],
      [
        /^Found \d+ errors? \(\d+ fixed, (\d+) remaining\)/,
        ([, left]) => ({ says: left === '0' ? 'passed' : 'failed', rewroteFiles: true }),
      ],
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
