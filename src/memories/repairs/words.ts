import { takesValue } from '../../analysis/command/options.ts'
import { type Program, planOf } from '../../analysis/command/plan.ts'
import { programName } from '../../analysis/command/tools.ts'
import { RepoPaths } from '../../analysis/paths.ts'

/** One program's settings, wrappers, name and arguments, as one list that means the same in any clone. */
export interface Words {
  /** As the program gets them. */
  values: string[]
  typed: string[]
  /** The index of the program's name. */
  start: number
  /** The name, and the plain words that follow it: `gh pr diff`. */
  head: string[]
}

const LONGEST_HEAD = 3
/** A word with spaces and of this length is a message, a query or a script. */
const LONG_TEXT = 30
/** Options and variables that change what is shown, or how often a thing is tried. */
const SHOWS_OR_RETRIES =
  /^(?:-[vqxs]+|--?(?:no-)?(?:verbose|quiet|silent|debug|trace|colou?r|json|progress|pager|reporter|tb|log.*|bail|count|retr.*|rerun.*|stacktrace|info|no-?capture|short|oneline)|\w*(?:DEBUG|VERBOSE|LOG|TRACE|COLOR|PAGER)\w*)$/

const WORDS = new WeakMap<Program, Words>()

export function wordsOf(program: Program): Words {
  const words = WORDS.get(program) ?? readWords(program)
  WORDS.set(program, words)
  return words
}

function readWords(program: Program): Words {
  const { env, words, typed, folder } = program
  const paths = folder === '' ? pathsOf(program) : undefined
  const portable = (word: string, i: number): string => {
    const relative = paths?.relativise(word) ?? word
    return i === env.length && relative !== word && !relative.includes('/') ? `./${relative}` : relative
  }
  const values = [...env, ...words].map(portable)
  const start = env.length + program.start
  const name = programName(values[start] ?? '')
  const isValue = (word: string, option = ''): boolean =>
    /^-[Cc]$/.test(option) || (option !== '-m' && !!takesValue(option, word, name))
  const rest = values.slice(start + 1).filter((word, i, args) => !isOption(word) && !isValue(word, args[i - 1]))
  const end = rest.findIndex(word => !/^[a-z][a-z:_-]*$/.test(word))
  const head = [name, ...(end < 0 ? rest : rest.slice(0, end))].slice(0, LONGEST_HEAD)
  return { values, typed: [...env, ...typed].map(portable), start, head }
}

/** `worked`, read so that all before the failed program's name is a wrapper, known or not: `uv` in `uv pip list`. */
export function alignedWith(failed: Words, worked: Words): Words {
  const own = failed.values.slice(failed.start)
  const start = worked.values.length - own.length
  const isWrapped =
    start > worked.start && own.length > 1 && own.every((value, i) => worked.values[start + i] === value)
  return isWrapped && !/^(?:which|type|command|whereis|echo|man)$/.test(worked.head[0] ?? '')
    ? { ...worked, start, head: failed.head }
    : worked
}

export function textOf(program: Program): string {
  return wordsOf(program).typed.join(' ')
}

/** What a commit or a comment said is no part of a lesson. A text that differs from `other`'s is, and stays. */
export function shortTextOf({ values, typed }: Words, other?: Words): string {
  const isMessage = (value: string): boolean => isLongText(value) && (!other || other.values.includes(value))
  return values.map((value, i) => (isMessage(value) ? `${/^[\w-]+=/.exec(value)?.[0] ?? ''}"…"` : typed[i])).join(' ')
}

export function isLongText(word: string): boolean {
  return word.length >= LONG_TEXT && /\s/.test(word)
}

/** The programs of a stored command. */
export function planOfStored(command: string): ReturnType<typeof planOf> {
  return planOf(command, '/', 'bash', new RepoPaths('/'))
}

export function pathsOf({ cwd, folder }: Program): RepoPaths {
  return new RepoPaths(cwd.endsWith(`/${folder}`) ? cwd.slice(0, cwd.length - folder.length) : cwd)
}

/** Whether two commands start the same program and subcommand, as far as `depth` words tell. */
export function haveOneHead(a: Words, b: Words, depth = LONGEST_HEAD): boolean {
  // `python -m pytest` is `pytest` too.
  const headOf = ({ head, values, start }: Words): string[] =>
    a.head[0] !== b.head[0] && values[start + 1] === '-m' && head.length > 1 ? head.slice(1) : head
  const [one, other] = [headOf(a), headOf(b)]
  return one.slice(0, Math.min(depth, other.length)).every((word, i) => word === other[i])
}

export function isOption(word: string): boolean {
  return /^--?[A-Za-z]/.test(word)
}

export function isSetting(word: string): boolean {
  return /^[A-Z_][A-Z\d_]*=/.test(word)
}

/** A pass that follows such a word is luck. */
export function onlyShows(word: string): boolean {
  return SHOWS_OR_RETRIES.test(nameOf(word))
}

/** For one of a command's `options`, which may have its value after a space. */
export function optionOnlyShows(option: string): boolean {
  return onlyShows(option.split(' ', 1)[0] ?? '')
}

/** `--tags` of `--tags=e2e`. */
export function nameOf(word: string): string {
  return word.split('=', 1)[0] ?? word
}

export function isPathLike(word: string): boolean {
  return !isOption(word) && /^[^\s]*(?:\/|\.\w+$)|^\.$/.test(word)
}

/** The words of a text, in lower case, with paths and identifiers taken apart at their punctuation. */
export function namesIn(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{L}\d]{2,}/gu))
}

/** Whether one name could be a slip for the other: they share a part, or most pairs of letters. */
export function resembles(a: string, b: string): boolean {
  const pairs = (text: string): Set<string> => {
    const letters = text.toLowerCase().replace(/[^\p{L}\d]/gu, '')
    return new Set(Array.from({ length: letters.length - 1 }, (_, i) => letters.slice(i, i + 2)))
  }
  const [one, other] = [pairs(a), pairs(b)]
  return one.intersection(other).size >= Math.max(2, 0.6 * Math.min(one.size, other.size))
}

export function withoutNumbers(text: string): string {
  return text.replace(/\d+/g, '0')
}
