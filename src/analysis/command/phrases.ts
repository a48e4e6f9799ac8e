import { purposeNamed } from './names.ts'
import { skipOptions } from './options.ts'
import {
  INTERPRETERS,
  OBSERVERS,
  PACKAGE_MANAGERS,
  programName,
  READERS,
  TASK_RUNNERS,
  TOOLS,
  WRAPPERS,
} from './tools.ts'

/** A program with its subcommands, as the tables name it. */
export interface Phrase {
  name: string
  /** The index of the word after it. */
  end: number
}

const NAMES = [TOOLS, WRAPPERS, TASK_RUNNERS, OBSERVERS, READERS, PACKAGE_MANAGERS, INTERPRETERS].flatMap(table => [
  ...table.keys(),
])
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
  return skipOptions(words, from, program, word => word === 'run' || isListed(word) || !!purposeNamed(word))
}
