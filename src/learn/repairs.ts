import { checkKey, isProjectCheck, type Job } from '../analysis/command/job.ts'
import { isSafeToOffer } from '../analysis/command/safety.ts'
import type { ErrorSignature } from '../analysis/output/types.ts'
import { changedLines } from '../analysis/patch.ts'
import { isOutside, isTestPath, isWithin } from '../analysis/paths.ts'
import { isSecretFile } from '../analysis/redact/index.ts'
import { digest } from '../text.ts'
import type { Cure } from './cure.ts'
import { tightened } from './diff-text.ts'
import type { Repair } from './records.ts'
import { isHollow, type Recovery } from './recoveries.ts'
import type { Study } from './study.ts'
import { substituteCure } from './substitutes.ts'
import type { CheckRun, Edit, Moment } from './timeline.ts'
import { classTriggerOf, triggerOf } from './triggers.ts'

const MOST_SETUP_COMMANDS = 3
const MOST_FILES = 3
const MOST_HUNKS = 8
const CIRCUMSTANTIAL = 0.5

export function repairsOf(study: Study): Repair[] {
  const substituted = new Set(study.substitutions.map(({ failure }) => failure))
  return [
    ...study.substitutions.flatMap(found =>
      substituteCure(found).map(cure => repairOf(study, cure, found.failure, found.standIn)),
    ),
    ...study.recoveries
      .filter(({ failure }) => !substituted.has(failure))
      .flatMap(found => curesOf(found, study).map(cure => repairOf(study, cure, found.failure, found.pass))),
  ]
}

/** A rerun that passes with nothing done in between is a flaky check, not a repair. */
function curesOf(recovery: Recovery, study: Study): Cure[] {
  const { failure, cleared, pass } = recovery
  const [error] = failure.reading.errors
  const between = study.timeline.slice(failure.at + 1, cleared.at)
  const gitMovedTheTree = between.some(moment => moment.is === 'tree' && /^(?:shift|unseen)$/.test(moment.op))
  if (!error || error.category === 'wrapper' || gitMovedTheTree) return []

  const edits = study.lasting.edits.filter(
    edit => edit.at > failure.at && edit.at < cleared.at && edit.by !== 'command',
  )
  const setup = stateChanges(between, failure, study)
  // Without a file to tie it to the failure, a change is credited only if the very same check then passed.
  const isSameCheck = cleared === pass && checkKey(pass.job) === checkKey(failure.job)
  const stray = between.find(moment => isStrayRemoval(moment, study))
  if (stray?.is === 'change') {
    const isTheOnlyChange =
      edits.length + setup.length === 0 && (isSameCheck || error.files.some(file => isWithin(file, stray.path)))
    return isTheOnlyChange ? [{ fix: { kind: 'prerequisite', stray: stray.path }, identity: [stray.path], error }] : []
  }
  if (isHollow(recovery, study.lasting.edits)) return []
  const fixers = setup.filter(run => run.job.purpose === 'fix')
  if (error.nature === 'style' && fixers.length > 0) return fixerCures(recovery, fixers, edits)
  if (edits.length > 0 && error.category === 'format') return []
  if (edits.length > 0)
    return editCure(error, edits, setup.length === 0 && isSameCheck && !changesScratch(between, study))
  const undidSomething = between.some(
    moment =>
      (moment.is === 'tree' && moment.op !== 'commit') ||
      (moment.is === 'change' && moment.by !== 'command' && !moment.path.endsWith('.log')),
  )
  return undidSomething || failure.scratch ? [] : prerequisiteCure(error, setup)
}

function prerequisiteCure(error: ErrorSignature, setup: CheckRun[]): Cure[] {
  const jobs = [...new Map(setup.map(({ job }) => [job.text, job])).values()]
  const [first] = jobs
  const isOffered = (job: Job): boolean =>
    isSafeToOffer(job.text) && job.folder === first?.folder && !isOutside(job.folder)
  if (!first || jobs.length > MOST_SETUP_COMMANDS || !jobs.every(isOffered) || setup.some(run => run.scratch)) return []
  const { folder } = first
  const onFiles =
    jobs.length === 1 && first.purpose === 'fix' && first.scope.some(target => error.files.includes(target))
  const command = onFiles ? [...first.launcher, ...first.options].join(' ') : jobs.map(job => job.text).join(' && ')
  const identity = [folder, ...jobs.flatMap(job => [job.runner, ...(job.purpose === 'fix' ? [] : job.scope)])]
  return [{ fix: { kind: 'prerequisite', command, folder, onFiles }, identity, error, uses: jobs }]
}

/** With edits by hand in between, a fixer is credited only with the classes whose files they left alone. */
function fixerCures({ failure, cleared }: Recovery, fixers: CheckRun[], edits: Edit[]): Cure[] {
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
    prerequisiteCure(error, fixers.slice(-1)).map(cure => ({ ...cure, trigger })),
  )
}

function editCure(error: ErrorSignature, edits: Edit[], isTheOnlyChange: boolean): Cure[] {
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
function stateChanges(between: Moment[], failure: CheckRun, { lasting }: Study): CheckRun[] {
  const worked = between
    .filter(moment => moment.is === 'run')
    .filter(
      ({ job, outcome, reading }) =>
        (job.runner !== failure.job.runner || job.purpose !== failure.job.purpose) &&
        (outcome === 'passed' || reading.rewroteFiles),
    )
    .filter(({ job }) => job.inline === undefined && !(job.script && lasting.isScratch(job.script)))
  const known = worked.filter(({ job }) => /^(?:setup|fix)$/.test(job.purpose) || !isSafeToOffer(job.text))
  const builds = (job: Job): boolean => job.purpose === 'build' && failure.reading.errors[0]?.nature !== 'style'
  const unknown = worked.filter(({ job }) => builds(job) || (!isProjectCheck(job) && job.purpose !== 'commit'))
  return known.length > 0 ? worked.filter(run => known.includes(run) || builds(run.job)) : unknown
}

function isStrayRemoval(moment: Moment, { lasting, timeline }: Study): boolean {
  if (moment.is !== 'change' || !moment.recursive || isOutside(moment.path) || moment.path === '') return false
  const isOwn = timeline.some(
    other => other.is === 'change' && lasting.isScratch(other.path) && other.path.startsWith(`${moment.path}/`),
  )
  return !isOwn && !(moment.tracked ?? isTestPath(moment.path))
}

function changesScratch(between: Moment[], { lasting }: Study): boolean {
  const helpers = lasting.edits.flatMap(edit => edit.helpers ?? [])
  return between.some(
    moment => moment.is === 'change' && lasting.isScratch(moment.path) && !helpers.includes(moment.path),
  )
}

function repairOf({ task, lasting }: Study, cure: Cure, failure: CheckRun, proof: CheckRun): Repair {
  const { fix, identity, error, trigger = triggerOf(error), uses = [], weight = 1 } = cure
  const { text: command, runner, purpose } = failure.job
  return {
    id: digest(trigger, fix.kind, ...identity),
    taskId: task.id,
    sessionId: task.sessionId,
    callId: failure.deed.callId,
    time: proof.deed.time || task.time,
    trigger,
    failed: { command, runner, purpose },
    error: {
      message: error.message,
      files: error.files.filter(file => !lasting.isScratch(file)),
      symbol: error.symbol ?? error.missing,
      distinctive: error.distinctive,
    },
    fix,
    needs: uses.flatMap(job => job.need ?? []),
    provenBy: proof.job.text,
    weight,
  }
}
