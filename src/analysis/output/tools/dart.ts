import { exceptionIn } from '../exception.ts'
import { closing, compiled, failure, linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { problemsCounted } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

/** Lints are infos, and an info fails `flutter analyze`. */
function analysed(message: string, level: string, text: string, place: string, rule: string): Finding {
  const [file = '', line] = place.split(':')
  const remark = { rule, message, text, file, line }
  return level === 'error' ? compiled(remark) : linted(remark)
}

function testFailure([, title]: Groups, lines: Lines, at: number): Finding {
  const message = lines.text(at + 1)
  const error = /^\w*(?:Error|Exception)\b/.test(message) ? exceptionIn(message) : undefined
  // Flutter names the file from the machine's root.
  const id = title.replace(/^(?:loading )?(?:\S*\/(?=(?:integration_)?test\/))?/, '')
  return failure(id, error)
}

export const DART: Row[] = [
  row('dart', [
    [/^\d\d:\d\d \+\d+(?: [~-]\d+)*: (.+) \[E\]$/, testFailure],
    [
      /^\d\d:\d\d \+(\d{1,9})(?: ~(\d{1,9}))?(?: -(\d{1,9}))?: (?:All (?:other )?tests passed!|Some tests failed\.)$/,
      ([, good, skipped, bad]) => closing(Number(good), Number(bad), Number(skipped)),
    ],
    [
      /^(error|warning|info) • ([^•]+) • (\S+:\d+):\d+ • (\w+)$/,
      ([message, level, text, place, rule]) => analysed(message, level, text, place, rule),
    ],
    [
      /^(error|warning|info) - (\S+\.dart:\d+):\d+ - (.+) - (\w+)$/,
      ([message, level, place, text, rule]) => analysed(message, level, text, place, rule),
    ],
    [/^(?:No issues found!|(\d{1,9}) issues? found\.)(?: \(ran in .*)?$/, problemsCounted],
    [/^(\S+\.dart):(\d+):\d+: Error: (.*)$/, ([message, file, line, text]) => compiled({ message, text, file, line })],
  ]),
]
