import { linted } from '../findings.ts'
import { problemsCounted } from '../readers.ts'
import { cuedRow, type Row, row } from '../row.ts'

/** Linters that belong to no one language's tools. */
export const LINTERS: Row[] = [
  cuedRow('markdownlint', / MD\d|^Summary: /, [
    [
      /^(.+?):(\d+)(?::\d+)? (?:(error|warning) )?(MD\d{3})\/\S+ (.*?)(?: \[Context: "(.*)"\])?$/,
      ([message, file, line, level, rule, text, context]) =>
        linted({
          level,
          rule,
          message,
          text,
          file,
          line,
          source: context?.replace(/^\.{3}|\.{3}$/g, ''),
        }),
    ],
    [/^Summary: (\d{1,9}) error\(s\)$/, problemsCounted],
  ]),
  row('shellcheck', [
    [
      /^\^[-^]* (SC\d{4})(?: \(\w+\))?: (.*)$/,
      ([message, rule, text], lines, at) => {
        const heading = lines.near(at, -12, /^In (.+) line (\d+):$/)
        const source = heading && lines.text(heading.line + 1)
        return linted({ rule, message, text, file: heading?.[1] ?? '', line: heading?.[2], source })
      },
    ],
  ]),
  cuedRow('hadolint', /:\d+ [DS][LC]\d{4} /, [
    [
      /^(\S+):(\d+) ((?:DL|SC)\d{4}) (?:\w+: )?(.*)$/,
      ([message, file, line, rule, text]) => linted({ rule, message, text, file, line }),
    ],
  ]),
  // The layout that editors read, which most linters can print: ktlint, detekt, SwiftLint, actionlint, Buf.
  cuedRow('linter', /:\d+: .*[)\]]$/, [
    [
      /^(\S+\.(?![ch](?:c|pp|xx)?:|mm?:)\w{1,6}):(\d+):\d+: (?:(error|warning|note): )?(\S.*) [[(]([A-Za-z][\w:/@.-]{2,80})[\])]$/,
      ([message, file, line, level, text, rule]) => linted({ level, rule, message, text, file, line }),
    ],
  ]),
]
