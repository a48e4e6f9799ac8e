import { type Command, checkKey, isProjectCheck } from '../../analysis/command/command.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { tightened } from '../../analysis/diff-text.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { changedLines } from '../../analysis/patch.ts'
import { isOutside, isTestPath, isWithin } from '../../analysis/paths.ts'
import { isSecretFile } from '../../analysis/redact/index.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { isHollow, type Recovery } from '../../analysis/task/recoveries.ts'
import type { CheckRun, Edit, PlacedEffect } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import type { RepairCandidate } from './candidate.ts'
import type { Repair } from './record.ts'
import { substituteCandidates } from './substitutes.ts'
import { classTriggerOf, triggerOf } from './triggers.ts'

const MOST_SETUP_COMMANDS = 3
const MOST_FILES = 3
const MOST_HUNKS = 8
const CIRCUMSTANTIAL = 0.5

export function repairsOf(analysis: TaskAnalysis): Repair[] {
  const substituted = new Set(analysis.substitutions.map(({ failure }) => failure))
  return [
    ...analysis.substitutions.flatMap(found =>
      substituteCandidates(found).map(candidate => repairOf(analysis, candidate, found.failure, found.standIn)),
    ),
    ...analysis.recoveries
      .filter(({ failure }) => !substituted.has(failure))
      .flatMap(found =>
        candidatesOf(found, analysis).map(candidate => repairOf(analysis, candidate, found.failure, found.pass)),
      ),
  ]
}

/** A rerun that passes with nothing done in between is a flaky check, not a repair. */
function candidatesOf(recovery: Recovery, analysis: TaskAnalysis): RepairCandidate[] {
  const { failure, cleared, pass } = recovery
  const [error] = failure.reading.errors
  const between = analysis.timeline.slice(failure.at + 1, cleared.at)
  const gitMovedTheTree = between.some(effect => effect.is === 'tree' && /^(?:shift|unseen)$/.test(effect.op))
  if (!error || error.category === 'wrapper' || gitMovedTheTree) return []

  const edits = analysis.netEdits.edits.filter(
    edit => edit.at > failure.at && edit.at < cleared.at && edit.by !== 'command',
  )
  const setup = stateChanges(between, failure, analysis)
  // Without a file to tie it to the failure, a change is credited only if the very same check then passed.
  const isSameCheck = cleared === pass && checkKey(pass.command) === checkKey(failure.command)
  const stray = between.find(effect => isStrayRemoval(effect, analysis))
  if (stray?.is === 'change') {
    const isTheOnlyChange =
      edits.length + setup.length === 0 && (isSameCheck || error.files.some(file => isWithin(file, stray.path)))
    return isTheOnlyChange ? [{ fix: { kind: 'prerequisite', stray: stray.path }, identity: [stray.path], error }] : []
  }
  if (isHollow(recovery, analysis.netEdits.edits)) return []
  const fixers = setup.filter(run => run.command.purpose === 'fix')
  if (error.nature === 'style' && fixers.length > 0) return fixerCandidates(recovery, fixers, edits)
  if (edits.length > 0 && error.category === 'format') return []
  if (edits.length > 0)
    return editCandidates(error, edits, setup.length === 0 && isSameCheck && !changesScratch(between, analysis))
  const undidSomething = between.some(
    effect =>
      (effect.is === 'tree' && effect.op !== 'commit') ||
      (effect.is === 'change' && effect.by !== 'command' && !effect.path.endsWith('.log')),
  )
  return undidSomething || failure.scratch ? [] : prerequisiteCandidates(error, setup)
}

