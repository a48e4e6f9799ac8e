import { exceptionIn, type Frame, placeOf, thrownIn } from '../exception.ts'
import { closingOutOf, failure } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { failed, launch, ranNothing, tallied, testFailed } from '../readers.ts'
import { type Finding, type Groups, type RawError, type Row, row } from '../row.ts'

const PYTEST_FRAME = /^(\S+\.py):\d+:(?: in (\S+)| \w+)?$/
const PYTEST_EDGE = /^(?:_{2,} |={3}|-{3}|E {2})/

/** A block of `E` lines. Its frames lie above it, and in the long style the innermost lies below. */
function pytestError([, first]: Groups, lines: Lines, start: number): Finding {
  const block = [first]
  let end = start
  while (/^E(?: |$)/.test(lines.text(end + 1))) block.push(lines.text(++end).slice(1).trim())
  const source = /^File "([^"]+)", line \d/.exec(first)?.[1]
  const message = (source && block.find(line => /^\w+Error: /.test(line))) || first

  const frames: Frame[] = source ? [{ file: source }] : []
  const below = lines.near(end, 3, /^(\S+\.py):\d+: \w+$/)
  if (below) frames.push({ file: below[1] ?? '' })
  let symbol: string | undefined
  for (let at = start - 1; at >= 0 && !PYTEST_EDGE.test(lines.text(at)); at--) {
    const frame = PYTEST_FRAME.exec(lines.text(at))
    if (frame) frames.push({ file: frame[1] ?? '', symbol: frame[2] })
    if (below) symbol ??= /^(?:async )?def (\w+)/.exec(lines.text(at))?.[1]
  }
  if (frames[0]) frames[0].symbol ??= symbol
  return { says: 'failed', error: { ...pytestException(message), ...placeOf(frames) }, through: end }
}

function pytestException(message: string): RawError {
  return thrownIn(message, message.startsWith('assert') ? 'AssertionError' : 'error')
}

function pytestSummary([, rest]: Groups): Finding {
  // A parameter in the id's brackets may hold the separator too.
  const end = rest.indexOf(/^[^ []+\[/.test(rest) ? '] - ' : ' - ')
  const id = end < 0 ? rest : rest.slice(0, end + 1).trimEnd()
  const message = rest.slice(id.length + 3)
  // pytest cuts this line to the terminal's width, and a cut message would give another key.
  if (!message || message.endsWith('...')) return failure(id)
  return failure(id, { ...pytestException(message), files: id.split('::', 1), weight: 'echo' })
}

/** Python 3.11 began to repeat the method's name inside the brackets. */
function unittestId(name: string, owner: string): string {
  return owner.endsWith(`.${name}`) ? owner : `${owner}.${name}`
}

function unittestReport([, name, owner]: Groups, lines: Lines, at: number): Finding {
  // A test that could not be loaded is reported without a traceback.
  const bare = owner.includes('_FailedTest') && !lines.text(at + 3).startsWith('Traceback')
  return failure(unittestId(name, owner), bare ? exceptionIn(lines.text(at + 2)) : undefined)
}

function unittestClosing([, word, notes]: Groups, lines: Lines, at: number): Finding | undefined {
  const count = (name: string): number => Number(new RegExp(`(?:^|, )${name}=(\\d{1,9})`).exec(notes)?.[1] ?? 0)
  const ran = lines.near(at, -4, /^Ran (\d{1,9}) tests? in /)
  if (!ran) {
    // A lone `OK` is any script's word.
    if (!notes) return undefined
    return word === 'FAILED' ? failed() : { says: 'tests-passed' }
  }
  const bad = count('failures') + count('errors') + count('unexpected successes')
  const skipped = count('skipped') + count('expected failures')
  const finding = closingOutOf(ran[1] ?? '', bad, skipped)
  return word === 'FAILED' ? { ...finding, says: 'failed' } : finding
}

function unittestProgress([, name, owner, result]: Groups, lines: Lines, at: number): Finding | undefined {
  // A docstring's first line comes between the id and the result.
  const next = lines.text(at + 1)
  const word = result || (/^\w+ \([\w.]+\)/.test(next) ? '' : / \.\.\. (\w+)$/.exec(next)?.[1])
  return word === 'FAIL' || word === 'ERROR' ? failure(unittestId(name, owner)) : undefined
}

export const PYTHON_RUNNERS: Row[] = [
  row('pytest', [
    [/^E {3,}(\S.*)$/, pytestError],
    [/^(?:FAILED|ERROR) (\S+\.py(?:::.*| - .*)?)$/, pytestSummary],
    [/^([^\s:]+::.+?) (?:FAILED|ERROR)(?: +\[ *\d+%\])?$/, testFailed],
    [/^_+ (\S+\.py:\w+) _+$/, testFailed],
    [/^=+ (?:FAILURES|ERRORS) =+$/, failed],
    [/^(?:=+ )?no tests ran in [\d.]+ ?s/, ranNothing],
    [
      /^(?:=+ )?(\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)(?:, \d+ [a-z ]{1,20}?)*) in [\d.]+ ?s/,
      tallied,
    ],
    [/^ERROR: (?:file or directory )?not found: (\S+)/, launch('no-such-file')],
  ]),
  row('unittest', [
    [/^(?:ERROR|FAIL): (\S+) \(([\w.]+)\)/, unittestReport],
    [/^(OK|FAILED|NO TESTS RAN)(?: \(([a-z ]+=\d[^)]*)\))?$/, unittestClosing],
    [/^(\w+) \(([\w.]+)\)(?: \.\.\. (\w+))?$/, unittestProgress],
    [/^(?:Ran 0 tests in |Found 0 test\(s\))/, ranNothing],
  ]),
]
