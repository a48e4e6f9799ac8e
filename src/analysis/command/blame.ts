import type { RanLine } from '../outcome.ts'
import type { Diagnostic, ErrorSignature, OutputReading } from '../output/types.ts'
import type { Command } from './command.ts'
import type { PlannedCommand } from './plan.ts'

/** Tells which commands of one line its failures belong to. */

export interface Blame {
  culprits: PlannedCommand[]
  /** Those that a task runner named as failed. */
  named: PlannedCommand[]
  isSure: boolean
}

/** How mise, Bun, just, make, Task, npm, turbo and pnpm name the task that failed. */
const FAILED_TASK =
  /^\[([\w:.-]+)\] ERROR|^error: script "([^"\n]+)" |^error: Recipe `([^`\n]+)` failed|^make\S{0,8} \*\*\* \[(?:[^\]\n ]+ )?([^\]\n ]+)\] Error|^task: Failed to run task "([^"\n]+)"|^npm \w+ Lifecycle script `([^`\n]+)` failed|^ ?Failed: +[^\s#]+#([^\s,]+)|^.?ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL\s+\S+ (\S+): /gm
const TYPE_CHECKER = /^(?:tsc|mypy|pyright)$/

export function blameFor(suspects: PlannedCommand[], { programs, step, reading }: RanLine, code?: number): Blame {
  if (suspects.length === 0 || (reading.verdict !== 'failed' && !code)) return { culprits: [], named: [], isSure: true }
  const named = suspects.length > 1 ? namedIn(step.output, suspects) : []
  const explained = reading.verdict === 'failed' ? explainedBy(reading, suspects, named) : []
  const accused = [...new Set([...named, ...explained])]
  // What follows a failure after `&&` never ran.
  const culprits = accused.filter(planned => named.includes(planned) || !accused.some(other => follows(planned, other)))
  const sure = culprits.filter(planned => named.includes(planned) || !named.some(other => follows(other, planned)))
  if (sure.length > 0) return { culprits: sure, named, isSure: true }
  const exiting = suspects.filter(({ invocation }) => invocation.vouched)
  // With no word from a tool, only the exit code accuses, and it may be that of a later `grep`.
  const hasError = reading.errors.length > 0 && reading.verdict !== 'passed'
  const guess =
    reading.verdict === 'failed'
      ? suspects.at(-1)
      : exiting.findLast(({ invocation }) => hasError || invocation === programs.at(-1))
  return { culprits: guess ? [guess] : [], named, isSure: false }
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
    if (owners.length > 0) return owners.includes(planned)
    // A command that passed may have warned.
    const others = commands.filter(({ command }) => gives(command, finding))
    return finding.severity === 'warning' && others.length > 0 ? others.includes(planned) : claimants.includes(planned)
  }
  const testers = commands.filter(({ command }) => command.purpose === 'test')
  const ranTests = !neverRan && (testers.length === 0 ? claimants.includes(planned) : testers.includes(planned))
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
    passedTests: ranTests ? reading.passedTests : [],
    ...(tests && ranTests && !(isOthersFailure && tests.failed > 0) && { tests }),
    ...(rewroteFiles && !neverRan && /^(?:fix|commit|other)$/.test(planned.command.purpose) && { rewroteFiles }),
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

/** For each failure in the output, the first command that gives its sort. */
function explainedBy(reading: OutputReading, suspects: PlannedCommand[], named: PlannedCommand[]): PlannedCommand[] {
  const candidates = [...named, ...suspects]
  const hasFailedTests = !!reading.tests?.failed || reading.failedTests.length > 0
  const files = reading.errors.flatMap(error => error.files)
  const testers = hasFailedTests ? candidates.filter(({ command }) => command.purpose === 'test') : []
  const tester = testers.find(({ command }) => command.targets.some(target => files.includes(target))) ?? testers[0]
  // Further errors may be mere warnings of a command that passed.
  const [error] = reading.errors
  const isOfTests =
    tester && error?.nature !== 'style' && error?.nature !== 'launch' && !TYPE_CHECKER.test(error?.tool ?? '')
  const giver = error && !isOfTests ? candidates.find(({ command }) => gives(command, error)) : undefined
  return [giver, tester].filter(planned => planned !== undefined)
}

/** Whether a finding is of the sort that this command gives. */
function gives(command: Command, { tool, nature, missing, isStyle }: Finding): boolean {
  const { purpose, runner, text } = command
  if (nature === 'launch') return !!missing && text.includes(missing)
  if (runner.includes(tool)) return true
  if (TYPE_CHECKER.test(tool)) return purpose === 'types' || purpose === 'build'
  if (nature === 'style' || isStyle || /lint|biome|ruff|clippy|rubocop|flake8/.test(tool))
    return /^(?:lint|commit)$/.test(purpose) || (purpose === 'fix' && /lint|check/.test(runner))
  return /test|jest|mocha|rspec|phpunit|playwright/.test(tool) && purpose === 'test'
}

function follows({ invocation }: PlannedCommand, earlier: PlannedCommand): boolean {
  let before = invocation.after
  while (before && before !== earlier.invocation) before = before.after
  return !!before
}
