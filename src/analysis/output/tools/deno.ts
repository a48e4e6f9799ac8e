import { exceptionIn } from '../exception.ts'
import { compiled, gaveUp, linted, passed, type Row, tally } from '../row.ts'

export const DENO: Row[] = [
  {
    tool: 'deno',
    cue: / => |^(?:ok|FAILED) \| |^error(?:\[|: T)|^TS\d|^Checked /,
    rules: [
      [
        /^(.+) => (?:\.\/)?(\S+[._]test\.[jt]sx?):\d+:\d+$/,
        ([, name, file], lines, at) => {
          const error = exceptionIn(/^error: (?:\(in promise\) )?(.*)$/.exec(lines.text(at + 1))?.[1] ?? '')
          const failure = { says: 'failed', failedTest: `${file} ${name}` } as const
          return error ? { ...failure, error: { ...error, files: [file] }, through: at + 1 } : failure
        },
      ],
      [/^(?:ok|FAILED) \| (\d+ passed.*)$/, ([, counts]) => tally(counts)],
      [/^error: (?:Test|Type checking) failed\.?$/, gaveUp],
      [
        /^(?:error: )?(TS\d+) \[ERROR\]: (.*)$/,
        ([message, rule, text], lines, at) => {
          const [, file = '', line] = lines.near(at, 8, /^at (?:file:\/\/)?(\S+):(\d+):\d+$/, /\[ERROR\]/) ?? []
          return compiled({ level: 'error', rule, message, text, file, line })
        },
      ],
      // Python's ty has this layout too, for what are errors of type.
      [
        /^error\[([a-z][\w/-]+)\]: (.*)$/,
        ([message, rule, text], lines, at) => {
          const [, file, line] = /^--> (.+?):(\d+):\d+$/.exec(lines.text(at + 1)) ?? []
          if (!file) return undefined
          return (/\.pyi?$/.test(file) ? compiled : linted)({ level: 'error', rule, message, text, file, line })
        },
      ],
      [/^Checked \d+ files?$/, passed],
    ],
  },
]
