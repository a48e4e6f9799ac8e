import { counted, linted, type Row } from '../row.ts'

/** Linters that belong to no one language's tools. */
export const LINTERS: Row[] = [
  {
    tool: 'markdownlint',
    cue: / MD\d|^Summary: /,
    rules: [
      [
        /^(.+?):(\d+)(?::\d+)? (?:(error|warning) )?(MD\d{3})\/\S+ (.*?)(?: \[Context: "(.*)"\])?$/,
        ([message, file, line, level, rule, text, context]) =>
          linted({
            level: level || 'error',
            rule,
            message,
            text,
            file,
            line,
            source: context?.replace(/^\.{3}|\.{3}$/g, ''),
          }),
      ],
      [/^Summary: (\d{1,9}) error\(s\)$/, ([, errors]) => counted(errors)],
    ],
  },
  {
    tool: 'shellcheck',
    rules: [
      [
        /^\^[-^]* (SC\d{4})(?: \(\w+\))?: (.*)$/,
        ([message, rule, text], lines, at) => {
          const heading = lines.near(at, -12, /^In (.+) line (\d+):$/)
          const source = heading && lines.text(heading.line + 1)
          return linted({ level: 'error', rule, message, text, file: heading?.[1] ?? '', line: heading?.[2], source })
        },
      ],
    ],
  },
  {
    tool: 'hadolint',
    cue: /:\d+ [DS][LC]\d{4} /,
    rules: [
      [
        /^(\S+):(\d+) ((?:DL|SC)\d{4}) (?:\w+: )?(.*)$/,
        ([message, file, line, rule, text]) => linted({ level: 'error', rule, message, text, file, line }),
      ],
    ],
  },
  {
    // The layout that editors read, which most linters can print: ktlint, detekt, SwiftLint, actionlint, Buf.
    tool: 'linter',
    cue: /:\d+: .*[)\]]$/,
    rules: [
      [
        /^(\S+\.(?![ch](?:c|pp|xx)?:|mm?:)\w{1,6}):(\d+):\d+: (?:(error|warning|note): )?(\S.*) [[(]([A-Za-z][\w:/@.-]{2,80})[\])]$/,
        ([message, file, line, level, text, rule]) =>
          linted({ level: level || 'error', rule, message, text, file, line }),
      ],
    ],
  },
]
