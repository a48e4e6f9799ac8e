import { setOf } from '../../base/strings.ts'
import type { RanLine } from '../outcome.ts'
import type { Invocation } from './parse.ts'
import type { PlannedCommand, Program } from './plan.ts'
import { isUnknown } from './tools.ts'

/** What the output proves where the exit code is another program's. Silence about a failure proves nothing. */

/** These say nothing unless they fail. */
const SILENT = setOf('export, unset, source, ., mkdir, chmod, ln, cp')
/** A runner's word on what it starts. */
const BANNER = /^(?:\[[\w:.-]+\] )?[$>] |^task: \[|^\(no output\)$|^go: downloading |^make\S*: (?:Enter|Leav)ing /
const SUCCESS =
  /\b(?:succe(?:ss|eded)|done|finished|completed?|compiled|built|installed|generated|formatted|applied|started|running|healthy|up.to.date|(?:added|changed|audited) \d+|no (?:issues|problems|errors))|^[✓✔]|成功|完成/im
const FAILURE =
  /(?<!\b(?:0|no|without) )\b(?:errors?|fail(?:ed|ures?|s)?|fatal|abort(?:ed|ing)|ERR_\w+|ELIFECYCLE)\b(?![./-]\w|[:=] ?0\b)|[✗✖]|错误|失败/i
/** A host may drop blank lines at either end of an output. */
const TRIMMED_LINES = 2
const CLOSING_CHARS = 600

/** For a command that no failure was laid to. */
export function endsWell(planned: PlannedCommand, { programs, step, reading }: RanLine, code?: number): boolean {
  const { command, invocation } = planned
  // A search for the verdict may find it. The first lines of a longer output do not hold it.
  if (reading.verdict === 'passed')
    return !invocation.hidesOutput && !cutsOf(invocation, programs, step.output).includes('head')
  if (
    command.purpose === 'test' ||
    code ||
    reading.errors.length > 0 ||
    !isEndVisible(invocation, programs, step.output)
  )
    return false
  if (SILENT.has(command.runner) || isUnknown(command.purpose)) return true
  const echoed = new Set(programs.flatMap(program => echoOf(program)?.split('\n') ?? []))
  const lines = step.output.slice(-CLOSING_CHARS).split('\n')
  const said = lines.filter(line => line.trim() && !BANNER.test(line) && !echoed.has(line)).join('\n')
  // Compilers say nothing when all is well.
  return said === '' || (SUCCESS.test(said) && !FAILURE.test(said))
}

function isEndVisible(invocation: Program, programs: Program[], output: string): boolean {
  const keepsEnd = (filter: string): boolean => filter === 'tail' || filter.toLowerCase() === 'select-object'
  return !invocation.hidesOutput && !invocation.hidesErrors && cutsOf(invocation, programs, output).every(keepsEnd)
}

/** Whether a pipe may have dropped some of the output. */
export function mayBeCut(invocation: Program, programs: Program[], output: string): boolean {
  return cutsOf(invocation, programs, output).length > 0
}

/** The filters that may have done so. A `head` or `tail` with room to spare has not. */
function cutsOf(invocation: Program, programs: Program[], output: string): string[] {
  const at = programs.indexOf(invocation)
  return invocation.pipedTo.filter((name, i) => {
    const limit = /^(?:head|tail)(?: -(?:n ?)?(\d{1,9}))?$/.exec(programs[at + i + 1]?.words.join(' ') ?? '')
    const lines = Number(limit?.[1] ?? 10)
    return name !== 'cat' && name !== 'tee' && (!limit || output.split('\n', lines).length > lines - TRIMMED_LINES)
  })
}

/** Whether an `echo` is seen to have run, as in `make && echo ok || echo failed`. */
export function printedBy(program: Invocation, output: string): boolean {
  const text = echoOf(program)
  return !!text && /\w/.test(text) && `\n${output}\n`.includes(`\n${text}\n`)
}

/** The exit code in `tsc; echo "exit: $?"`. */
export function statusEchoedFor(invocation: Program, programs: Program[], output: string): number | undefined {
  const next = invocation.pipedTo.length === 0 ? programs[programs.indexOf(invocation) + 1] : undefined
  const [label, rest] = (next && (invocation.after?.words[0] ?? 'cd') === 'cd' && echoOf(next)?.split('$?')) || []
  if (label === undefined || rest === undefined) return undefined
  const statuses = output
    .split('\n')
    .filter(line => line.startsWith(label) && line.endsWith(rest))
    .map(line => line.slice(label.length, line.length - rest.length))
    .filter(status => /^\d{1,3}$/.test(status))
  return statuses.length === 1 ? Number(statuses[0]) : undefined
}

function echoOf({ words: [program, ...args], hidesOutput, pipedTo }: Invocation): string | undefined {
  return program === 'echo' && !hidesOutput && pipedTo.length === 0 ? args.join(' ') : undefined
}
