import { baseName, isTestPath } from '../paths.ts'
import {
  INTERPRETERS,
  OBSERVERS,
  PACKAGE_MANAGERS,
  type Purpose,
  programName,
  purposeNamed,
  READERS,
  TASK_RUNNERS,
  TOOLS,
  VALUE_OPTIONS,
  WRAPPERS,
} from './tools.ts'

/** What a list of words runs. */
export interface Runner {
  purpose: Purpose
  /** The same for every spelling: `npx jest` and `node_modules/.bin/jest` are `jest`. */
  name: string
  /** The index of the first word that is an argument. */
  argsFrom: number
  /** The script that it runs, as typed. */
  script?: string
  /** Code given on the command line; empty where it comes from standard input. */
  inline?: string
  /** The file that defines the task, and the task's name in it. */
  definedIn?: { file: string; entry: string }
}

const FILE_PROGRAMS = new Set(['git', 'rm', 'rmdir', 'cp', 'mv', 'touch', 'patch'])
const FURTHEST_WRAPPED = 5

/** The index of the program that does the work, past any wrappers, and whether one of those is unknown. */
export function unwrap(words: string[]): { start: number; foreign: boolean } {
  let start = 0
  for (let length = phraseLength(words, 0, WRAPPERS); length > 0; length = phraseLength(words, start, WRAPPERS)) {
    const next = skipOptions(words, start + length, /^(?:\w+=|\d+[smh]?$)/)
    if (next >= words.length) break
    start = next
  }
  if (isKnown(words, start) || words[start]?.includes('/')) return { start, foreign: false }
  // An unknown program in front of a known check or of Git, as in `docker compose exec app pytest`, wraps it.
  for (let at = start + 1; at <= start + FURTHEST_WRAPPED && at < words.length; at++) {
    const { purpose } = recognise(words, at)
    const isWrapped = words[at] === 'git' || !['other', 'script', 'setup'].includes(purpose)
    if (isWrapped && !words[at]?.includes('/')) return { start: at, foreign: true }
  }
  return { start, foreign: false }
}

export function isObserver(words: string[], start: number): boolean {
  // A project's `bin/test` is not the shell's `test`.
  const isSystemProgram = /^(?:(?:\/usr)?\/bin\/)?[^/]+$/.test(words[start] ?? '')
  const asksOnly = words.length - start <= 4 && /^--(?:version|help)$/.test(words.at(-1) ?? '')
  const isCmdlet = /^(?:get|select|test|write|where|format|measure|sort)-/i.test(words[start] ?? '')
  return (
    asksOnly || isCmdlet || words[start] === 'env' || (isSystemProgram && phraseLength(words, start, OBSERVERS) > 0)
  )
}

export function recognise(words: string[], start: number): Runner {
  const word = words[start] ?? ''
  const program = programName(word)
  const length = phraseLength(words, start, TOOLS)
  const name = phrase(words, start, length)
  const purpose = TOOLS.get(name)
  if (purpose) return { purpose, name, argsFrom: start + length }
  const isFileRun =
    program === 'bun' && /\.[cm]?[jt]sx?$/.test(words[start + (words[start + 1] === 'run' ? 2 : 1)] ?? '')
  if (PACKAGE_MANAGERS.has(program) && !isFileRun) return packageScript(words, start)
  if (TASK_RUNNERS.has(program)) return namedTask(words, start, program)
  if (INTERPRETERS.has(program)) return interpreted(words, start, program)
  return word.includes('/') ? ownScript(words, start) : { purpose: 'other', name: program, argsFrom: start + 1 }
}

function packageScript(words: string[], start: number): Runner {
  let at = skipOptions(words, start + 1)
  const isExplicit = /^run(?:-script)?$/.test(words[at] ?? '')
  if (isExplicit) at = skipOptions(words, at + 1)
  const entry = words[at] === 't' ? 'test' : words[at]
  if (entry === undefined) return { purpose: 'setup', name: 'install', argsFrom: at }
  // pnpm, Yarn and Bun also start an installed program by its name.
  if (!isExplicit && phraseLength(words, at, TOOLS) > 0) return recognise(words, at)
  const scope = words.slice(start + 1, at).filter(word => !/^(?:run(?:-script)?|-s|--silent|--if-present)$/.test(word))
  return {
    purpose: purposeNamed(entry) ?? 'other',
    name: ['script', ...scope, entry].join(' '),
    argsFrom: at + 1,
    ...(scope.length === 0 && (isExplicit || purposeNamed(entry)) && { definedIn: { file: 'package.json', entry } }),
  }
}

