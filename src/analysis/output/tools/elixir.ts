import { cannotLaunch, compiled, failure, linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { gaveUp, problemsCounted } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

const EXCEPTION = /^\*\* \(([A-Z][\w.]*)\) (.*)$/

/** The test's place stands under its name, and then an exception or a failed assertion. */
function testFailure([, name]: Groups, lines: Lines, at: number): Finding | undefined {
  const file = /^(\S+\.exs):\d+$/.exec(lines.text(at + 1))?.[1]
  if (!file) return undefined
  const message = lines.text(at + 2)
  const [, category = 'AssertionError', text = ''] = EXCEPTION.exec(message) ?? []
  return failure(`${file} ${name}`, { category, message, text, files: [file] }, at + 2)
}

function exception([message, category, text]: Groups, lines: Lines, at: number): Finding {
  const task = /^The task "([^"]+)" could not be found/.exec(text)?.[1]
  if (task) return cannotLaunch('missing-script', message, task)
  const option = /^(--[\w-]+) : Unknown option/.exec(lines.text(at + 1))?.[1]
  return option
    ? cannotLaunch('usage', lines.text(at + 1), option)
    : { says: 'crashed', error: { category, message, text } }
}

/** The compiler draws the place under its message. */
function compilerMessage([message, level, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const [, file, line] = lines.near(at, 8, /^└─ (\S+\.(?:exs?|heex)):(\d+)/, /^(?:error|warning): /) ?? []
  return file ? compiled({ level, message, text, file, line }) : undefined
}

/** Credo's usual layout names no check, so the wording stands for it. */
function credoIssue([message, text]: Groups, lines: Lines, at: number): Finding | undefined {
  const [, file, line] = lines.near(at, 4, /^┃ +(\S+\.exs?):(\d+)/, /^┃ \[/) ?? []
  const words = text.replace(/`[^`]*`|\(.*/g, '').match(/[A-Za-z]{2,}/g) ?? []
  const rule = words.slice(0, 6).join('-').toLowerCase()
  return file ? linted({ rule, message, text, file, line }) : undefined
}

export const ELIXIR: Row[] = [
  row('exunit', [[/^\d+\) (?:test|doctest|property) (.+)$/, testFailure]]),
  row('mix', [
    [EXCEPTION, exception],
    [/^(error|warning): (.*)$/, compilerMessage],
    [/^(?:== Compilation error in file |Compilation failed due to warnings).*$/, gaveUp],
  ]),
  row('credo', [
    [/^┃ \[[CDFRW]\] \S (.*)$/, credoIssue],
    [/^\d+ mods\/funs, found (?:no|(\d{1,9})) /, problemsCounted],
  ]),
]
