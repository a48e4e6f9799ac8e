import type { Attempt } from '../../analysis/attempts/attempt.ts'
import type { Symptom } from '../../analysis/attempts/symptoms.ts'
import { bare } from '../../analysis/patch.ts'
import type { Lesson } from '../../evidence/attempts/lessons.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import type { Sources } from '../kind.ts'

type Edits = Attempt['edits']

/** A diff needs its old text in the tree, or else a telling error at the same symbol of the same file. */
export async function editsThatApply(
  { symptom: known }: Lesson,
  stored: Edits,
  symptom: Symptom,
  memory: Sources,
): Promise<{ edits: Edits; isOldTextThere: boolean } | undefined> {
  if (stored.some(({ hunks }) => hunks.length === 0)) return undefined
  const tree = memory.tree()
  const isSameSymbol = known.symbol !== undefined && known.symbol === symptom.symbol
  if (!tree) {
    const isSamePlace = isSameSymbol && symptom.files[0] !== undefined && symptom.files[0] === known.files[0]
    return symptom.isTelling && isSamePlace ? { edits: stored, isOldTextThere: true } : undefined
  }
  const edits: Edits = []
  let isOldTextThere = true
  for (const { path, hunks } of stored) {
    const file = await tree.locate(path)
    if (!file && hunks.some(({ oldText }) => oldText !== '')) return undefined
    const text = bare(file?.text ?? '')
    const sides = hunks.map(hunk => [bare(hunk.oldText), bare(hunk.newText)] as const)
    if (sides.every(([before, after]) => text.includes(after) && (after.includes(before) || !text.includes(before))))
      continue
    isOldTextThere &&= text.includes(sides[0]?.[0] ?? '')
    edits.push({ path: file?.path ?? path, hunks })
  }
  const places = [...known.files, ...edits.map(({ path }) => path)]
  const isSameFile =
    symptom.files.some(file => places.includes(file)) || symptom.files.length + known.files.length === 0
  const hasOldText = isOldTextThere && edits.some(({ hunks }) => hunks.some(({ oldText }) => oldText !== ''))
  const applies = symptom.isTelling
    ? hasOldText || (isSameFile && (isSameSymbol || isOldTextThere))
    : isSameFile && hasOldText && (isSameSymbol || !known.symbol)
  if (edits.length === 0 || !applies || (hasOldText && memory.repo && (await wasReverted(memory.repo, edits))))
    return undefined
  return { edits, isOldTextThere }
}

/** Whether the last commit of this branch to touch a line of the fix took it out. */
async function wasReverted(repo: Repo, [{ path, hunks } = { path: '', hunks: [] }]: Edits): Promise<boolean> {
  const added = hunks.flatMap(({ oldText, newText }) =>
    newText.split('\n').filter(line => !oldText.includes(line.trim())),
  )
  const longest = added.reduce((a, b) => (b.length > a.length ? b : a), '').trim()
  const change = longest && (await tryGit(repo, ['log', '-1', '-p', '--format=', `-S${longest}`, 'HEAD', '--', path]))
  return !!change?.split('\n').some(line => line.startsWith('-') && line.includes(longest))
}
