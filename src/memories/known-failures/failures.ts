import { posix } from 'node:path'
import { isProjectCheck } from '../../analysis/command/command.ts'
import type { Run } from '../../analysis/effects.ts'
import type { Diagnostic, ErrorSignature, OutputReading } from '../../analysis/output/types.ts'
import { baseName, isOutside, isSameFile, isTestPath } from '../../analysis/paths.ts'
import { digest } from '../../base/text.ts'
import type { KnownFailure } from './record.ts'

/** One thing that a run reports, under an id that is the same from run to run. */
export type Failure = Pick<
  KnownFailure,
  'id' | 'looseId' | 'sort' | 'name' | 'file' | 'failedIn' | 'package' | 'cause' | 'count'
>

export const MOST_A_RUN = 500
const LONGEST_ID = 400
/** The six characters that `mkdtemp` puts at the end of a folder's name. */
const RANDOM_FOLDER = /(?<=[-_.])(?![A-Z]?[a-z]+\/|\d+\/)[A-Za-z\d]{6}(?=\/)/g
const FILE_IN_ID = /^[^\s:]+\.[a-z]{1,5}(?=$|[\s:])/
/** What Vitest puts before an id when it runs several projects. */
const PROJECT = /^\|([^|]+)\| /
const SUITE = /^[Tt]est_?\w|\w(?:Tests?|Spec|_test|_spec)$/
/** A rerun may also pass because a person mended something meanwhile, so the error itself must speak of a passing state. */
const PASSES_BY_ITSELF =
  /\block(?:ed)?\b|timed? ?out|\bbusy\b|temporar|try again|connection reset|EAGAIN|ECONNRESET|\b50[234]\b|rate.limit|超时|稍后/i

export function failuresIn({ failedTests, placeOfTest, diagnostics, errors }: OutputReading): Failure[] {
  const [error] = errors
  const cause = failedTests.length === 1 && error?.distinctive ? digest(error.key) : undefined
  const fileOf = (test: string): string | undefined =>
    placeOfTest?.get(test)?.file ??
    errors.find(({ symbol }, i) => (failedTests.length === 1 ? i === 0 : symbol === test))?.files.findLast(isTestPath)
  const tests = failedTests
    .filter(test => test.length <= LONGEST_ID)
    .slice(0, MOST_A_RUN)
    .map(test => {
      const [failure, file] = [testFailure(test), fileOf(test)]
      const failedIn = file && !failure.file ? baseName(file) : undefined
      return {
        ...failure,
        cause,
        ...(failedIn && { failedIn }),
        package: placeOfTest?.get(test)?.package ?? failure.package,
      }
    })
  const found = new Map<string, Failure>()
  for (const failure of [...tests, ...diagnostics.filter(isParticular).map(diagnosticFailure)]) {
    const same = found.get(failure.id)
    if (same) same.count += Number(failure.sort !== 'test')
    else if (found.size < MOST_A_RUN) found.set(failure.id, failure)
  }
  return [...found.values()]
}

/** A check that stops before any test or finding, as a build may, is known by its error. */
export function failuresOf({ command, outcome, reading }: Run): Failure[] {
  const [found, [error]] = [failuresIn(reading), reading.errors]
  const hasStopped = found.length === 0 && outcome === 'failed' && !reading.tests && isProjectCheck(command)
  if (!hasStopped || !error?.distinctive || error.nature === 'launch' || error.files.some(isOutside)) return found
  const id = digest('stop', error.key)
  return [{ id, looseId: id, sort: 'stop', name: error.message, file: error.files[0] ?? '', count: 1 }]
}

/** That some file is not formatted says nothing of which. */
function isParticular({ file, message, rule }: Diagnostic): boolean {
  return !!message && !isOutside(file) && (file !== '' || rule !== 'format')
}

/** Whether a test lies in a file that is reported as failed, without its tests. */
export function isInFailedFile({ sort, file, failedIn = baseName(file) }: Failure, failed: string): boolean {
  return sort === 'test' && failedIn !== '' && baseName(failed) === failedIn && (!file || isSameFile(file, failed))
}

export function testFailure(printed: string): Failure {
  const [prefix = '', project] = PROJECT.exec(printed) ?? []
  const test = printed.slice(prefix.length)
  const id = digest(test.replace(RANDOM_FOLDER, ''))
  const file = FILE_IN_ID.exec(test)?.[0] ?? ''
  const looseId = file ? digest(baseName(file) + test.slice(file.length)) : id
  return { id, looseId, sort: 'test', name: test, file, count: 1, ...(project && { package: baseName(project) }) }
}

/** Whether two failures differ only in the folder that their tool started its paths from. */
export function isSameFailure(a: Failure, b: Failure): boolean {
  return a.id === b.id || (a.looseId === b.looseId && isSameFile(a.file, b.file))
}

/** Go reports a test as failed along with each of its subtests that is. */
export function withoutParents(failures: Failure[]): Failure[] {
  const isParent = ({ sort, name, file }: Failure): boolean =>
    sort === 'test' && !file && !name.includes('.') && failures.some(other => other.name.startsWith(`${name}/`))
  return failures.filter(failure => !isParent(failure))
}

export function isInTemporaryFolder(file: string): boolean {
  return file.search(RANDOM_FOLDER) >= 0
}

/** For a command of any sort that was refused for the moment, as by a lock or a busy server. */
export function passingRefusalIn({ errors, failedTests }: OutputReading): Failure | undefined {
  const isPassing = ({ distinctive, message }: ErrorSignature): boolean => distinctive && PASSES_BY_ITSELF.test(message)
  const error = failedTests.length === 0 ? errors.slice(0, 1).find(isPassing) : undefined
  if (!error) return undefined
  const id = digest('refusal', error.key)
  return { id, looseId: id, sort: 'refusal', name: error.message, file: '', count: 1 }
}

/** Whether one of these files is what a failure names: its own file, or for a test the code that it is called after. */
export function namesAny({ sort, name, file, failedIn = '' }: Failure, paths: Iterable<string>): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')
  const subjectOf = (path: string): string =>
    plain(posix.parse(path).name.replace(/^test_?|[._-]?(?:test|spec)s?$/gi, ''))
  // An id without a file starts with its subject, or holds a module or a class of tests: `shop.CartTest.adds`.
  const [first = ''] = name.split(/[\s/#:(]/, 1)
  const suites = name
    .split(/[.\\/:#\s(]/)
    .filter((part, i, all) => SUITE.test(part) && (i < all.length - 1 || !/^test/i.test(part)))
  const named = sort !== 'test' ? [] : file ? [file] : [first.replaceAll('.', '/'), failedIn, ...suites]
  const subjects = new Set(named.map(subjectOf).filter(Boolean))
  return Iterator.from(paths).some(path => (!!file && `/${path}`.endsWith(`/${file}`)) || subjects.has(subjectOf(path)))
}

export function diagnosticFailure(diagnostic: Diagnostic): Failure {
  const { rule, message, severity, source = '' } = diagnostic
  const file = diagnostic.file && diagnostic.package ? `${diagnostic.package}/${diagnostic.file}` : diagnostic.file
  // A count or a range of lines in the message moves with every edit nearby.
  const steady = message.replace(/\b\d+\b/g, '0')
  const looseId = digest(rule, steady)
  const id = digest(file.replace(RANDOM_FOLDER, '') || source.trim(), looseId)
  return { id, looseId, sort: severity, name: `${message} (${rule})`, file, count: 1 }
}
