import { compiled, linted } from '../findings.ts'
import { passed } from '../readers.ts'
import { cuedRow, type Row, row } from '../row.ts'

/** It stands in a box, unless colours are off. */
const PLACE = /^(?:│ +)?on (\S+) line (\d+)/

export const TERRAFORM: Row[] = [
  cuedRow('tflint', /^(?:Error|Warning|Notice): .*\)$/, [
    [
      /^\w+: (.*) \(([a-z]+_\w+)\)$/,
      ([message, text, rule], lines, at) => {
        const [, file, line] = PLACE.exec(lines.text(at + 2)) ?? []
        const source = lines.text(at + 3).replace(/^\d+: */, '')
        return file ? linted({ rule, message, text, file, line, source }) : undefined
      },
    ],
  ]),
  row('terraform', [
    [
      /^│ (Error: (.*))$/,
      ([, message, text], lines, at) => {
        if (lines.text(at - 1) !== '╷') return undefined
        const [, file, line] = lines.near(at, 4, PLACE, /^╵/) ?? []
        if (!file || /not installed|initializ/.test(text))
          return { says: 'failed', error: { category: 'error', message, text } }
        return compiled({ message, text, file, line })
      },
    ],
    [/^Success! The configuration is valid/, passed],
  ]),
]
