import { exceptionIn, type Frame, placeOf } from '../exception.ts'
import { cannotLaunch } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { launch } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

const FRAME = /^File "([^"]+)", line \d+(?:, in (\S+))?/
const CHAINED = /^(?:During handling of the above|The above exception was the direct cause)/
const REPORT_HEADING = /^(?:(?:ERROR|FAIL): |_+ \S|ImportError: Failed to import test module)/

/** Source lines are indented and the exception is not, unless the whole traceback is. */
function endsStack(lines: Lines, at: number): boolean {
  const text = lines.text(at)
  if (lines.indented(at)) return /^[\w.]*(?:Error|Exception)(?:: |$)/.test(text)
  return text !== '' || !FRAME.test(lines.text(at + 1))
}

/** Starts at the heading or, where that was cut off, at the first frame. */
function traceback([first]: Groups, lines: Lines, start: number): Finding {
  const frames: Frame[] = []
  let at = FRAME.test(first) ? start : start + 1
  for (; at < lines.count; at++) {
    const text = lines.text(at)
    const frame = FRAME.exec(text)
    if (frame) frames.push({ file: frame[1] ?? '', symbol: frame[2] })
    else if (endsStack(lines, at)) break
  }
  const exception = exceptionIn(lines.text(at))
  if (lines.text(start - 1).startsWith('Exception ignored')) return { through: at }
  if (!exception) return FRAME.test(first) ? { through: at - 1 } : { says: 'crashed', through: at - 1 }
  const next = lines.near(at, 3, CHAINED)?.input
  const isEcho = next || exception.text.startsWith('Failed to import test module')
  const weight = next?.startsWith('During') ? 'link' : isEcho ? 'echo' : undefined
  return {
    says: lines.near(start, -4, REPORT_HEADING) ? 'failed' : 'crashed',
    error: { ...exception, ...placeOf(frames.reverse()), weight },
    through: at,
  }
}

/** An exception group's members are drawn inside a box. */
function groupMember([, message]: Groups, lines: Lines, at: number): Finding | undefined {
  const error = exceptionIn(message)
  if (!error || !/^(?:\+-[-+]|\| )/.test(lines.text(at - 1)) || !/^(?:\+-[-+]|\|)/.test(lines.text(at + 1)))
    return undefined
  const frame = lines.near(at, -3, /^\| +File "([^"]+)", line \d+, in (\S+)/, /^\+/)
  return { says: 'crashed', error: { ...error, ...placeOf(frame ? [{ file: frame[1] ?? '', symbol: frame[2] }] : []) } }
}

export const PYTHON: Row[] = [
  row('python', [
    [/^\| ([\w.]*(?:Error|Exception)(?:: .*)?)$/, groupMember],
    [/^Traceback \(most recent call last\):$/, traceback],
    [/^File "[^"]+", line \d+(?:, in \S+)?$/, traceback],
    [
      /^\S+: No module named '?([\w.]+)/,
      ([line, name]) => (/^\S*Error:/.test(line) ? undefined : cannotLaunch('module-not-found', line, name)),
    ],
    [/^\S+: Error while finding module specification for '([\w.]+)'/, launch('module-not-found')],
    [/^\S+: can't open file '([^']+)'/, launch('no-such-file')],
  ]),
]
