export type Harm = 'destroys' | 'publishes' | 'skips-checks' | 'unreadable'

/** Judges a line that a command holds as an argument. In mere text, what a shell could not parse is no fault. */
export type JudgeLine = (line: string, as?: 'text') => Harm[]

export function harmIf(isHarmful: boolean, harm: Harm): Harm[] {
  return isHarmful ? [harm] : []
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
