import type { AnalysedStep } from '../../analysis/effects.ts'
import { isOutside } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, runsOf } from '../../analysis/task/timeline.ts'
import { digest } from '../../base/text.ts'
import { isChosen } from '../../store/choices.ts'
import type { LearnContext } from '../kind.ts'
import type { RepairCandidate } from './candidate.ts'
import { correctionAfter } from './corrections/find.ts'
import { correctionCandidate } from './corrections/learn.ts'
import { type Failure, failureOfFault } from './failure.ts'
import { type Fault, faultOf, isRefusal } from './faults.ts'
import { underStoredIds } from './forgotten.ts'
import { changedByOthers } from './others.ts'
import { prerequisiteCandidates } from './prerequisites.ts'
import type { Repair } from './record.ts'
import { fixedInPart, recoveryCandidates } from './recovered.ts'
import { type Setup, setupAfter } from './setups.ts'
import { substituteCandidates } from './substitutes.ts'
import { triggerOf } from './triggers.ts'
import { shortTextOf, wordsOf } from './words.ts'

/** A candidate with the two steps that prove it. */
export interface Proof {
  candidate: RepairCandidate
  failed: Failure
  from: AnalysedStep
  to: AnalysedStep
  provenBy: string
}

export async function repairsOf(analysis: TaskAnalysis, context: LearnContext): Promise<Repair[]> {
  const ofChecks = proofsOfChecks(analysis)
  const { steps } = analysis.task
  const proofs = steps.flatMap((step, i) => {
    const own = ofChecks.get(step) ?? []
    const fault = faultOf(step)
    return (fault && proofsOfFault(fault, steps.slice(i + 1), own, analysis)) ?? own
  })
  const isBarred = !!context.db && isChosen(context.db, 'forgotten', analysis.task.taskBefore ?? '')
  if (!isBarred) proofs.push(...proofsAcrossPrompts(analysis))
  const repairs: Repair[] = []
  for (const proof of proofs)
    if (!(await changedByOthers(proof, analysis, context))) repairs.push(repairOf(analysis, proof))
  return context.db ? underStoredIds(context.db, analysis, repairs) : repairs
}

function proofsOfChecks(analysis: TaskAnalysis): Map<AnalysedStep, Proof[]> {
  const substituted = new Set(analysis.substitutions.map(({ failure }) => failure))
  const proven = (candidates: RepairCandidate[], failure: CheckRun, proof: CheckRun): Proof[] =>
    candidates.map(candidate => ({
      candidate,
      failed: failure.command,
      from: failure.step,
      to: proof.step,
      provenBy: proof.command.text,
    }))
  const proofs = [
    ...analysis.substitutions.flatMap(found => proven(substituteCandidates(found), found.failure, found.standIn)),
    ...analysis.recoveries
      .filter(({ failure }) => !substituted.has(failure))
      .flatMap(found => proven(recoveryCandidates(found, analysis), found.failure, found.pass)),
  ]
  const explained = new Set(proofs.map(proof => proof.from))
  for (const failure of runsOf(analysis.timeline)) {
    const found = explained.has(failure.step) ? undefined : fixedInPart(failure, analysis)
    if (found) proofs.push(...proven(found.candidates, failure, found.rerun))
  }
  return Map.groupBy(proofs, proof => proof.from)
}

/** Nothing where what the checks show of this step, `own`, is the better account. */
function proofsOfFault(fault: Fault, later: AnalysedStep[], own: Proof[], analysis: TaskAnalysis): Proof[] | undefined {
  const fix = own[0]?.candidate.fix
  // Another runner, or another way to start one, holds for more commands than a change of words does.
  const isRelaunch = !!fix && 'to' in fix && fix.to.launcher.join() !== fix.from.launcher.join()
  if (fix && fix.kind !== 'substitute') return undefined
  const sooner = isRelaunch && own[0] ? later.slice(0, later.indexOf(own[0].to)) : later
  const correction = correctionAfter(fault, sooner, analysis)
  const candidate = correction && correctionCandidate(fault, correction)
  if (candidate) {
    const { step: to, program } = correction.attempt
    return [{ candidate, failed: failureOfFault(fault), from: fault.step, to, provenBy: shortTextOf(wordsOf(program)) }]
  }
  const setup = fix ? undefined : setupAfter(fault, later, analysis)
  return setup && proofsOfSetup(fault, setup)
}

/** An agent may find a cause, ask the user, and mend it after their answer, which starts another task. */
function proofsAcrossPrompts(analysis: TaskAnalysis): Proof[] {
  const { stepsBefore, steps } = analysis.task
  return stepsBefore.flatMap((step, i) => {
    // These steps have not been cleared of what they show of private files.
    const fault = step.effects.every(effect => effect.is === 'run') ? faultOf(step) : undefined
    const proofs = fault && proofsOfFault(fault, [...stepsBefore.slice(i + 1), ...steps], [], analysis)
    // The user may have mended something meanwhile, which would explain all but a refusal of the command itself.
    const isSure = ({ candidate: { fix, error } }: Proof): boolean => fix.kind !== 'substitute' || isRefusal(error)
    return proofs?.filter(proof => steps.includes(proof.to) && isSure(proof)) ?? []
  })
}

function proofsOfSetup(fault: Fault, { commands, step: to, program, error = fault.error }: Setup): Proof[] {
  const proof = { failed: failureOfFault(fault), from: fault.step, to, provenBy: shortTextOf(wordsOf(program)) }
  const runs = commands.map(command => ({ command }))
  return prerequisiteCandidates(error, runs).map(candidate => ({ candidate, ...proof }))
}

function repairOf({ task, netEdits }: TaskAnalysis, { candidate, failed, from, to, provenBy }: Proof): Repair {
  const { fix, identity, error, trigger = triggerOf(error), uses = [], weight = 1 } = candidate
  const { text: command, runner, purpose, folder } = failed
  return {
    id: digest(trigger, fix.kind, ...identity),
    taskId: task.id,
    sessionId: task.sessionId,
    callId: from.callId,
    ...(task.stepsBefore.includes(from) && { earlierTaskId: task.taskBefore }),
    time: to.time || task.time,
    trigger,
    failed: { command, runner, purpose, ...(!isOutside(folder) && { folder }) },
    error: {
      message: error.message,
      files: error.files.filter(file => !netEdits.isScratch(file)),
      symbol: error.symbol ?? error.missing,
      distinctive: error.distinctive,
    },
    fix,
    needs: uses.flatMap(command => command.need ?? []),
    provenBy,
    weight,
  }
}
