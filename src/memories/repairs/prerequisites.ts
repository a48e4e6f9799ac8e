import { type Command, isProjectCheck } from '../../analysis/command/command.ts'
import { doesHarm, isSafeToOffer } from '../../analysis/command/safety.ts'
import type { AnalysedStep, Run } from '../../analysis/effects.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { baseName, isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import type { Recovery } from '../../analysis/task/recoveries.ts'
import { type CheckRun, type Edit, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { RepairCandidate } from './candidate.ts'
import { classTriggerOf, namesItsCause } from './triggers.ts'
import { onlyShows } from './words.ts'

const MOST_SETUP_COMMANDS = 3
const INSTALLER = /^(?:p?npm|yarn|bun|pip|uv|poetry|bundle|composer|dotnet|go|cargo) /
const OF_A_SERVER = /\bE(?:CONNRE|ADDRINUSE|NOTFOUND)|connection (?:refused|reset)|already in use|timed out/i
const LACKS_A_FOLDER = /director|folder|ENOENT|(?:unable to|cannot|can't) (?:open|write|create)|目录/i
/** Version managers live in the home folder. */
const READS_A_PROFILE = /^(?:source|\.) "?(?:~|\$HOME)\//

export function prerequisiteCandidates(
  error: ErrorSignature,
  setup: { command: Command; scratch?: boolean }[],
): RepairCandidate[] {
  if (!namesItsCause(error)) return []
  const commands = [...new Map(setup.map(({ command }) => [command.text, command])).values()]
  const [first] = commands
  const isOffered = (command: Command): boolean =>
    isSafeToOffer(command.text) &&
    command.folder === first?.folder &&
    ![command.folder, ...(READS_A_PROFILE.test(command.text) ? [] : command.scope)].some(isOutside)
  if (!first || commands.length > MOST_SETUP_COMMANDS || !commands.every(isOffered) || setup.some(run => run.scratch))
    return []
  const { folder } = first
  const onFiles =
    commands.length === 1 && first.purpose === 'fix' && first.scope.some(target => error.files.includes(target))
  const command = onFiles
    ? [...first.launcher, ...first.options].join(' ')
    : commands.map(command => command.text).join(' && ')
  const identity = [
    folder,
    ...commands.flatMap(command => [command.runner, ...(command.purpose === 'fix' ? [] : command.scope)]),
  ]
  return [{ fix: { kind: 'prerequisite', command, folder, onFiles }, identity, error, uses: commands }]
}

/** With edits by hand in between, a fixer is credited only with the classes whose files they left alone. */
export function fixerCandidates(
  { failure, cleared }: Omit<Recovery, 'pass'>,
  fixers: CheckRun[],
  edits: Edit[],
): RepairCandidate[] {
  const remaining = new Set([cleared, ...fixers].flatMap(run => run.reading.errors.map(classTriggerOf)))
  const mended = failure.reading.errors.filter(
    (error, i) =>
      error.nature === 'style' &&
      // Behind a pipe, a warning may only seem to be gone.
      ((i === 0 && cleared.outcome === 'passed') || showsAllFindings(cleared)) &&
      !remaining.has(classTriggerOf(error)) &&
      (edits.length === 0 || error.category === 'format' || fixers.some(({ reading }) => reading.rewroteFiles)) &&
      (edits.length === 0 || error.files.some(file => !edits.some(edit => edit.path === file))),
  )
  return [...new Map(mended.map(error => [classTriggerOf(error), error]))].flatMap(([trigger, error]) =>
    prerequisiteCandidates(error, fixers.slice(-1)).map(candidate => ({ ...candidate, trigger })),
  )
}

function showsAllFindings({ filtered, reading: { problems, diagnostics } }: Run): boolean {
  return !filtered || (!!problems && diagnostics.length >= problems.errors + problems.warnings)
}

/** The runs between a failure and its end that may have mended it. */
export function stateChanges(between: PlacedEffect[], failure: CheckRun, { netEdits }: TaskAnalysis): CheckRun[] {
  const [error] = failure.reading.errors
  return runsOf(between).filter(
    run =>
      (run.command.runner !== failure.command.runner || run.command.purpose !== failure.command.purpose) &&
      !(run.command.script && netEdits.isScratch(run.command.script)) &&
      !ranBefore(run.command, failure) &&
      changesState(run, error),
  )
}

/** A command that does harm counts even where nothing shows its effect, so that no other gets its credit. */
export function changesState(run: Run, error: ErrorSignature | undefined): boolean {
  const { command, outcome, reading, changedState } = run
  if (command.inline !== undefined || !(outcome === 'passed' || reading.rewroteFiles)) return false
  if (error && isBesideThePoint(command, error)) return false
  if (command.purpose === 'build') return changedState && error?.nature !== 'style'
  if (isProjectCheck(command) || command.purpose === 'commit') return false
  return (changedState && reading.rewroteFiles !== false) || doesHarm(command.text)
}

/** What ran between a failure and a pass may have had nothing to do with either. */
function isBesideThePoint(
  { runner, purpose, scope, text }: Command,
  { message, nature, files }: ErrorSignature,
): boolean {
  if (doesHarm(text)) return false
  if (runner === 'export')
    return text
      .replace(/^export |^\$env:/, '')
      .split(' ')
      .every(onlyShows)
  if (runner === 'mkdir') return !scope.some(path => message.includes(baseName(path))) && !LACKS_A_FOLDER.test(message)
  if (purpose === 'fix' && nature !== 'style') {
    // A linter's fixer may take out an import that does not compile. A formatter changes no meaning.
    if (nature !== 'code' || (files.length > 0 && /format|prettier|black/.test(runner))) return true
  }
  const changesOnlyFiles = purpose === 'fix' || purpose === 'build' || (purpose === 'setup' && INSTALLER.test(runner))
  return changesOnlyFiles && OF_A_SERVER.test(message)
}

/** What the failed line itself had run did not help. */
export function ranBefore({ text }: Command, { step }: { step: AnalysedStep }): boolean {
  return step.effects.some(effect => effect.is === 'run' && effect.command.text === text)
}
