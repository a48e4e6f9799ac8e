import { checkKey } from '../../analysis/command/command.ts'
import { tightened } from '../../analysis/diff-text.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { changedLines } from '../../analysis/patch.ts'
import { isOutside, isTestPath, isWithin } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { isHollow, type Recovery, repeats, saysWhy } from '../../analysis/task/recoveries.ts'
import { type CheckRun, type Edit, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { RepairCandidate } from './candidate.ts'
import { fixerCandidates, prerequisiteCandidates, stateChanges } from './prerequisites.ts'

const MOST_FILES = 3
const MOST_HUNKS = 8
const CIRCUMSTANTIAL = 0.5

/** A rerun that passes with nothing done in between is a flaky check, not a repair. */
export function recoveryCandidates(recovery: Recovery, analysis: TaskAnalysis): RepairCandidate[] {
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
  // How a linter's rule was mended is a kind of memory of its own.
  if (edits.length > 0 && error.nature === 'style') return []
  if (edits.length > 0)
    return editCandidates(error, edits, setup.length === 0 && isSameCheck && !changesScratch(between, analysis))
  const undidSomething = between.some(
    effect =>
      (effect.is === 'tree' && effect.op !== 'commit') ||
      (effect.is === 'change' && effect.by !== 'command' && !effect.path.endsWith('.log')),
  )
  return undidSomething || failure.scratch ? [] : prerequisiteCandidates(error, setup)
}

/** What a fixer mended of a failure whose check stayed red, as it does for good where old findings stand. */
export function fixedInPart(
  failure: CheckRun,
  analysis: TaskAnalysis,
): { rerun: CheckRun; candidates: RepairCandidate[] } | undefined {
  if (failure.outcome !== 'failed' || !failure.reading.errors.some(({ nature }) => nature === 'style')) return undefined
  const rerun = runsOf(analysis.timeline.slice(failure.at + 1)).find(
    run => run.command.purpose !== 'fix' && repeats(run, failure),
  )
  // A chain of checks stops at the first that fails, so the rerun must get as far as before.
  const hadIt = ({ key }: ErrorSignature): boolean => failure.reading.errors.some(error => error.key === key)
  if (rerun?.outcome !== 'failed' || !saysWhy(rerun) || !rerun.reading.errors.some(hadIt)) return undefined
  const between = analysis.timeline.slice(failure.at + 1, rerun.at)
  const fixers = stateChanges(between, failure, analysis).filter(run => run.command.purpose === 'fix')
  if (fixers.length === 0 || between.some(effect => effect.is === 'tree' && effect.op !== 'commit')) return undefined
  const edits = analysis.netEdits.edits.filter(edit => between.includes(edit) && edit.by !== 'command')
  return { rerun, candidates: fixerCandidates({ failure, cleared: rerun }, fixers, edits) }
}

function editCandidates(error: ErrorSignature, edits: Edit[], isTheOnlyChange: boolean): RepairCandidate[] {
  const touchesTheStack = edits.some(edit => error.files.includes(edit.path))
  const byFile = [...Map.groupBy(edits, edit => edit.path)]
  const relevant = byFile.length > MOST_FILES ? byFile.filter(([path]) => error.files.includes(path)) : byFile
  const changes = relevant.map(([path, own]) => ({ path, hunks: own.flatMap(edit => edit.hunks).map(tightened) }))
  const hunks = changes.flatMap(change => change.hunks)
  const isShown = relevant.every(([, own]) => own.every(edit => edit.hunks.length > 0 && !edit.approximate))
  if (!(touchesTheStack || isTheOnlyChange) || hunks.length === 0 || hunks.length > MOST_HUNKS || !isShown) return []
  const identity = changes.flatMap(change => [change.path, ...changedLines(change.hunks).added]).sort()
  return [{ fix: { kind: 'edit', changes }, identity, error, weight: touchesTheStack ? 1 : CIRCUMSTANTIAL }]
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
