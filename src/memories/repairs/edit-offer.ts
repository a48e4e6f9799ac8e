import type { ErrorSignature } from '../../analysis/output/types.ts'
import { bare } from '../../analysis/patch.ts'
import type { Tree } from '../tree.ts'
import type { Fix, Repair } from './record.ts'

type Changes = Extract<Fix, { kind: 'edit' }>['changes']

export interface EditOffer {
  changes: Changes
  oldTextIsThere: boolean
}

/** A diff needs its old text in the tree, or else a distinctive error at the same symbol or import. */
export async function editOffer(
  known: Repair['error'],
  stored: Changes,
  error: ErrorSignature,
  tree?: Tree,
): Promise<EditOffer | undefined> {
  const isSameSymbol = known.symbol !== undefined && known.symbol === (error.symbol ?? error.missing)
  // A test says the same whatever broke it, so only the old text shows that the cause is the same too.
  const namesCause = error.distinctive && !/assert|expect|test-failure/i.test(error.category)
  if (!tree) {
    const isSameFile = error.files[0] !== undefined && error.files[0] === known.files[0]
    return namesCause && isSameSymbol && isSameFile ? { changes: stored, oldTextIsThere: true } : undefined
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
  const applies = namesCause
    ? hasOldText || (isSameFile && (isSameSymbol || oldTextIsThere))
    : isSameFile && hasOldText && (isSameSymbol || !known.symbol)
  return changes.length > 0 && applies ? { changes, oldTextIsThere } : undefined
}
