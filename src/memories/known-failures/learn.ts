import { narrowingOptions } from '../../analysis/command/modes.ts'
import { redact } from '../../analysis/redact/index.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { headOf } from '../../git/git.ts'
import type { LearnContext } from '../kind.ts'
import { type Failure, failuresOf, isSameFailure, namesAny } from './failures.ts'
import { isSameState, passedRefusals } from './flaky.ts'
import { standingBefore } from './known.ts'
import { showsGone } from './passes.ts'
import { isOutOfReach, reachOf, stoppedEarly, testsItsPackage } from './reach.ts'
import type { KnownFailure } from './record.ts'

const MOST_RUNNERS = 5
const MOST_RENEWED = 100

/** The task's last word on each failure that it left standing, found flaky, or saw gone. */
export async function knownFailuresOf(
  analysis: TaskAnalysis,
  { db, repo, isLive }: LearnContext,
): Promise<KnownFailure[]> {
  const { task, timeline, netEdits } = analysis
  const runs = runsOf(timeline).filter(run => !run.scratch && !isMisaimed(run))
  const refusals = passedRefusals(task)
  if (runs.length + refusals.length === 0) return []
  const earlier = new Map((db ? standingBefore(db, task) : []).map(known => [known.id, known]))
  const said = new Map<string, KnownFailure>()
  const lastSeenIn = new Map<string, CheckRun>()
  const say = (failure: Failure, state: KnownFailure['state'], at: number, run: KnownFailure['run']): void => {
    const [own, other, time] = [said.get(failure.id), earlier.get(failure.id), at || task.time]
    const since = (own ?? other)?.state === state ? (own ?? other)?.since : undefined
    const sessions = (other?.sessions ?? 0) + Number(other?.sessionId !== task.sessionId)
    const { id: taskId, sessionId } = task
    const runners = [...new Set([...((own ?? other)?.run.runners ?? []), ...run.runners])].slice(-MOST_RUNNERS)
    said.set(failure.id, {
      ...failure,
      taskId,
      sessionId,
      time,
      state,
      since: since ?? time,
      sessions,
      run: { ...run, runners },
      commit: undefined,
    })
  }

  for (const run of runs) {
    const onRecord = [...new Map([...earlier, ...said]).values()]
    const alike = Map.groupBy(onRecord, known => known.looseId)
    const asOnRecord = (failure: Failure): Failure => {
      const known = alike.get(failure.looseId)?.find(other => isSameFailure(other, failure))
      if (!known) return failure
      const { id, name, file } = known
      const isOtherSpelling = id !== failure.id && !earlier.has(failure.id) && !said.has(failure.id)
      return { ...failure, ...(isOtherSpelling && { id, name, file }), package: failure.package ?? known.package }
    }
    const present = new Map(
      failuresOf(run)
        .map(asOnRecord)
        .map(failure => [failure.id, failure]),
    )
    const loose = new Set(present.values().flatMap(failure => (failure.file ? [] : [failure.looseId])))
    // With the work set aside, a pass says nothing of the tree that the task leaves.
    for (const known of run.stashed ? [] : onRecord) {
      if (known.state !== 'failing' || present.has(known.id) || loose.has(known.looseId)) continue
      const failed = lastSeenIn.get(known.id)
      const isInHand =
        !!failed && !earlier.has(known.id) && netEdits.edits.some(({ at }) => at > failed.at && at < run.at)
      if (!showsGone(run, known, isInHand) || stoppedEarly(run) || isOutOfReach(known, run.command)) continue
      const isFlaky =
        known.sort === 'test' && !!failed && isRerun(run, failed, known) && isSameState(task, failed.step, run.step)
      say(known, isFlaky ? 'flaky' : 'passed', run.step.time, known.run)
    }
    for (const failure of present.values()) {
      if (failure.sort === 'test' && run.outcome === 'passed') continue
      lastSeenIn.set(failure.id, run)
      const wasFlaky = (said.get(failure.id) ?? earlier.get(failure.id))?.state === 'flaky'
      if (!wasFlaky) say(failure, 'failing', run.step.time, runOf(run))
    }
  }
  for (const { failure, step } of refusals) say(failure, 'flaky', step.time, { runners: [], scope: [], selectors: [] })

  const isWorthKeeping = (known: KnownFailure): boolean => {
    if (known.state !== 'failing') return known.state === 'flaky' || earlier.has(known.id)
    const run = lastSeenIn.get(known.id)
    // Where such a check then got further, the fault was in how it had been started.
    const gotFurther = (later: CheckRun): boolean =>
      !!run &&
      later.at > run.at &&
      later.command.purpose === run.command.purpose &&
      !failuresOf(later).some(({ id }) => id === known.id)
    if (known.sort === 'stop' && runs.some(gotFurther)) return false
    // An edit after the last look has probably mended it, or else it is the work in hand.
    const editedSince = netEdits.edits.flatMap(edit => (run && edit.at > run.at && !run.stashed ? [edit.path] : []))
    if (known.sort === 'stop' && !known.file && editedSince.length > 0) return false
    const inStack = known.sort === 'test' && !!run?.reading.errors[0]?.files.some(file => editedSince.includes(file))
    return !namesAny(known, editedSince) && !inStack && !(known.file && netEdits.isScratch(known.file))
  }
  // A long backlog that several sessions have seen is not written out again by each task.
  const isNews = ({ id, state }: KnownFailure, i: number): boolean =>
    i < MOST_RENEWED || earlier.get(id)?.state !== state || (earlier.get(id)?.sessions ?? 0) < 2
  const kept = [...said.values()].filter(isWorthKeeping).filter(isNews)
  const commit = isLive && repo && kept.some(({ state }) => state === 'failing') ? await headOf(repo) : undefined
  return kept.map(known =>
    known.state === 'failing' ? { ...known, commit } : known.state === 'passed' ? idOnly(known) : known,
  )
}

/** The words of a failure that is gone are an earlier task's, and must go when that one is forgotten. */
function idOnly({ failedIn: _, package: __, ...known }: KnownFailure): KnownFailure {
  return { ...known, name: '', file: '', run: { runners: [], scope: [], selectors: [] } }
}

/** A runner reports a target that does not exist as a test that failed. */
function isMisaimed({ command, reading }: CheckRun): boolean {
  const missing = reading.errors[0]?.missing
  return !!missing && command.targets.some(target => `${target}.`.startsWith(`${missing}.`))
}

/** With other settings or in another folder, a pass shows that the first run was set up wrongly. */
function isRerun({ command }: CheckRun, failed: CheckRun, known: KnownFailure): boolean {
  const settings = (launcher: string[]): string => launcher.filter(word => word.includes('=')).join()
  return (
    // A workspace's runner had gone into the package's folder too.
    (command.folder === failed.command.folder || (!!failed.command.task && testsItsPackage(known, command))) &&
    (command.runner === failed.command.runner || command.scope.length > 0) &&
    settings(command.launcher) === settings(failed.command.launcher) &&
    failed.reading.errors[0]?.nature !== 'environment'
  )
}

function runOf({ command, reading: { tests } }: CheckRun): KnownFailure['run'] {
  const { text, runner, scope } = command
  const selectors = [...command.selectors, ...narrowingOptions(command)]
  // Apart from the word before it, a secret could no longer be told.
  return redact(text) === text
    ? { runners: [runner], scope, selectors, size: tests && tests.passed + tests.failed, reach: reachOf(command) }
    : { runners: [], scope: [], selectors: [] }
}
