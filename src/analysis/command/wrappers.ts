import { purposeNamed } from './names.ts'
import { isListed, nextOperand, phraseAt } from './phrases.ts'
import { recognise, startsContainer } from './recognise.ts'
import { NEVER_WRAPPERS, OBSERVERS, programName, TOOLS, WRAPPERS } from './tools.ts'

export interface Unwrapped {
  /** The index of the word that names the program that does the work. */
  start: number
  /** An unknown wrapper may not pass the exit code on. */
  foreign: boolean
  /** Whether it runs in a container, whose paths are not the repository's. */
  isolated: boolean
}

const FILE_PROGRAMS = /^(?:git|rm|rmdir|cp|mv|touch|patch)$/
const MOST_WRAPPERS = 12
const FURTHEST_WRAPPED = 8

export function unwrap(words: string[]): Unwrapped {
  const found = { start: 0, foreign: false, isolated: false }
  for (let count = 0; count < MOST_WRAPPERS; count++) {
    const listed = behindListed(words, found.start)
    const start = listed?.start ?? behindUnlisted(words, found.start)
    if (start === undefined) break
    found.start = start
    found.foreign ||= !listed
    found.isolated ||= !!listed?.isolates
  }
  return found
}

function behindListed(words: string[], at: number): { start: number; isolates?: boolean | undefined } | undefined {
  const phrase = phraseAt(words, at, WRAPPERS)
  const wrapper = phrase && WRAPPERS.get(phrase.name)
  if (!wrapper) return undefined
  // A container that is left running is a service, whatever it runs.
  if (startsContainer(words, at)) return undefined
  const program = programName(words[at] ?? '')
  let start = nextOperand(words, phrase.end, program)
  for (let left = wrapper.operands; start < words.length && words[start] !== '--'; ) {
    if (!/^(?:\w+=|\d[\d.]*[smhd]?$)/.test(words[start] ?? '') && left-- <= 0) break
    start = nextOperand(words, start + 1, program)
  }
  if (words[start] === '--') start++
  const word = words[start]
  if (word === undefined) return undefined
  // `pdm run test` names a task of the project, not the shell's `test`.
  const isTask = phrase.name.endsWith(' run') && !wrapper.isolates && !/[/.]/.test(word) && !TOOLS.has(word)
  if (isTask && purposeNamed(word) && !phraseAt(words, start, WRAPPERS)) return undefined
  return { start, isolates: wrapper.isolates }
}

/** An unknown program in front of a known command or of Git, as in `with-secrets -- npm test`, wraps it. */
function behindUnlisted(words: string[], from: number): number | undefined {
  const [word = '', verb = ''] = words.slice(from, from + 2)
  const program = programName(word)
  const handlesPrograms =
    NEVER_WRAPPERS.has(program) || /^(?:(?:un)?install|add|remove|show|info|search|help|logs)$/.test(verb)
  if ((isListed(word) && program !== 'corepack') || FILE_PROGRAMS.test(program) || handlesPrograms) return undefined
  const isOwnScript = word.includes('/')
  if (isOwnScript && recognise([word], 0).purpose !== 'script') return undefined
  const dashes = words.indexOf('--', from)
  const wrapped = dashes > from ? words[dashes + 1] : undefined
  if (wrapped && !OBSERVERS.has(wrapped) && (isListed(wrapped) || wrapped === 'git' || isOwnCommand(words, dashes + 1)))
    return dashes + 1
  for (let at = from + 1; at <= from + (isOwnScript ? 1 : FURTHEST_WRAPPED) && at < words.length; at++) {
    if (words[at] === 'git' && !isOwnScript) return at
    if (startsWork(words, at) || (at === from + 1 && !isOwnScript && runsScript(words, at))) return at
  }
  return undefined
}

function startsWork(words: string[], at: number): boolean {
  const word = words[at] ?? ''
  if (word.includes('/') || !isListed(word) || OBSERVERS.has(word)) return false
  const inner = behindListed(words, at)?.start ?? at
  const { purpose, argsFrom } = recognise(words, inner)
  // `export` and `source` are also the subcommands of many programs.
  return purpose === 'setup' ? argsFrom > at + 1 : purpose !== 'other' && purpose !== 'script'
}

function runsScript(words: string[], at: number): boolean {
  return words[at + 1] === 'run' && recognise(words, at).definedIn !== undefined
}

function isOwnCommand(words: string[], at: number): boolean {
  return /^(?:\.\/|bin\/|scripts?\/)/.test(words[at] ?? '') && !/^(?:script|other)$/.test(recognise(words, at).purpose)
}
