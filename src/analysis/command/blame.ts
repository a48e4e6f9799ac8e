import type { RanLine } from '../outcome.ts'
import type { Diagnostic, ErrorSignature, OutputReading } from '../output/types.ts'
import type { Command } from './command.ts'
import type { PlannedCommand } from './plan.ts'
import { isUnknown, type Purpose } from './tools.ts'

/** Tells which commands of one line its failures belong to. */

interface Blame {
  culprits: PlannedCommand[]
  isSure: boolean
}

/** How mise, Bun, just, make, Task, npm, turbo and pnpm name the task that failed. */
const FAILED_TASK =
  /^\[([\w:.-]+)\] ERROR|^error: script "([^"\n]+)" |^error: Recipe `([^`\n]+)` failed|^make\S{0,8} \*\*\* \[(?:[^\]\n ]+ )?([^\]\n ]+)\] Error|^task: Failed to run task "([^"\n]+)"|^npm \w+ Lifecycle script `([^`\n]+)` failed|^ ?Failed: +[^\s#]+#([^\s,]+)|^.?ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\s+\S+ (\S+): /gm
const TYPE_CHECKERS = new Set(['tsc', 'mypy', 'pyright'])
const REWRITES = new Set<Purpose>(['fix', 'commit', 'other'])

export function blameFor(suspects: PlannedCommand[], { programs, step, reading }: RanLine, code?: number): Blame {
  if (suspects.length === 0 || (reading.verdict !== 'failed' && !code)) return { culprits: [], isSure: true }
  const named = suspects.length > 1 ? namedIn(step.output, suspects) : []
  const candidates = reading.verdict === 'failed' ? [...named, ...suspects] : []
  const testsFailed = !!reading.tests?.failed || reading.failedTests.length > 0
  const tester = testsFailed ? failedTesterOf(reading, candidates) : undefined
  const shown = tester && !named.some(other => follows(tester, other)) ? [...named, tester] : named
  // What comes before a failure and an `&&` passed, and what comes after it never ran.
  const isApart = (one: PlannedCommand, other: PlannedCommand): boolean => !follows(one, other) && !follows(other, one)
  const sure = [...new Set(shown)].filter(one => !named.some(other => follows(other, one)))
  for (const giver of giversOf(reading, candidates, !!tester))
    if (sure.every(other => other !== giver && isApart(giver, other))) sure.push(giver)
  if (sure.length > 0) return { culprits: sure, isSure: true }
  const exiting = suspects.filter(({ invocation }) => invocation.vouched)
  // With no word from a tool, only the exit code accuses, and it may be that of a later `grep`.
  const hasError = reading.errors.length > 0 && reading.verdict !== 'passed'
  const accused = exiting.findLast(({ invocation }) => hasError || invocation === programs.at(-1))
  const guess = reading.verdict === 'failed' ? suspects.at(-1) : accused
  return { culprits: guess ? [guess] : [], isSure: false }
}

/** Of a line's reading, what is one command's own, as far as that can be told. */
export function ownPart(
  planned: PlannedCommand,
  { commands, reading }: RanLine,
  failed: Set<PlannedCommand>,
  neverRan: boolean,
): OutputReading {
  const hasFailed = failed.has(planned)
  const claimants = failed.size > 0 ? [...failed] : commands
  const isOwn = (finding: Finding): boolean => {
    const owners = claimants.filter(({ command }) => gives(command, finding))
    return (owners.length > 0 ? owners : claimants).includes(planned)
  }
  const testers = commands.filter(({ command }) => command.purpose === 'test')
  // With no test runner in the line, the counts are those of its last command that could have run tests.
  const likeliest = claimants.findLast(({ command }) => isUnknown(command.purpose)) ?? claimants.at(-1)
  const ranTests = !neverRan && (testers.length === 0 ? likeliest === planned : testers.includes(planned))
  const { tests, rewroteFiles, problems, ...rest } = reading
  const diagnostics = neverRan ? [] : reading.diagnostics.filter(isOwn)
  const isOthersFailure = !hasFailed && failed.size > 0
  return {
    ...rest,
    verdict: isOthersFailure ? 'unknown' : reading.verdict,
    errors: neverRan ? [] : reading.errors.filter(isOwn),
    diagnostics,
    ...(problems && diagnostics.length === reading.diagnostics.length && !isOthersFailure && { problems }),
    failedTests: ranTests && !isOthersFailure ? reading.failedTests : [],
    ...(tests && ranTests && !(isOthersFailure && tests.failed > 0) && { tests }),
    ...(rewroteFiles && !neverRan && REWRITES.has(planned.command.purpose) && { rewroteFiles }),
  }
}

/** An error or a diagnostic. */
type Finding = Pick<ErrorSignature, 'tool'> &
  Partial<Pick<ErrorSignature, 'nature' | 'missing'> & Pick<Diagnostic, 'severity' | 'isStyle'>>

function namedIn(output: string, suspects: PlannedCommand[]): PlannedCommand[] {
  const names = new Set(output.matchAll(FAILED_TASK).flatMap(([, ...groups]) => groups.filter(Boolean)))
  return [...names].flatMap(
    name =>
      suspects.find(({ command }) => command.task === name) ??
      suspects.find(({ command }) => name.startsWith(`${command.task}:`)) ??
      [],
  )
}

function failedTesterOf(reading: OutputReading, candidates: PlannedCommand[]): PlannedCommand | undefined {
  const files = reading.errors.flatMap(error => error.files)
  const testers = candidates.filter(({ command }) => command.purpose === 'test')
  return testers.find(({ command }) => command.targets.some(target => files.includes(target))) ?? testers[0]
}

/** For each failure but those of tests, the first command that gives its sort. Later errors may be mere warnings. */
function giversOf(
  { errors, diagnostics }: OutputReading,
  candidates: PlannedCommand[],
  testsFailed: boolean,
): PlannedCommand[] {
  const isOfChecker = ({ tool, nature, isStyle }: Finding): boolean =>
    !!isStyle || nature === 'style' || nature === 'launch' || TYPE_CHECKERS.has(tool)
  return [...errors.slice(0, 1), ...diagnostics.filter(({ severity }) => severity === 'error')]
    .filter(finding => !testsFailed || isOfChecker(finding))
    .flatMap(finding => candidates.find(({ command }) => gives(command, finding)) ?? [])
}

/** Whether a finding is of the sort that this command gives. */
function gives(command: Command, { tool, nature, missing, isStyle }: Finding): boolean {
  const { purpose, runner, text } = command
  if (nature === 'launch') return !!missing && text.includes(missing)
  if (runner.split(/[ :/]/).includes(tool)) return true
  if (TYPE_CHECKERS.has(tool)) return purpose === 'types' || purpose === 'build'
  if (nature === 'style' || isStyle || /lint|biome|ruff|clippy|rubocop|flake8/.test(tool))
    return purpose === 'lint' || purpose === 'commit' || (purpose === 'fix' && /lint|check/.test(runner))
  return /test|jest|mocha|rspec|phpunit|playwright/.test(tool) && purpose === 'test'
}

function follows({ invocation }: PlannedCommand, earlier: PlannedCommand): boolean {
  let before = invocation.after
  while (before && before !== earlier.invocation) before = before.after
  return !!before
}
