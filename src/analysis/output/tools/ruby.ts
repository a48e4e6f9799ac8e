import { type Frame, placeOf } from '../exception.ts'
import { counted, failure, lacking, linted } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { lacks, launch, testFailed } from '../readers.ts'
import { cuedRow, type Finding, type Groups, type RawError, type Row, row } from '../row.ts'

const FRAME = /^(?:# |from )?(\S+\.(?:rb|rake)):\d+:in [`'](?:\S*[#.])?([^']+)'/
const RSPEC_HEADING = /^(?:\d+\) |An error occurred |Finished in |Failure\/Error:)/

function stack(lines: Lines, from: number, stop: RegExp): Frame[] {
  const frames: Frame[] = []
  const first = lines.near(from, 30, FRAME, stop)?.line ?? lines.count
  for (let at = first; at < first + 30; at++) {
    const [, file, symbol] = FRAME.exec(lines.text(at)) ?? []
    if (!file) break
    frames.push({ file, symbol: symbol?.includes(' ') ? undefined : symbol })
  }
  return frames
}

function raised(name: string, text: string): RawError {
  return { category: name.split('::').at(-1) ?? name, message: `${name}: ${text}`, text }
}

/** RSpec prints an exception's class on one line and its message on the next. A failed expectation has no class. */
function rspecError(_: Groups, lines: Lines, at: number): Finding {
  const name = lines.near(at, 8, /^([A-Z]\w*(?:::\w+)+|[A-Z]\w*(?:Error|Exception|Exit)):$/, RSPEC_HEADING)
  const said = lines.near(name?.line ?? at, 3, /^./)
  const error = raised(name?.[1] ?? 'ExpectationNotMetError', said?.input ?? '')
  const place = placeOf(stack(lines, at, RSPEC_HEADING))
  return { says: 'failed', error: { ...error, ...place }, through: name ? name.line + 1 : at }
}

function minitestReport([, id, file]: Groups, lines: Lines, at: number): Finding | undefined {
  if (!/^(?:\d+\) )?(?:Failure|Error):$/.test(lines.text(at - 1))) return undefined
  const said = lines.text(at + 1)
  const [, name = 'AssertionError', text = said] = (!file && /^([A-Z][\w:]*): (.*)$/.exec(said)) || []
  const place = placeOf(file ? [{ file }] : stack(lines, at, /^$/))
  return failure(id, { ...raised(name, text), ...place }, at + 1)
}

/** Whichever gem is named first, it is one fault. */
const NO_GEMS = 'gems are not installed'

export const RUBY: Row[] = [
  row('rspec', [
    [/^Failure\/Error:.*$/, rspecError],
    [/^rspec '?(?:\.\/)?(\S+\.rb)\S* # (.*)$/, ([, file, title]) => failure(`${file} ${title}`)],
    [/^An error occurred while loading (?:\.\/)?(\S+)\.(?: |$)/, testFailed],
  ]),
  row('minitest', [[/^([A-Z][\w:]*#test_\S*?)(?: \[(.+):\d+\])?:$/, minitestReport]]),
  row('rubocop', [
    [
      /^(\S+):(\d+):\d+: [CRWEF]: (\[Corrected\] )?(?:\[Correctable\] )?(\w+(?:\/\w+)+): (.*)$/,
      ([message, file, line, corrected, rule, text], lines, at) => {
        const source = lines.text(at + 2).startsWith('^') ? lines.text(at + 1) : undefined
        return corrected ? { rewroteFiles: true } : linted({ rule, message, text, file, line, source })
      },
    ],
    [
      /^\d+ files? inspected, (?:no|(\d{1,9})) offenses? detected(?:, (\d{1,9}) offenses? corrected)?/,
      ([, found, corrected]) => counted(Math.max(0, Number(found) - Number(corrected))),
    ],
  ]),
  cuedRow('ruby', /:in [`']|^Could not find |^bundler: |^Migrations are /, [
    [
      /^(\S+):\d+:in [`'][^']+': (.*) \(([A-Z][\w:]*)\)$/,
      ([message, file, text, name], lines, at) =>
        name === 'Bundler::GemNotFound'
          ? lacking('install', text, NO_GEMS)
          : {
              says: 'crashed',
              error: { ...raised(name, text), message, ...placeOf([{ file }, ...stack(lines, at, /^$/)]) },
            },
    ],
    [/^Could not find .* in (?:locally installed gems|any of the (?:gem )?sources).*$/, lacks('install', NO_GEMS)],
    [/^Migrations are pending\b.*$/, lacks('migrations', 'migrations are pending')],
    [/^bundler: command not found: (\S+)$/, launch('command-not-found')],
  ]),
]
