import type { Attempt } from '../../analysis/attempts/attempt.ts'
import { type Difference, isSwap } from '../../analysis/attempts/difference.ts'
import { nameOf } from '../../analysis/attempts/line.ts'
import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { steadyFileOf } from '../../analysis/attempts/symptoms.ts'
import { changedLines } from '../../analysis/patch.ts'
import { digest } from '../../base/text.ts'

/** Equal for the attempts that share a symptom and a remedy. Its derivation is part of the stored format. */
export function lessonIdOf(attempt: Attempt): string {
  const { symptom, failed } = attempt
  const remedy = remedyOf(attempt)
  const idOf = (...parts: string[]): string => digest(symptom.key, failed.place, remedy?.is ?? '', ...parts)
  switch (remedy?.is) {
    case 'correction':
      return idOf(gistOf(remedy.difference))
    case 'setup':
      return idOf(
        ...remedy.lines.map(
          ({ text, folder, purpose }) => `${folder} ${purpose === 'fix' ? withoutPaths(text) : text}`,
        ),
      )
    case 'edit':
      return idOf(...remedy.edits.flatMap(({ path, hunks }) => [path, ...changedLines(hunks).added]).sort())
    case 'removal':
      return idOf(remedy.folder)
    default:
      return digest(symptom.key, symptom.sort === 'finding' || symptom.sort === 'test' ? steadyFileOf(symptom) : '')
  }
}

/** A difference without the values of its options and settings, which vary from task to task, unless one is all of it. */
export function gistOf({ removed, added, folder }: Difference): string {
  const isQuoting = removed.length === 1 && removed[0]?.text === added[0]?.text.replace(/["']/g, '')
  const names = (parts: Difference['added']): string[] =>
    parts.map(part =>
      (part.role === 'option' || part.role === 'setting') && !isSwap(part, removed) ? nameOf(part) : part.text,
    )
  return isQuoting ? 'quotes' : `${names(added.length > 0 ? added : removed)} ${added.length > 0} ${folder}`
}

function withoutPaths(text: string): string {
  return text.replace(/ \S*[./]\S*/g, '')
}
