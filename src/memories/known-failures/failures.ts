import { posix } from 'node:path'
import type { Diagnostic, ErrorSignature, OutputReading } from '../../analysis/output/types.ts'
import { isOutside } from '../../analysis/paths.ts'
import { digest } from '../../base/text.ts'
import type { KnownFailure } from './record.ts'

/** One thing that a run reports, under an id that is the same from run to run. */
export type Failure = Pick<KnownFailure, 'id' | 'looseId' | 'sort' | 'name' | 'file' | 'cause' | 'count'>

const MOST_A_RUN = 100
const LONGEST_ID = 400
/** The six characters that `mkdtemp` puts at the end of a folder's name. */
const RANDOM_FOLDER = /(?<=[-_.])(?![A-Z]?[a-z]+\/|\d+\/)[A-Za-z\d]{6}(?=\/)/g
const FILE_IN_ID = /^[^\s:]+\.[a-z]{1,5}(?=$|[\s:])/
/** A rerun may also pass because a person mended something meanwhile, so the error itself must speak of a passing state. */
const PASSES_BY_ITSELF =
  /\block(?:ed)?\b|timed? ?out|\bbusy\b|temporar|try again|connection reset|EAGAIN|ECONNRESET|\b50[234]\b|rate.limit|超时|稍后/i

export function failuresIn({ failedTests, diagnostics, errors }: OutputReading): Failure[] {
  const [error] = errors
  const cause = failedTests.length === 1 && error?.distinctive ? digest(error.key) : undefined
  const tests = failedTests.filter(test => test.length <= LONGEST_ID).map(test => ({ ...testFailure(test), cause }))
  const found = new Map<string, Failure>()
  for (const failure of [
    ...tests,
    ...diagnostics.filter(({ file, message }) => message && !isOutside(file)).map(diagnosticFailure),
  ]) {
    const same = found.get(failure.id)
    if (same) same.count += Number(failure.sort !== 'test')
    else if (found.size < MOST_A_RUN) found.set(failure.id, failure)
  }
  return [...found.values()]
}

export function testFailure(test: string): Failure {
  const id = digest(test.replace(RANDOM_FOLDER, ''))
  return { id, looseId: id, sort: 'test', name: test, file: FILE_IN_ID.exec(test)?.[0] ?? '', count: 1 }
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
export function namesAny({ sort, name, file }: Failure, paths: Iterable<string>): boolean {
  const plain = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')
  const subjectOf = (path: string): string =>
    plain(posix.parse(path).name.replace(/^test_?|[._-]?(?:test|spec)s?$/gi, ''))
  const subject = sort === 'test' ? subjectOf(file || (name.split(/[\s/#:(]/, 1)[0]?.replaceAll('.', '/') ?? '')) : ''
  return Iterator.from(paths).some(
    path => (!!file && `/${path}`.endsWith(`/${file}`)) || (!!subject && subjectOf(path) === subject),
  )
}

function diagnosticFailure({ rule, file, message, severity, source = '' }: Diagnostic): Failure {
  // A count or a range of lines in the message moves with every edit nearby.
  const steady = message.replace(/\b\d+\b/g, '0')
  const looseId = digest(rule, steady)
  const id = digest(file.replace(RANDOM_FOLDER, '') || source.trim(), looseId)
  return { id, looseId, sort: severity, name: `${message} (${rule})`, file, count: 1 }
}
