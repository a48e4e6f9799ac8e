import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Run } from '../../analysis/effects.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { isOutside, isWithin } from '../../analysis/paths.ts'
import { couldNotRun } from '../../analysis/task/recoveries.ts'
import { type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { Db } from '../../store/db.ts'
import type { Tree } from '../tree.ts'
import { code } from '../wording.ts'
import { type CorrectionOffer, correctionOffer } from './corrections/offer.ts'
import { type EditOffer, editOffer } from './edit-offer.ts'
import { type Failure, failureOfFault, failureOfRun } from './failure.ts'
import type { Fault } from './faults.ts'
import { type Fitted, fitPrerequisite, fitSubstitute, type Substitute } from './fit.ts'
import { spelled } from './followed.ts'
import { type KnownRepair, repairsElsewhere, repairsFor } from './known.ts'
import { suits } from './suits.ts'
import { namesItsCause, triggersOf } from './triggers.ts'

/** A repair as it applies to the failure at hand. */
export type Offer = { repair: KnownRepair } & (Fitted | CorrectionOffer | { stray: string } | EditOffer)

/** Below this, a repair has been followed in vain more often than its proofs can bear. */
const LEAST_CONFIDENCE = 0.35
const MOST_ERRORS = 8

/** The repairs that apply to a failed run, the best first. With no tree, as in a replay, nothing is probed. */
export function offersFor(db: Db, tree: Tree | undefined, run: Run, timeline: PlacedEffect[]): AsyncGenerator<Offer> {
  const errors = run.reading.errors.slice(0, MOST_ERRORS)
  // Linters list their findings in no order of weight. Of other errors, the first is the cause.
  const leading = errors.filter((error, i) => i === 0 || error.nature === 'style' || error.tool === errors[0]?.tool)
  return offersOf(db, tree, failureOfRun(run), leading, timeline)
}

/** Those that apply to any program that failed: corrections, and the rest too if it is no run. */
export function offersAt(
  db: Db,
  tree: Tree | undefined,
  fault: Fault,
  timeline: PlacedEffect[],
): AsyncGenerator<Offer> {
  return offersOf(db, tree, failureOfFault(fault), [fault.error], timeline)
}

async function* offersOf(
  db: Db,
  tree: Tree | undefined,
  failure: Failure,
  errors: ErrorSignature[],
  timeline: PlacedEffect[],
): AsyncGenerator<Offer> {
  const triggers = errors.flatMap(error => triggersOf(error).map(trigger => ({ error, trigger })))
  for (const find of [repairsFor, repairsElsewhere]) {
    const candidates = triggers
      .flatMap(({ error, trigger: [id, by] }) => find(db, id, error.files[0], by).map(repair => ({ repair, error })))
      .filter(({ repair }) => repair.confidence >= LEAST_CONFIDENCE)
      .sort((a, b) => b.repair.confidence - a.repair.confidence)
    for (const { repair, error } of candidates) {
      const offer = await offerOf(repair, error, failure, tree)
      if (!offer) continue
      if ('command' in offer) {
        // A correction is held against the command at hand as it is made.
        const earlier = timeline.filter(({ step }) => step !== failure.fault?.step)
        if (
          hasJustFailed(offer, earlier) ||
          (tree && !isOutside(offer.folder) && !(await tree.canRun(offer.command ?? '', offer.folder)))
        )
          continue
      }
      yield { repair, ...offer }
    }
  }
}

async function offerOf(
  repair: KnownRepair,
  error: ErrorSignature,
  failure: Failure,
  tree?: Tree,
): Promise<Fitted | CorrectionOffer | { stray: string } | EditOffer | undefined> {
  const { fix } = repair
  const { fault, run } = failure
  if (fix.kind === 'edit') return run && editOffer(repair.error, fix.changes, error, tree)
  if (tree && !(await tree.meets(repair.needs))) return undefined
  if ('stray' in fix) {
    const isNamed = error.files.some(file => isWithin(file, fix.stray))
    const isThere = tree ? await tree.meets([{ path: fix.stray }]) : isNamed
    return isThere && (isNamed || namesItsCause(error)) ? { stray: fix.stray } : undefined
  }
  if (!namesItsCause(error) || !suits(repair, failure, error)) return undefined
  if ('worked' in fix) return fault && correctionOffer(fix, repair.failed.folder, fault, tree)
  // A run is asked about by itself, with all its errors.
  if (fault?.run?.reading.errors.includes(error)) return undefined
  const fitted =
    'command' in fix
      ? fitPrerequisite(fix, repair.failed.command, failure.text, error)
      : run && fitSubstitute(fix, run.command)
  if (fitted) return isSafeToOffer(fitted.command) ? fitted : undefined
  return 'to' in fix && !run ? standInOffer(fix, failure) : undefined
}

/** For a program that is only asked something, such as its version. Another program would not take its arguments. */
function standInOffer({ from, to }: Substitute, { fault, folder, text }: Failure): CorrectionOffer | undefined {
  const [missing = '', ...subcommands] = from.launcher
  const instead = to.launcher.slice(0, to.launcher.length - subcommands.length).join(' ')
  const isSame = fault?.error.category === 'command-not-found' && fault.error.missing === missing
  if (!isSame || [instead, ...subcommands].join(' ') !== to.launcher.join(' ') || !isSafeToOffer(instead)) return
  const command = instead + text.slice(missing.length)
  const isWhole =
    from.runner === to.runner && text.startsWith(`${missing} `) && !text.includes('…') && isSafeToOffer(command)
  return { change: `with ${code(instead)} in place of ${code(missing)}`, folder, ...(isWhole && { command }) }
}

/** Whether the agent has run this very command since it last changed anything, or found that it cannot start. */
function hasJustFailed({ command: text = '', folder }: Partial<Fitted>, timeline: PlacedEffect[]): boolean {
  const lastChange = timeline.findLastIndex(
    effect => (effect.is === 'change' && effect.by !== 'command') || effect.is === 'tree',
  )
  const last = runsOf(timeline).findLast(
    ({ command }) => command.folder === folder && spelled(command) === spelled({ text }),
  )
  return (
    !!last &&
    (last.at > lastChange
      ? last.outcome === 'failed' || /^(?:setup|fix)$/.test(last.command.purpose)
      : couldNotRun(last))
  )
}