function prerequisiteCandidates(error: ErrorSignature, setup: CheckRun[]): RepairCandidate[] {
  const commands = [...new Map(setup.map(({ command }) => [command.text, command])).values()]
  const [first] = commands
  const isOffered = (command: Command): boolean =>
    isSafeToOffer(command.text) && command.folder === first?.folder && !isOutside(command.folder)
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
function fixerCandidates({ failure, cleared }: Recovery, fixers: CheckRun[], edits: Edit[]): RepairCandidate[] {
  const remaining = new Set([cleared, ...fixers].flatMap(run => run.reading.errors.map(classTriggerOf)))
  const mended = failure.reading.errors.filter(
    (error, i) =>
      error.nature === 'style' &&
      // Behind a pipe, a warning may only seem to be gone.
      (i === 0 || !cleared.filtered) &&
      !remaining.has(classTriggerOf(error)) &&
      !edits.some(edit => error.files.length === 0 || error.files.includes(edit.path)),
  )
  return [...new Map(mended.map(error => [classTriggerOf(error), error]))].flatMap(([trigger, error]) =>
    prerequisiteCandidates(error, fixers.slice(-1)).map(candidate => ({ ...candidate, trigger })),
  )
}

function editCandidates(error: ErrorSignature, edits: Edit[], isTheOnlyChange: boolean): RepairCandidate[] {
  const touchesTheStack = edits.some(edit => error.files.includes(edit.path))
  const byFile = [...Map.groupBy(edits, edit => edit.path)]
  const relevant = byFile.length > MOST_FILES ? byFile.filter(([path]) => error.files.includes(path)) : byFile
  const changes = relevant.map(([path, own]) => ({ path, hunks: own.flatMap(edit => edit.hunks).map(tightened) }))
  const hunks = changes.flatMap(change => change.hunks)
  const isShown = relevant.every(
    ([path, own]) => !isSecretFile(path) && own.every(edit => edit.hunks.length > 0 && !edit.approximate),
  )
  if (!(touchesTheStack || isTheOnlyChange) || hunks.length === 0 || hunks.length > MOST_HUNKS || !isShown) return []
  const identity = changes.flatMap(change => [change.path, ...changedLines(change.hunks).added]).sort()
  return [{ fix: { kind: 'edit', changes }, identity, error, weight: touchesTheStack ? 1 : CIRCUMSTANTIAL }]
}

/** Programs that are known to change state take the credit before those of which nothing is known. */
function stateChanges(between: PlacedEffect[], failure: CheckRun, { netEdits }: TaskAnalysis): CheckRun[] {
  const worked = between
    .filter(effect => effect.is === 'run')
    .filter(
      ({ command, outcome, reading }) =>
        (command.runner !== failure.command.runner || command.purpose !== failure.command.purpose) &&
        (outcome === 'passed' || reading.rewroteFiles),
    )
    .filter(({ command }) => command.inline === undefined && !(command.script && netEdits.isScratch(command.script)))
  const known = worked.filter(({ command }) => /^(?:setup|fix)$/.test(command.purpose) || !isSafeToOffer(command.text))
  const builds = (command: Command): boolean =>
    command.purpose === 'build' && failure.reading.errors[0]?.nature !== 'style'
  const unknown = worked.filter(
    ({ command }) => builds(command) || (!isProjectCheck(command) && command.purpose !== 'commit'),
  )
  return known.length > 0 ? worked.filter(run => known.includes(run) || builds(run.command)) : unknown
}

function isStrayRemoval(effect: PlacedEffect, { netEdits, timeline }: TaskAnalysis): boolean {
  if (effect.is !== 'change' || !effect.recursive || isOutside(effect.path) || effect.path === '') return false
  const isOwn = timeline.some(
    other => other.is === 'change' && netEdits.isScratch(other.path) && other.path.startsWith(`${effect.path}/`),
  )
  return !isOwn && !(effect.tracked ?? isTestPath(effect.path))
}

function changesScratch(between: PlacedEffect[], { netEdits }: TaskAnalysis): boolean {
  const helpers = netEdits.edits.flatMap(edit => edit.helpers ?? [])
  return between.some(
    effect => effect.is === 'change' && netEdits.isScratch(effect.path) && !helpers.includes(effect.path),
  )
}

function repairOf(
  { task, netEdits }: TaskAnalysis,
  candidate: RepairCandidate,
  failure: CheckRun,
  proof: CheckRun,
): Repair {
  const { fix, identity, error, trigger = triggerOf(error), uses = [], weight = 1 } = candidate
  const { text: command, runner, purpose } = failure.command
  return {
    id: digest(trigger, fix.kind, ...identity),
    taskId: task.id,
    sessionId: task.sessionId,
    callId: failure.step.callId,
    time: proof.step.time || task.time,
    trigger,
    failed: { command, runner, purpose },
    error: {
      message: error.message,
      files: error.files.filter(file => !netEdits.isScratch(file)),
      symbol: error.symbol ?? error.missing,
      distinctive: error.distinctive,
    },
    fix,
    needs: uses.flatMap(command => command.need ?? []),
    provenBy: proof.command.text,
    weight,
  }
}
