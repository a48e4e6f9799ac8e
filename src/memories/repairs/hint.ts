import { doesHarm } from '../../analysis/command/safety.ts'
import { diffText } from '../../analysis/diff-text.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import { clip, plural } from '../../base/text.ts'
import type { HintContext, HintType } from '../kind.ts'
import { code, LONGEST_LINE, type Wording, where } from '../wording.ts'
import { type Failure, failureOfFault, failureOfRun } from './failure.ts'
import { faultOf } from './faults.ts'
import { resultOf } from './followed.ts'
import { type Offer, offersAt, offersFor } from './offers.ts'

export const REPAIR_HINT: HintType = {
  name: 'repair',
  tag: 'tmem_repair',
  hasReservedRoom: true,
  topicsOf: text => Array.from(text.matchAll(/^Rule (\S+)/gm), ([, rule]) => `rule ${rule}`),
}

export async function adviseOnStep(context: HintContext, step: AnalysedStep, timeline: PlacedEffect[]): Promise<void> {
  const { db } = context.memory
  const runs = step.effects.filter(effect => effect.is === 'run')
  const [fault, failed] = [faultOf(step), runs.find(run => run.outcome === 'failed')]
  const tree = fault || failed ? context.memory.tree() : undefined
  const isAnswered = fault && (await sayBest(context, failureOfFault(fault), offersAt(db, tree, fault, timeline)))
  if (failed && !isAnswered) await sayBest(context, failureOfRun(failed), offersFor(db, tree, failed, timeline))
  for (const run of runs) if (run.outcome === 'passed') context.reopen(`${context.task.id} ${run.command.runner}`)
}

async function sayBest(context: HintContext, failure: Failure, offers: AsyncIterable<Offer>): Promise<boolean> {
  const { task, hasTold, say } = context
  for await (const offer of offers) {
    const { id } = offer.repair
    const { command, files } = targetOf(offer)
    // One correction is one lesson, whatever arguments it is fitted to.
    const topics = [`${task.id} ${id} ${('change' in offer ? '' : command) ?? ''}`, `${task.id} ${failure.runner}`]
    // The best repair is said once for as long as its check stays red.
    if (topics.every(hasTold)) return true
    const standsIn = offer.repair.fix.kind === 'substitute' || 'change' in offer
    const expected = { repair: offer.repair, failure, command, files, standsIn }
    const isSaid = say({
      wording: repairWording(offer, failure.folder),
      why: `\`${failure.text}\` failed with an error that was mended before.`,
      memories: [id],
      topics,
      ...(command ? { command } : { files }),
      expectations: [
        { memory: id, lesson: offer.repair.trigger, resultOf: (effects, steps) => resultOf(expected, effects, steps) },
      ],
    })
    if (isSaid) return true
  }
  return false
}

function targetOf(offer: Offer): { command?: string | undefined; files: string[] } {
  if ('folder' in offer) return { command: offer.command, files: [] }
  return { files: 'stray' in offer ? [offer.stray] : offer.changes.map(change => change.path) }
}

export function repairWording(offer: Offer, failedIn: string): Wording {
  const { id, fix, error, provenBy, proofs, sessionId } = offer.repair
  const failure = `This failure was mended here before (${clip(error.message, 120)}).`
  const proof = doesHarm(provenBy) ? 'the command' : code(provenBy, 120)
  const result = fix.kind === 'edit' ? 'then passed' : fix.kind === 'substitute' ? 'did the job' : 'then got past it'
  const foot = [`Proof: ${proof} ${result}. Seen ${plural(proofs, 'time')}, last in session ${sessionId}.`]
  if ('folder' in offer) {
    const isMoved = 'worked' in fix && fix.folder !== undefined
    const how = [offer.change, (offer.folder || failedIn || isMoved) && where(offer.folder)]
    const what = fix.kind === 'substitute' || offer.change ? 'What worked instead' : 'What was run first'
    const said = how.filter(Boolean).join(', ')
    const lines = offer.command ? [`${what}${said && `, ${said}`}:`, offer.command] : [`${what}: the command ${said}.`]
    return { head: [failure, ...lines], foot }
  }
  if ('stray' in offer)
    return { head: [failure, `The cause was the stray untracked folder ${offer.stray}, which is there again.`], foot }
  return {
    head: [
      failure,
      offer.oldTextIsThere ? 'The edit that mended it:' : 'The edit that mended it (the code has changed since):',
    ],
    body: diffText(offer.changes)
      .split('\n')
      .map(line => clip(line, LONGEST_LINE)),
    more: `… (the rest is under id ${id})`,
    foot,
  }
}
