import { digest } from '../../base/text.ts'
import type { Diagnostic, ErrorSignature, OutputReading } from '../output/types.ts'
import { baseName, isOutside, isTestPath } from '../paths.ts'
import { isRefusal } from './ran.ts'

/**
 * A `test` or a `finding` is one of the things that a check lists. The others are errors: a `refusal` of the command
 * itself, a `lack` of a file, module or setting, an `outage` that can pass by itself, a class of `style`, or any `error`.
 */
export const SORTS = ['test', 'finding', 'refusal', 'lack', 'outage', 'style', 'error'] as const

/** What went wrong, under a key that is the same from run to run. */
export interface Symptom {
  key: string
  sort: (typeof SORTS)[number]
  /** The error's line, the test's name, or the finding's message and rule. */
  text: string
  /** The innermost first. A test's own file comes first. */
  files: string[]
  /** The function that it was raised in, the name that was missing, or the linter's rule. */
  symbol?: string | undefined
  /** Whether it names one cause. A bare assertion does not. */
  isTelling: boolean
  /** The error that a test failed with. */
  cause?: { key: string; text: string } | undefined
}

export const MOST_LISTED = 200
const MOST_ERRORS = 4
const LONGEST_NAME = 400
const PASSES_BY_ITSELF =
  /time[ds]? ?out|temporar|try again|rate.limit|\bconnect(?:ion)?\b(?!.* does not exist)|ECONN|EAGAIN|\bnetwork\b|(?<![\w.-])lock(?:ed)?\b|lock': File exists|\bbusy|in use|\b50[0234]\b|超时|稍后/i
const NO_VALUE = /'NoneType' object is not|nil pointer dereference|NullPointerException$/
/** The six characters that `mkdtemp` puts at the end of a folder's name. */
const RANDOM_FOLDER = /(?<=[-_.])(?![A-Z]?[a-z]+\/|\d+\/)[A-Za-z\d]{6}(?=\/)/g
const FILE_IN_NAME = /^[^\s:]+\.[a-z]{1,5}(?=$|[\s:])/
/** What Vitest puts before a name when it runs several projects. */
const PROJECT = /^\|[^|]+\| /
const NAMELESS = /^\W*$|(?:^|\W)\((?:unnamed|anonymous)\)$|^<?(?:unnamed|anonymous|unknown)>?$/

/** The first error is the cause. Linters list theirs in no order of weight, and what is lacking may come later. */
export function errorSymptoms(errors: ErrorSignature[]): Symptom[] {
  const leading = errors.filter(({ nature }, i) => i === 0 || nature === 'style' || nature === 'environment')
  return [...new Map(leading.map(errorSymptom).map(one => [one.key, one])).values()].slice(0, MOST_ERRORS)
}

export function errorSymptom(error: ErrorSignature): Symptom {
  const { message, files, symbol, missing, distinctive, category } = error
  const sort = sortOf(error)
  // A test, or a value that is not there, says the same whatever broke it.
  const isMute = /assert|expect|test-failure/i.test(category) || NO_VALUE.test(message)
  const isTelling = sort === 'refusal' || sort === 'style' || (distinctive && !isMute)
  return {
    key: keyOf(error),
    sort,
    text: message,
    files,
    symbol: sort === 'style' ? category : (symbol ?? missing),
    isTelling,
  }
}

/** The tests that failed, and the findings that are errors. */
export function listedSymptoms({ failedTests, placeOfTest, diagnostics, errors }: OutputReading): Symptom[] {
  // Go reports a test as failed along with each of its subtests that is.
  const isParent = (name: string): boolean => !name.includes('.') && failedTests.some(one => one.startsWith(`${name}/`))
  const names = failedTests.slice(0, MOST_LISTED).filter(name => !isParent(name))
  const tests = names
    .filter(name => name.length <= LONGEST_NAME && !NAMELESS.test(name))
    .map(name => {
      const known = placeOfTest?.get(name)
      const error =
        known?.error ?? errors.find(({ symbol }) => names.length === 1 || errors.length === 1 || symbol === name)
      const test = testSymptom(name)
      const own = test.files[0] ?? known?.file ?? error?.files.findLast(isTestPath)
      return {
        ...test,
        files: [...new Set([own ?? [], error?.files ?? []].flat())],
        cause: error && error.category !== 'wrapper' ? { key: keyOf(error), text: error.message } : undefined,
      }
    })
  const findings = diagnostics
    .filter(({ severity, file, message }) => severity === 'error' && message && file && !isOutside(file))
    .slice(0, MOST_LISTED)
    .map(findingSymptom)
  return [...new Map([...tests, ...findings].map(one => [`${one.key} ${one.files[0]}`, one])).values()]
}

/** Its key leaves out the folders of its file, since a runner prints paths from wherever it was started. */
export function testSymptom(printed: string): Symptom {
  const text = printed.replace(PROJECT, '')
  const file = FILE_IN_NAME.exec(text)?.[0]
  const key = digest(file ? baseName(file) + text.slice(file.length) : text.replace(RANDOM_FOLDER, ''))
  return { key, sort: 'test', text, files: file ? [file] : [], isTelling: true }
}

export function findingSymptom({ rule, message, file, package: name }: Diagnostic): Symptom {
  // A count or a range of lines in the message moves with every edit nearby.
  const key = digest(baseName(file), digest(rule, message.replace(/\b\d+\b/g, '0')))
  const files = [name ? `${name}/${file}` : file]
  return { key, sort: 'finding', text: `${message} (${rule})`, files, symbol: rule, isTelling: true }
}

export function isListed({ sort }: Symptom): boolean {
  return sort === 'test' || sort === 'finding'
}

/** A file's name without the part that is made up for each run. */
export function steadyFileOf({ files: [file = ''] }: Symptom): string {
  return file.replace(RANDOM_FOLDER, '')
}

export function classKeyOf(tool: string, category: string): string {
  return digest('class', tool, category)
}

function keyOf({ nature, missing, key, tool, category }: ErrorSignature): string {
  // A fixer mends a class of finding, and quotes any pattern that was meant for the program and not for the shell.
  if (nature === 'style') return classKeyOf(tool, category)
  if (category === 'no-match' && /^-|^[^*]*$/.test(missing ?? '')) return classKeyOf('shell', category)
  // `pytest: command not found` and `No module named pytest` are one failure.
  return nature === 'launch' && missing ? digest('missing', missing) : digest('error', key)
}

function sortOf(error: ErrorSignature): Symptom['sort'] {
  if (error.nature === 'style') return 'style'
  if (!error.missing && PASSES_BY_ITSELF.test(error.message) && !/permission denied/i.test(error.message))
    return 'outage'
  return isRefusal(error) ? 'refusal' : error.nature === 'environment' ? 'lack' : 'error'
}
