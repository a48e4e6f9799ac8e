import { purposeNamed } from './names.ts'
import { takesValue } from './options.ts'
import { NAMES, programName } from './tools.ts'

/** A program with its subcommands, as the tables name it. */
export interface Phrase {
  name: string
  /** The index of the word after it. */
  end: number
}

const PROGRAMS = new Set(NAMES.map(name => name.split(' ', 1)[0]))
const BEGINNINGS = new Set(NAMES.flatMap(name => [...name.matchAll(/ /g)].map(({ index }) => name.slice(0, index))))

export function isListed(word: string): boolean {
  return PROGRAMS.has(programName(word))
}

/** The longest name in `table` that starts at `at`. Options may stand between its words: `docker compose -f a.yml up`. */
export function phraseAt(words: string[], at: number, table: { has(name: string): boolean }): Phrase | undefined {
  const program = programName(words[at] ?? '')
  let phrase = { name: program, end: at + 1 }
  let longest = table.has(program) ? phrase : undefined
  while (BEGINNINGS.has(phrase.name)) {
    const next = table.has(`${phrase.name} ${words[phrase.end]}`) ? phrase.end : nextOperand(words, phrase.end, program)
    phrase = { name: `${phrase.name} ${words[next]}`, end: next + 1 }
    if (table.has(phrase.name)) longest = phrase
  }
  return longest
}

/** Past a program's options. After an unknown one, a word that could be run is not taken for its value. */
export function nextOperand(words: string[], from: number, program: string): number {
  let at = from
  for (let word = words[at]; word !== undefined && word !== '--'; word = words[at]) {
    const next = words[at + 1] ?? ''
    const couldRun = next === 'run' || isListed(next) || at + 2 >= words.length
    if (program === 'yarn' && (word === 'workspace' || word === 'workspaces')) at += next === 'run' ? 1 : 2
    else if (program === 'cargo' && word.startsWith('+')) at++
    else if (!word.startsWith('-')) break
    else at += (takesValue(word, words[at + 1], program) ?? !(couldRun || purposeNamed(next))) ? 2 : 1
  }
  return at
}
