import type { Diagnostic } from '../../analysis/output/types.ts'
import { bare, changedLines } from '../../analysis/patch.ts'
import { isDiscredited } from '../../store/telemetry.ts'
import type { HintContext } from '../kind.ts'
import type { Tree } from '../tree.ts'
import { type Mend, rankOf, showsOwnWay, sizeOf } from './record.ts'

const MOST_CANDIDATES = 40

/** Past this size, a change of code is a rewrite that fits no other place and no hint. */
const SMALL_MEND = 400

/** The best mend of a rule that the code still holds. */
export async function mendFor(context: HintContext, { rule, message }: Diagnostic): Promise<Mend | undefined> {
  const { db } = context.memory
  const sql = `SELECT data FROM known_rules WHERE rule = ? ORDER BY rank, size LIMIT ${MOST_CANDIDATES}`
  // One rule can have several messages, each with a mend of its own.
  const fits = (mend: Mend): boolean => sizeOf(mend) <= SMALL_MEND && (message === '' || isLike(mend.message, message))
  const isOther = (mend: Mend): number => Number(mend.message !== message)
  const ranked = db
    .records<Mend>(sql, rule)
    .filter(fits)
    .sort((a, b) => rankOf(a) - rankOf(b) || isOther(a) - isOther(b) || sizeOf(a) - sizeOf(b) || b.time - a.time)
  const tree = context.memory.tree()
  for (const mend of ranked) {
    if (!showsOwnWay(mend) || context.isWrong(mend.id) || isDiscredited(db, mend.id)) continue
    const path = tree ? await placeToday(tree, mend) : mend.path
    if (path) return { ...mend, path }
  }
  return undefined
}

/** A mend that was taken out again may call a helper that is gone. A formatter may have wrapped its lines. */
async function placeToday(tree: Tree, { path, hunk }: Mend): Promise<string | undefined> {
  const file = await tree.locate(path)
  const plain = (text: string): string => bare(text).replace(/[,;'"]/g, '')
  const code = plain(file?.text ?? '')
  return changedLines([hunk]).added.every(line => code.includes(plain(line))) ? file?.path : undefined
}

/** Whether two messages differ in little but the names in them. */
function isLike(a: string, b: string): boolean {
  const words = (text: string): Set<string> =>
    new Set(text.replace(/`[^`]*`|"[^"]*"|'[^']*'/g, '').match(/(?<!\S)[A-Za-z][a-z]+(?![^\s:,])/g))
  const [first, second] = [words(a), words(b)]
  return 2 * first.intersection(second).size >= first.union(second).size
}
