import { baseName } from '../../analysis/paths.ts'
import { TmemError } from '../../base/errors.ts'
import { listed } from '../../base/text.ts'
import type { Memory } from '../../engine/memory.ts'
import { existsInTree, filesAt, readInTree, statusOf } from '../../git/tree.ts'
import { pathsMeantBy } from '../../store/anchors.ts'

/** More deleted files than this is no rename by hand. */
const MOST_COMPARED = 20

/** Every path that a file has had, today's first. For a file that is not there, the end of a path will do. */
export async function namesOf(memory: Memory, file: string): Promise<string[]> {
  const history = await memory.updateHistory()
  const isThere = existsInTree(memory.repo, file)
  const known = isThere || history.currentPath(file) !== file ? [] : pathsMeantBy(memory.db, file)
  const paths = new Set(known.map(path => history.currentPath(path)))
  if (paths.size > 1) throw new TmemError(`${file} may be ${listed([...paths], 4)}`, 'Give more of its path')
  const meant = isThere ? [file] : [history.currentPath(file), ...paths]
  const moved = isThere && history.namesOf(file).length === 0 ? await movedFrom(memory, file) : undefined
  return [...new Set([...meant, ...(moved ? [moved] : [])].flatMap(path => [path, ...history.namesOf(path)]))]
}

/** For a rename that is not committed yet. */
async function movedFrom({ repo }: Memory, file: string): Promise<string | undefined> {
  const { head, renamed, changed, untracked } = await statusOf(repo)
  const staged = [...renamed].find(([, to]) => to === file)?.[0]
  if (staged || !head || !untracked.includes(file)) return staged
  const gone = [...changed.keys()].filter(path => !existsInTree(repo, path)).slice(0, MOST_COMPARED)
  for (const path of gone) if ((await filesAt(repo, head)(path)) === readInTree(repo, file)) return path
  return gone.find(path => baseName(path) === baseName(file))
}
