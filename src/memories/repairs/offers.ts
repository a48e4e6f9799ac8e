import { isSafeToOffer } from '../../analysis/command/safety.ts'
import type { Run } from '../../analysis/effects.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import { isWithin } from '../../analysis/paths.ts'
import { couldNotRun } from '../../analysis/task/recoveries.ts'
import { type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { Db } from '../../store/db.ts'
import type { Tree } from '../tree.ts'
import { type Fitted, fitPrerequisite, fitSubstitute } from './fit.ts'
import { spelled } from './followed.ts'
import { type KnownRepair, repairsElsewhere, repairsFor } from './known.ts'
import type { Fix } from './record.ts'
import { classTriggerOf, triggerOf } from './triggers.ts'

type Changes = Extract<Fix, { kind: 'edit' }>['changes']

/** A repair as it applies to the failure at hand. */
export type Offer = { repair: KnownRepair } & (
  | Fitted
  | { stray: string }
  | { changes: Changes; oldTextIsThere: boolean }
)

/** Below this, a repair has been followed in vain more often than its proofs can bear. */
const LEAST_CONFIDENCE = 0.35
const MOST_ERRORS = 8

/** The repairs that apply to a failed run, the best first. With no tree, as in a replay, nothing is probed. */
export async function* offersFor(
  db: Db,
  tree: Tree | undefined,
  run: Run,
  timeline: PlacedEffect[],
): AsyncGenerator<Offer> {
  const errors = run.reading.errors.slice(0, MOST_ERRORS)
  // Linters list their findings in no order of weight. Of other errors, the first is the cause.
  const leading = errors.filter((error, i) => i === 0 || error.nature === 'style' || error.tool === errors[0]?.tool)
  for (const find of [repairsFor, repairsElsewhere]) {
    const candidates = leading
      .flatMap(error => {
        const triggers = error.nature === 'style' ? [classTriggerOf(error), triggerOf(error)] : [triggerOf(error)]
        return triggers.flatMap(trigger => find(db, trigger, error.files[0])).map(repair => ({ repair, error }))
      })
      .filter(({ repair }) => repair.confidence >= LEAST_CONFIDENCE)
      .sort((a, b) => b.repair.confidence - a.repair.confidence)
    for (const { repair, error } of candidates) {
      const offer = await offerOf(repair, error, run, tree)
      if (offer && !('command' in offer && hasJustFailed(offer, timeline))) yield offer
    }
  }
}

async function offerOf(repair: KnownRepair, error: ErrorSignature, run: Run, tree?: Tree): Promise<Offer | undefined> {
  const { fix } = repair
  if (fix.kind === 'edit') return editOffer(repair, fix.changes, error, tree)
  const isSameCheck = repair.failed.runner === run.command.runner
  const isTelling = error.distinctive || error.nature === 'launch' || error.nature === 'style'
  const isSamePlace = error.files.length === 0 || error.files.some(file => repair.error.files.includes(file))
  if (!(isTelling || (isSameCheck && isSamePlace)) || (tree && !(await tree.meets(repair.needs)))) return undefined
  if ('stray' in fix) {
    const isThere = tree ? await tree.meets([{ path: fix.stray }]) : error.files.some(file => isWithin(file, fix.stray))
    return isThere ? { repair, stray: fix.stray } : undefined
  }
  const fitted = fix.kind === 'substitute' ? fitSubstitute(fix, run.command) : fitPrerequisite(fix, error)
  return fitted && isSafeToOffer(fitted.command) ? { repair, ...fitted } : undefined
}

/** A diff needs its old text in the tree, or else a distinctive error at the same symbol or import. */
async function editOffer(
  repair: KnownRepair,
  stored: Changes,
  error: ErrorSignature,
  tree?: Tree,
): Promise<Offer | undefined> {
  const known = repair.error
  const isSameSymbol = known.symbol !== undefined && known.symbol === (error.symbol ?? error.missing)
  if (!tree) {
    const isSameFile = error.files[0] !== undefined && error.files[0] === known.files[0]
    return error.distinctive && isSameSymbol && isSameFile
      ? { repair, changes: stored, oldTextIsThere: true }
      : undefined
  }
  const changes: Changes = []
  let oldTextIsThere = true
  for (const { path, hunks } of stored) {
    const file = await tree.locate(path)
    const makesFile = hunks.every(hunk => hunk.oldText === '')
    if (!file && !makesFile) return undefined
    const text = bare(file?.text ?? '')
    const sides = hunks.map(hunk => [bare(hunk.oldText), bare(hunk.newText)] as const)
    const isApplied = sides.every(
      ([before, after]) => text.includes(after) && (after.includes(before) || !text.includes(before)),
    )
    if (isApplied) continue
    oldTextIsThere &&= sides.slice(0, 1).every(([before]) => text.includes(before))
    changes.push({ path: file?.path ?? path, hunks })
  }
  const places = [...known.files, ...changes.map(change => change.path)]
  const isSameFile = error.files.some(file => places.includes(file)) || error.files.length + known.files.length === 0
  const hasOldText = oldTextIsThere && changes.some(change => change.hunks.some(hunk => hunk.oldText !== ''))
  const applies = error.distinctive
    ? hasOldText || (isSameFile && (isSameSymbol || oldTextIsThere))
    : isSameFile && hasOldText && (isSameSymbol || !known.symbol)
  return changes.length > 0 && applies ? { repair, changes, oldTextIsThere } : undefined
}

/** Whether the agent has run this very command since it last changed anything, or found that it cannot start. */
function hasJustFailed({ command: text, folder }: Fitted, timeline: PlacedEffect[]): boolean {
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
