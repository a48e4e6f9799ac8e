import { exceptionIn, placeOf, scriptStack } from '../exception.ts'
import { cannotLaunch, lacking } from '../findings.ts'
import type { Lines } from '../lines.ts'
import { gaveUp, lacks, launch } from '../readers.ts'
import { type Finding, type Groups, type Row, row } from '../row.ts'

const NEXT_ERROR = /^(?:\w*Error: |error: |\(pass\) |\S+\.[jt]sx?:$)/

/** An error line counts only with a stack under it: without one it is just text. */
function uncaught([, message]: Groups, lines: Lines, at: number): Finding | undefined {
  const frames = scriptStack(lines, at, 40)
  const exception = exceptionIn(message.replace(/^error: /, 'Error: '))
  if (!frames || !exception) return undefined
  const entry = /^Cannot find module '([^']+)'$/.exec(exception.text)?.[1]
  if (entry && lines.near(at, 16, /^requireStack: \[\]$/)) return cannotLaunch('no-such-file', message, entry)
  // A syntax error's file is above its excerpt, and not in its stack.
  const source = lines.near(at, -5, /^(?:file:\/\/)?(\S+\.[cm]?[jt]sx?):\d+$/)?.[1]
  const category = exception.text.startsWith('expect(') ? 'AssertionError' : exception.category
  const place = placeOf(source ? [{ file: source }, ...frames] : frames)
  const error = { ...exception, category, message, ...place }
  // Bun names the failed test after its error, and an error outside any test before it.
  const ofTest = lines.near(at, 60, /^\(fail\) /, NEXT_ERROR) ?? lines.near(at, -12, /^# Unhandled error/, NEXT_ERROR)
  if (ofTest) return { says: 'failed', error }
  return { says: 'crashed', error, stray: !lines.near(at, 60, /^(?:# )?Node\.js v\d/, NEXT_ERROR) }
}

export const NODE: Row[] = [
  row('npm', [
    [
      /^(?:npm (?:error|ERR!) [Mm]issing script:|ERR_PNPM_NO_SCRIPT\s+Missing script:|error: Script not found|Usage Error: Couldn't find a script named) "?([^\s"]+)/,
      launch('missing-script'),
    ],
    [/^(?:error|ERR_PNPM_\w+)\s+Command "([^"]+)" not found/, launch('missing-script')],
    [/^(?:ERR_PNPM_\w+\s+)?None of the (?:selected )?packages has an? "([^"]+)" script/, launch('missing-script')],
    [/^(ERR_PNPM_(?!RECURSIVE_)\w+)\s+(.*)$/, ([message, code, text]) => lacking(code, message, text)],
    [
      /^npm (?:error|ERR!) code (E(?!LIFECYCLE)[A-Z]+)$/,
      ([, code], lines, at) => {
        const [message, text = ''] = /^npm \S+ (?!syscall|path|errno)(.+)$/.exec(lines.text(at + 1)) ?? []
        return message ? { says: 'failed', error: { category: code, message, text, weight: 'echo' } } : undefined
      },
    ],
    [/^No projects matched the filters in /, launch('no-package')],
    [/^npm (?:error|ERR!) could not determine executable/, launch('command-not-found')],
    [
      /^npm (?:error|ERR!) (?:enoent |notarget |404 +)?((?:Could not read package\.json|ENOENT: |No matching version|ERESOLVE \w|`npm ci` can only|Not Found - ).*)$/,
      lacks('install'),
    ],
    [
      /^(?:npm (?:error|ERR!)(?: |$)|ELIFECYCLE\s|ERR_PNPM_\w+\s|error Command failed with exit code|error: (?:script )?"[^"]+" (?:exited with code|was terminated)).*$/,
      gaveUp,
    ],
  ]),
  row('node', [
    [/^TypeError\b.* Unknown file extension "(\.\w+)"/, launch('bad-interpreter')],
    [/^(?:Uncaught |# )?((?:\w*(?:Error|Exception)(?: \[\w+\])?|error): .*|\w*Error)$/, uncaught],
    [/^FATAL ERROR: .* JavaScript heap out of memory$/, lacks('memory', 'JavaScript heap out of memory')],
    [/^error: (?:Module|File) not found "([^"]+)"/, launch('no-such-file')],
    [/^Could not find '([^']+)'$/, launch('no-such-file')],
    // Both end their report of an uncaught error with their version.
    [
      /^(?:Node\.js v\d+\.\d+\.\d+|Bun v\d[\d.]+ \(\w+ [^)]+\))$/,
      (_, lines, at) => (at > 1 && !lines.text(at - 1) ? { says: 'crashed' } : undefined),
    ],
  ]),
]
