import { isEmpty } from '../attempts/difference.ts'
import { weakensTests } from '../attempts/hollow.ts'
import { repeats } from '../attempts/rerun.ts'
import type { Placed } from '../attempts/scan.ts'
import { isListed } from '../attempts/symptoms.ts'
import type { Run } from '../effects.ts'
import type { Judged } from './analyse.ts'
import { type CheckRun, type Edit, type PlacedEffect, runsOf } from './timeline.ts'

/** The attempts of a task as its summary sees them: by runs, and one for each run that failed. */

/** A failure, and the later run that shows it gone. */
export interface Recovery {
  failure: CheckRun
  /** The first run of the same check that no longer shows the error. It may still fail in another way. */
  cleared: CheckRun
  pass: CheckRun
}

/** A command that could not do its job, and the one that did. */
export interface Substitution {
  failure: CheckRun
  standIn: CheckRun
}

export function recoveriesOf(attempts: Judged[], timeline: PlacedEffect[]): Recovery[] {
  return endsOf(attempts, timeline).flatMap(({ failure, rerun }) => {
    const isPass = (run: CheckRun): boolean =>
      run.at >= rerun.at && run.outcome === 'passed' && !run.stashed && repeats(run, failure)
    const pass = runsOf(timeline).find(isPass)
    return pass ? [{ failure, cleared: rerun, pass }] : []
  })
}

export function substitutionsOf(attempts: Judged[], timeline: PlacedEffect[]): Substitution[] {
  const isRespelled = ({ attempt: { end, symptom }, remedy }: Judged): boolean =>
    remedy ? remedy.is === 'correction' : end.is === 'gone' && symptom.sort === 'refusal' && !isEmpty(end.difference)
  return endsOf(attempts.filter(isRespelled), timeline).flatMap(({ failure, rerun }) =>
    couldNotRun(failure) ? [{ failure, standIn: rerun }] : [],
  )
}

export function isHollow({ failure, pass }: Recovery, edits: Edit[]): boolean {
  const between = edits.filter(({ at }) => at > failure.at && at < pass.at)
  return weakensTests(failure, pass, between)
}

export function couldNotRun({ outcome, reading: { errors, tests }, scratch }: Run): boolean {
  const nature = errors[0]?.nature
  return outcome === 'failed' && !tests?.passed && (nature === 'launch' || (nature === 'environment' && !scratch))
}

export function isRunOf({ position, run }: Placed, placed: CheckRun): boolean {
  return placed.position === position && placed.program === run?.program
}

function endsOf(attempts: Judged[], timeline: PlacedEffect[]): { failure: CheckRun; rerun: CheckRun }[] {
  const runs = runsOf(timeline)
  const byFailure = Map.groupBy(
    attempts.filter(({ trail }) => !isListed(trail.symptom)),
    ({ trail }) => trail.first,
  )
  return [...byFailure.values()].flatMap(([{ trail } = { trail: undefined }]) => {
    const [failure, rerun] = [trail?.first, trail?.rerun].map(ran => ran && runs.find(run => isRunOf(ran, run)))
    return failure && rerun && !failure.stashed ? [{ failure, rerun }] : []
  })
}
