import type { ErrorSignature } from '../../../analysis/output/types.ts'
import { code } from '../../wording.ts'
import type { Corrected } from '../record.ts'
import { isOption, type Words } from '../words.ts'

/**
 * An option that takes an empty word on one system and none on another: `sed -i ''`. That changes nothing of what a
 * command does, so it can be told even of one that is never offered.
 */

type Spellings = Pick<Corrected, 'failed' | 'worked'>

/** The program and that option alone, as they failed and as they worked. */
export function emptyWordChange({ nature }: ErrorSignature, failed: Words, worked: Words): Spellings | undefined {
  const [program] = failed.head
  if (nature !== 'launch' || program !== worked.head[0]) return undefined
  const option = failed.values.find(
    word => isOption(word) && worked.values.includes(word) && hasEmptyWord(failed, word) !== hasEmptyWord(worked, word),
  )
  const spelled = (words: Words): string => `${program} ${option}${hasEmptyWord(words, option) ? " ''" : ''}`
  return option ? { failed: spelled(failed), worked: spelled(worked) } : undefined
}

export function isEmptyWordChange({ failed, worked }: Spellings): boolean {
  return /^[\w.-]+ -[\w-]+(?: '')?$/.test(failed) && (worked === `${failed} ''` || failed === `${worked} ''`)
}

/** Nothing unless the present command spells the option in the way that failed. */
export function emptyWordText({ failed, worked }: Spellings, present: Words): string | undefined {
  const [program, option = '', empty] = failed.split(' ')
  const applies =
    present.head[0] === program && present.values.includes(option) && hasEmptyWord(present, option) === !!empty
  const [from, to] = [failed, worked].map(text => code(text.slice(text.indexOf(' ') + 1)))
  return applies ? `with ${to} in place of ${from}` : undefined
}

function hasEmptyWord({ values }: Words, option = ''): boolean {
  return values[values.indexOf(option) + 1] === ''
}
