import { closing, closingOutOf, failure, linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { problemsCounted, ranNothing } from '../readers.ts'
import { type Finding, type Groups, type RawError, type Row, row } from '../row.ts'

function thrown(message: string): RawError {
  const [, category = 'AssertionError', text = message] =
    /^(?:\w+\\)*(\w*(?:Error|Exception)): (.*)$/.exec(message) ?? []
  return { category, message, text }
}

function phpunitReport([, id]: Groups, lines: Lines, at: number): Finding {
  // Risky and skipped tests are listed in the same way.
  const section = lines.near(at, -200, /^There (?:was|were) \d+ (\w+)/)?.[1]
  if (section && !/^(?:failure|error)/.test(section)) return {}
  const file = lines.near(at, 40, /^(?!.*\/vendor\/)(\S+\.php):\d+$/, /^\d+\) /)?.[1] ?? ''
  const error = { ...thrown(lines.text(at + 1)), files: [file], symbol: /::(\w+)/.exec(id)?.[1] }
  return failure(id, error, at + 1)
}

/** Laravel's runner too. An exception's class ends the heading, and a failed assertion has none. */
function pestReport([, id, name]: Groups, lines: Lines, at: number): Finding {
  const message = lines.text(at + 1)
  return failure(id, { category: name || 'AssertionError', message, text: message })
}

function phpunitClosing([, run, notes]: Groups): Finding {
  const count = (name: string): number => Number(new RegExp(`, ${name}: (\\d{1,9})`).exec(notes)?.[1] ?? 0)
  return closingOutOf(run, count('Failures') + count('Errors'), count('Skipped') + count('Incomplete'))
}

/** A table for each file. A row may wrap, and ends with its identifier. */
function phpstanRow([message, line, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const rule = lines.near(at, 6, /^🪪 +(\S+)/, /^\d+ {2}|^-{5}/)?.[1]
  const file = rule && lines.near(at, -200, /^Line +(\S+\.php)/)?.[1]
  return rule && file ? linted({ rule, message, text, file, line }) : undefined
}

function phpcsRow([message, line, level, said]: Groups, lines: Lines, at: number): Finding {
  const file = lines.near(at, -200, /^FILE: (.+)$/)?.[1] ?? ''
  const sniff = /\((\w+(?:\.\w+){3})\)$/
  const rule = (sniff.exec(said) ?? lines.near(at, 3, sniff, /^\d|^-/))?.[1]
  return linted({ level, rule: rule ?? 'format', message, text: said.replace(sniff, '').trim(), file, line })
}

export const PHP: Row[] = [
  row('phpunit', [
    [/^\d+\) ([\w\\]+::\w+(?: with data set (?:#\d+|"[^"]*"))?)/, phpunitReport],
    [/^OK \((\d{1,9}) tests?, \d+ assertions?\)$/, ([, run]) => closing(Number(run), 0, 0)],
    [/^Tests: (\d{1,9}), Assertions: \d+(.*)$/, phpunitClosing],
    [/^No tests executed!$/, ranNothing],
  ]),
  row('pest', [[/^FAILED {2}([\w\\]+ > .*?)(?: {2,}(\w+))?$/, pestReport]]),
  row('phpstan', [
    [/^(\d+) {2,}(\S.*)$/, phpstanRow],
    [/^\[(?:OK\] No errors|ERROR\] Found (\d{1,9}) errors?)$/, problemsCounted],
  ]),
  row('phpcs', [[/^(\d+) \| (ERROR|WARNING) +\| (?:\[[x ]\] )?(.*)$/, phpcsRow]]),
  row('php', [
    [
      /^(?:PHP )?(?:Fatal|Parse) error: +(Uncaught )?(.*) in (\S+\.php)(?::| on line )\d+$/,
      ([message, uncaught, text, file]) => ({
        says: 'crashed',
        error: { ...(uncaught ? thrown(text) : { category: 'error', text }), message, files: [file] },
      }),
    ],
  ]),
]
