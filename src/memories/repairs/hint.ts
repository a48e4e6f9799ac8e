import { diffText } from '../../analysis/diff-text.ts'
import type { AnalysedStep } from '../../analysis/effects.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import { clip, plural } from '../../base/text.ts'
import type { HintContext, HintType } from '../kind.ts'
import { code, LONGEST_LINE, type Wording, where } from '../wording.ts'
import { resultOf, spelled } from './followed.ts'
import { type Offer, offersFor } from './offers.ts'

export const REPAIR_HINT: HintType = { name: 'repair', tag: 'tmem_repair', hasReservedRoom: true }

export async function adviseOnStep(context: HintContext, step: AnalysedStep, timeline: PlacedEffect[]): Promise<void> {
  const runs = runsOf(timeline).filter(run => run.step === step)
  const failed = runs.find(run => run.outcome === 'failed')
  if (failed) await offerRepair(context, failed, timeline)
  for (const run of runs) if (run.outcome === 'passed') context.reopen(`${context.task.id} ${run.command.runner}`)
}

async function offerRepair(context: HintContext, failed: CheckRun, timeline: PlacedEffect[]): Promise<void> {
  const { memory, task, hasTold, say } = context
  for await (const offer of offersFor(memory.db, memory.tree(), failed, timeline)) {
    const { id, trigger, fix } = offer.repair
    const { command, files } = targetOf(offer)
    const topics = [`${task.id} ${id} ${command ?? ''}`, `${task.id} ${failed.command.runner}`]
    // The best repair is said once for as long as its check stays red.
    if (topics.every(hasTold)) return
    const commands = command?.split(' && ').map(text => spelled({ text })) ?? []
    const expected = { trigger, failed, standsIn: fix.kind === 'substitute', commands, files }
    const isSaid = say({
      wording: repairWording(offer, failed.command.folder),
      why: `\`${failed.command.text}\` failed with an error that was mended before.`,
      memories: [id],
      topics,
      ...(command ? { command } : { files }),
      expectations: [{ memory: id, resultOf: later => resultOf(expected, later) }],
    })
    if (isSaid) return
  }
}

function targetOf(offer: Offer): { command?: string; files: string[] } {
  if ('command' in offer) return { command: offer.command, files: [] }
  return { files: 'stray' in offer ? [offer.stray] : offer.changes.map(change => change.path) }
}

export function repairWording(offer: Offer, failedIn: string): Wording {
  const { id, fix, error, provenBy, proofs, sessionId } = offer.repair
  const failure = `This failure was mended here before (${clip(error.message, 120)}).`
  const result = fix.kind === 'substitute' ? 'did the job' : 'then passed'
  const foot = [
    `Proof: ${code(provenBy, 120)} ${result}. Seen ${plural(proofs, 'time')}, last in session ${sessionId}.`,
  ]
  if ('command' in offer) {
    const place = offer.folder || failedIn ? `, ${where(offer.folder)}` : ''
    return {
      head: [
        failure,
        fix.kind === 'substitute' ? `What worked instead${place}:` : `What was run first${place}:`,
        offer.command,
      ],
      foot,
    }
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
