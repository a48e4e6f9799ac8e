import { setOf } from '../../base/strings.ts'
import { purposeNamed } from './names.ts'
import { isListed, nextOperand, phraseAt } from './phrases.ts'
import { recognise, startsContainer } from './recognise.ts'
import { isUnknown, NEVER_WRAPPERS, OBSERVERS, programName, TOOLS, WRAPPERS } from './tools.ts'

export interface Unwrapped {
  /** The index of the word that names the program that does the work. */
  start: number
  /** An unknown wrapper may not pass the exit code on. */
  foreign: boolean
  /** Whether it runs in a container, whose paths are not the repository's. */
  isolated: boolean
}

/** What follows such a subcommand is a program's name, and is not run. */
const HANDLES_PROGRAMS = setOf('install, uninstall, add, remove, show, info, search, help, logs')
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
  if ((isListed(word) && program !== 'corepack') || NEVER_WRAPPERS.has(program) || HANDLES_PROGRAMS.has(verb))
    return undefined
  const isOwnScript = word.includes('/')
  if (isOwnScript && recognise([word], 0).purpose !== 'script') return undefined
  const dashes = words.indexOf('--', from)
  const near = [...words.keys()].slice(from + 1, from + 1 + (isOwnScript ? 1 : FURTHEST_WRAPPED))
  return [...(dashes > from ? [dashes + 1] : []), ...near].find(at => startsWork(words, at))
}

function startsWork(words: string[], at: number): boolean {
  const word = words[at] ?? ''
  const isSetOff = words[at - 1] === '--'
  if (word === 'git') return isSetOff || !words[at - 1]?.includes('/')
  if (word.includes('/') ? !(isSetOff && /^(?:\.|bin|scripts?)\//.test(word)) : !isListed(word) || OBSERVERS.has(word))
    return false
  const { purpose, argsFrom, definedIn } = recognise(words, behindListed(words, at)?.start ?? at)
  // `export` and `source` are also the subcommands of many programs.
  if (purpose === 'setup' && !isSetOff) return argsFrom > at + 1
  return !isUnknown(purpose) || (isSetOff && isListed(word)) || (!!definedIn && words[at + 1] === 'run')
}
