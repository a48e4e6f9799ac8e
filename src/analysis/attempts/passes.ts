import { digest } from '../../base/text.ts'
import type { Hunk } from '../../sessions/types.ts'
import { type Command, isProjectCheck } from '../command/command.ts'
import { languageOf } from '../command/languages.ts'
import { narrowingOptions } from '../command/modes.ts'
import type { Run } from '../effects.ts'
import { listsEveryFailure } from '../output/read.ts'
import { changedLines } from '../patch.ts'
import { baseName } from '../paths.ts'
import type { Difference } from './difference.ts'
import { isOfLaunch, nameOf, partsOf, subcommandOf } from './line.ts'
import { lacksProgram, type Ran } from './ran.ts'
import { MOST_LISTED, type Symptom } from './symptoms.ts'

/**
 * A *pass* names something that was seen to work: a program started so, a check of some part. Each attempt names the
 * passes that would end it, so any later task can end it without knowing of it.
 */

/** Marks the pass of a check that failed: of all in its part but what it listed. */
export const OF_THE_REST = ' but those listed'
/** Tasks with these names run a part of the tests that no other such task does. */
const SUITE = /\b(?:unit|integration|e2e)\b/
const STOPS_EARLY = /^(?:-[vqs]*x[vqs]*|--?(?:maxfail|bail|fail-?fast|exitfirst|stop-on-\w+)\b.*)$/
/** A larger change is a rewrite, and takes no one fix back. */
const MOST_LINES_TAKEN_BACK = 6

export function passesOf(ran: Ran): string[] {
  const own = ran.end !== 'worked' ? [] : ran.run || ran.place ? plainPasses(ran) : [startPass(ran)]
  const checked = ran.run && listsAll(ran.run) ? checkPasses(ran.run.command) : []
  return [...own, ...(ran.end === 'worked' ? checked : checked.map(pass => pass + OF_THE_REST))]
}

/** The pass that shows that the failed line now works without the difference. */
export function plainPassOf(failure: Ran, { removed, added, folder }: Difference): string {
  const [starts = '', runs = '', takes = ''] = plainPasses(failure)
  if (failure.errors[0] && lacksProgram(failure, failure.errors[0])) return starts
  const isRelaunched = folder !== undefined || [...removed, ...added].every(isOfLaunch)
  // An interpreter runs other code each time.
  return isRelaunched && failure.run?.command.purpose !== 'script' ? runs : takes
}

/** The passes of the runs that would have shown this symptom. It errs on the side of forgetting. */
export function passesOver(symptom: Symptom, command: Command, itsPackage?: string): string[] {
  const { sort, key, text, files } = symptom
  const [file = ''] = files
  const above = (path: string): string[] => path.split('/').map((_, i, parts) => parts.slice(0, i + 1).join('/'))
  const folders = ['', ...above(command.workFolder), ...above(file).slice(0, -1)]
  const packages = [itsPackage ?? [], file.split('/').slice(0, -1)].flat().map(name => `@${name}`)
  const places = [...folders, ...packages, ...placesOf(command), ...(file ? [baseName(file), baseName(text)] : [])]
  const families = sort === 'test' ? testFamilies(command) : [familyOf(command)]
  const narrowings = ['', narrowingOf(command)]
  const passes = families.flatMap(family => places.flatMap(place => narrowings.map(one => `${family} ${place} ${one}`)))
  return [key, ...new Set(passes)]
}

/** One for each line that an edit took out, or with `added` for each that it put in. */
export function linePasses(path: string, hunks: Hunk[], side: 'added' | 'removed'): string[] {
  if (side === 'removed' && !hunks.some(({ oldText }) => oldText)) return []
  const lines = changedLines(hunks)[side].filter(line => line.length > 8)
  return side === 'removed' && lines.length > MOST_LINES_TAKEN_BACK ? [] : lines.map(line => `line ${path} ${line}`)
}

/** As it is stored, a pass holds no word of the session. It is even, and one more where it is only of the rest. */
export function numberOf(pass: string): number {
  const whole = pass.replace(OF_THE_REST, '')
  return 2 * Number.parseInt(digest(whole).slice(0, 12), 16) + Number(whole !== pass)
}

/** Whether all that is wrong in its part is in the output. */
export function listsAll({ command, outcome, reading }: Run): boolean {
  if (outcome !== 'failed') return outcome === 'passed'
  const { diagnostics, problems, failedTests } = reading
  if (command.options.some(option => STOPS_EARLY.test(option)) || failedTests.length + diagnostics.length > MOST_LISTED)
    return false
  if (command.purpose === 'test') return listsEveryFailure(reading)
  return (
    !!problems?.errors &&
    problems.errors <= diagnostics.filter(({ severity, message }) => message && severity === 'error').length
  )
}

function checkPasses(command: Command): string[] {
  if (!isProjectCheck(command) && command.purpose !== 'commit') return []
  return placesOf(command).map(place => `${familyOf(command)} ${place} ${narrowingOf(command)}`)
}

/** Any test runner of a language may run the same tests. A linter's findings are its own. */
function familyOf({ purpose, runner, launcher, task = '' }: Command): string {
  return purpose === 'test' ? `tests ${languageOf(launcher) ?? ''} ${SUITE.exec(task) ?? ''}` : runner
}

/** A task such as `make test` may run those of any language. */
function testFamilies(command: Command): string[] {
  return [familyOf(command), familyOf({ ...command, purpose: 'test', launcher: [], task: '' })]
}

/** A file goes by its base name, since a runner prints paths from wherever it was started. */
function placesOf({ scope, workFolder, workspace }: Command): string[] {
  if (scope.length > 0) return scope.map(target => (/\.\w+(?::|$)/.test(target) ? baseName(target) : target))
  return [workFolder || (workspace && workspace !== '*' ? `@${baseName(workspace)}` : '')]
}

function narrowingOf(command: Command): string {
  return [...command.selectors, ...narrowingOptions(command)].join(' ')
}

function startPass({ program, place, shell }: Ran): string {
  const isPrepared =
    shell.activations.length > 0 || shell.programs.some(({ words }) => /^(?:source|\.|export)$/.test(words[0] ?? ''))
  const words = program.words.slice(0, program.start + (program.words[program.start + 1] === '-m' ? 3 : 1))
  return `starts ${place} ${isPrepared} ${program.env.length} ${program.loginShell} ${words.join(' ')}`
}

/** That it starts; that it does this job in this folder; and that it takes these very words. */
function plainPasses(ran: Ran): string[] {
  const parts = partsOf(ran)
  const { run, place, program } = ran
  const launch = parts.filter(isOfLaunch).map(part => (part.role === 'setting' ? nameOf(part) : part.value))
  const job = run && isProjectCheck(run.command) ? `${run.command.runner} ${run.command.scope}` : subcommandOf(parts)
  const runs = `runs ${place} ${program.folder} ${launch.join(' ')} ${job}`
  return [startPass(ran), runs, `${runs} ${parts.map(({ value }) => value).join(' ')} ${program.heredoc ?? ''}`]
}