function namedTask(words: string[], start: number, program: string): Runner {
  const first = skipOptions(words, start + 1)
  let end = first
  while (/^[\w:./-]+$/.test(words[end] ?? '') && !words[end]?.startsWith('-')) end++
  const tasks = words.slice(first, end)
  const purposes = tasks.map(task => (task === 'install' && program === 'mvn' ? 'build' : purposeNamed(task)))
  const folder = words.slice(start, first).find((_, i, options) => options[i - 1] === '-C')
  const [file, entry] = [TASK_RUNNERS.get(program), tasks.at(-1)]
  return {
    purpose: purposes.findLast(Boolean) ?? (tasks.length === 0 ? 'build' : 'other'),
    name: [program, folder ?? [], tasks.filter(task => task !== 'clean')].flat().join(' '),
    argsFrom: end,
    ...(words[start]?.includes('/') && { script: words[start] }),
    ...(file && entry && !folder && { definedIn: { file, entry } }),
  }
}

function interpreted(words: string[], start: number, program: string): Runner {
  for (let at = start + 1; at < words.length && words[at] !== '-'; at++) {
    const word = words[at] ?? ''
    if (word === '-m' && !INTERPRETERS.has(programName(words[at + 1] ?? ''))) return recognise(words, at + 1)
    if (word === '--test') return { purpose: 'test', name: `${program} --test`, argsFrom: at + 1 }
    if (/^(?:-[cep]|--eval)$/.test(word)) {
      return { purpose: 'script', name: program, argsFrom: at + 2, inline: words[at + 1] ?? '' }
    }
    if (VALUE_OPTIONS.has(word)) at++
    else if (!word.startsWith('-') && word !== 'run') return ownScript(words, at)
  }
  return { purpose: 'script', name: program, argsFrom: words.length, inline: '' }
}

/** `./dev test` and `bin/test` say what they do. `test_parser.py` does not: run directly, it may run no test. */
function ownScript(words: string[], at: number): Runner {
  const script = words[at] ?? ''
  const subcommand = /^[a-z:-]+$/.test(words[at + 1] ?? '') ? words[at + 1] : undefined
  const stem = baseName(script).replace(/\.\w+$/, '')
  const isTestFile = isTestPath(baseName(script)) && !/^(?:run[_-]?)?tests?$/.test(stem)
  const ownPurpose = isTestFile ? undefined : purposeNamed(stem)
  const purpose = ownPurpose ?? (subcommand && !subcommand.startsWith('-') ? purposeNamed(subcommand) : undefined)
  const named = purpose && !ownPurpose
  return { purpose: purpose ?? 'script', name: named ? (subcommand ?? '') : '', argsFrom: at + (named ? 2 : 1), script }
}

function isKnown(words: string[], at: number): boolean {
  const program = programName(words[at] ?? '')
  const families = [FILE_PROGRAMS, READERS, PACKAGE_MANAGERS, TASK_RUNNERS, INTERPRETERS]
  const installs = /^(?:un)?install$|^(?:add|remove|show|info|search)$/.test(words[at + 1] ?? '')
  return (
    families.some(names => names.has(program)) ||
    installs ||
    isObserver(words, at) ||
    phraseLength(words, at, TOOLS) > 0
  )
}

function skipOptions(words: string[], from: number, alsoSkip?: RegExp): number {
  let at = from
  for (let word = words[at]; word !== undefined; word = words[at]) {
    if (word === '-m' || !(word.startsWith('-') || alsoSkip?.test(word))) break
    at += VALUE_OPTIONS.has(word) || word === '--filter' || /^\d+$/.test(words[at + 1] ?? '') ? 2 : 1
  }
  return words[at] === '-m' ? at + 1 : at
}

function phrase(words: string[], at: number, length: number): string {
  return [programName(words[at] ?? ''), ...words.slice(at + 1, at + length)].join(' ')
}

/** How many words from `at` make the longest known name. */
function phraseLength(words: string[], at: number, names: { has(name: string): boolean }): number {
  return [3, 2, 1].find(length => at + length <= words.length && names.has(phrase(words, at, length))) ?? 0
}
