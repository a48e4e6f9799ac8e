export type Harm = 'destroys' | 'publishes' | 'skips-checks' | 'unreadable'

export interface Risk {
  harm: Harm
  /** The words that do the harm. Two commands run the same risk only if these are equal. */
  act: string
}

/** Judges a command line that another command holds as an argument. */
export type JudgeLine = (line: string) => Risk[]

export function riskIf(isRisky: boolean, harm: Harm, ...words: string[]): Risk[] {
  return isRisky ? [{ harm, act: words.join(' ') }] : []
}

/** A pattern for exactly one of the names, which spaces part. */
export function oneOf(names: string): RegExp {
  return new RegExp(`^(?:${names.trim().split(/\s+/).join('|')})$`, 'i')
}

export function hasWord(words: string[], pattern: RegExp): boolean {
  return words.some(word => pattern.test(word))
}

export function operandsOf(args: string[]): string[] {
  return args.filter(arg => !arg.startsWith('-'))
}
