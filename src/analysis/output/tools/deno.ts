import { exceptionIn } from '../exception.ts'
import { compiled, counted, failure, linted } from '../findings.ts'
import { ARROW_PLACE, excerptLine } from '../lines.ts'
import { fileUnformatted, gaveUp, tallied } from '../readers.ts'
import { cuedRow, type Row } from '../row.ts'

export const DENO: Row[] = [
  cuedRow('deno', / => \S{1,300}:\d+$|^(?:ok|FAILED) \| |^error(?:\[|: [FT])|^TS\d|^Checked /, [
    [
      /^(.+) => (?:\.\/)?(\S+[._]test\.[jt]sx?):\d+:\d+$/,
      ([, name, file], lines, at) => {
        const error = exceptionIn(/^error: (?:\(in promise\) )?(.*)$/.exec(lines.text(at + 1))?.[1] ?? '')
        return failure(`${file} ${name}`, error && { ...error, files: [file] }, error && at + 1)
      },
    ],
    [/^(?:ok|FAILED) \| (\d+ passed.*)$/, tallied],
    [/^error: (?:Test|Type checking) failed\.?$/, gaveUp],
    [
      /^(?:error: )?(TS\d+) \[ERROR\]: (.*)$/,
      ([message, rule, text], lines, at) => {
        const [, file = '', line] = lines.near(at, 8, /^at (?:file:\/\/)?(\S+):(\d+):\d+$/, /\[ERROR\]/) ?? []
        return compiled({ rule, message, text, file, line })
      },
    ],
    // Python's ty has this layout too, for what are errors of type.
    [
      /^error\[([a-z][\w/-]+)\]: (.*)$/,
      ([message, rule, text], lines, at) => {
        const [, file, line] = ARROW_PLACE.exec(lines.text(at + 1)) ?? []
        if (!file) return undefined
        const source = excerptLine(lines, at, line, /^error\[/)
        return (/\.pyi?$/.test(file) ? compiled : linted)({ rule, message, text, file, line, source })
      },
    ],
    [/^Checked \d+ files?$/, (_, lines, at) => counted(/^Found (\d{1,9}) problem/.exec(lines.text(at - 1))?.[1] ?? 0)],
    [/^error: Found \d+ not formatted file.*$/, fileUnformatted],
  ]),
]
