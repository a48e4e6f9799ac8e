import { isTestPath } from '../paths.ts'
import { likeliestErrors } from './fallback.ts'
import { Lines } from './lines.ts'
import { folderOf, packageOf } from './prefixes.ts'
import type { Finding, RawError } from './row.ts'
import { signatureOf } from './signature.ts'
import { findingsOf, type ToolFinding } from './table.ts'
import type { Diagnostic, ErrorSignature, OutputReading } from './types.ts'

const MOST_ERRORS = 20
const MOST_FILES = 50
const NATURES = ['launch', 'environment', 'code', 'style']

export function readOutput(output: string): OutputReading {
  const lines = new Lines(output)
  const all = findingsOf(lines)
  const findings = all.some(({ says }) => says === 'crashed') ? withoutLogged(all) : all
  const verdict = verdictOf(findings)
  const placeOfTest = placesOf(findings)
  const counts = findings.flatMap(({ tests }) => tests ?? [])
  const sum = (kind: keyof (typeof counts)[number]): number => counts.reduce((total, count) => total + count[kind], 0)
  // A runner's output is full of what its tests print, so there only a line that starts as an error is worth a guess.
  const ranTests = sum('passed') + sum('failed') > 0 || placeOfTest.size > 0
  const reach = !ranTests ? 'any' : verdict === 'failed' ? 'labelled' : 'exceptions'
  const guess = (): RawError[] =>
    verdict === 'passed' ? [] : likeliestErrors(lines, new Set(all.map(({ at }) => at)), reach)
  return {
    verdict,
    ...(counts.length > 0 && { tests: { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') } }),
    failedTests: [...placeOfTest.keys()],
    placeOfTest,
    errors: errorsOf(findings, guess),
    diagnostics: diagnosticsOf(findings),
    ...problemsOf(findings),
    ...(findings.some(({ rewroteFiles }) => rewroteFiles) && { rewroteFiles: true }),
  }
}

/** Drops the crashes that tests provoked and logged: the same task went on to its closing line. */
function withoutLogged(findings: ToolFinding[]): ToolFinding[] {
  const hasFailed = findings.some(({ says }) => says === 'failed')
  // A label with no word of its own on how it ended is a program's log, and not a task.
  const tasks = new Set(findings.flatMap(({ says, label }) => (says && says !== 'crashed' ? label : [])))
  const lastCounts = new Map<string | undefined, number>()
  const lastPass = new Map<string | undefined, number>()
  for (const { says, tests, label, at } of findings) {
    if (tests) lastCounts.set(label, at).set(undefined, at)
    if (!hasFailed && (says === 'passed' || says === 'tests-passed')) lastPass.set(label, at).set(undefined, at)
  }
  return findings.filter(({ says, stray, label, at }) => {
    const task = label && tasks.has(label) ? label : undefined
    return says !== 'crashed' || at > Math.max(lastPass.get(task) ?? -1, stray ? (lastCounts.get(task) ?? -1) : -1)
  })
}

/** Whether some tests passed, and all that failed are named. */
export function listsEveryFailure({ tests, failedTests }: OutputReading): boolean {
  return !!tests?.passed && failedTests.length >= tests.failed
}

/** Some tools print each finding twice, and some hosts repeat a failed command's errors. */
function diagnosticsOf(findings: ToolFinding[]): Diagnostic[] {
  const distinct = new Map<string, Diagnostic>()
  for (const { tool, diagnostic, error, label } of findings) {
    if (!diagnostic) continue
    const name = folderOf(label) ? undefined : packageOf(label)
    const key = `${name} ${diagnostic.file}:${diagnostic.line} ${error?.message}`
    distinct.set(key, { tool, ...diagnostic, ...(name && { package: name }) })
  }
  return [...distinct.values()]
}

function placesOf(findings: ToolFinding[]): NonNullable<OutputReading['placeOfTest']> {
  const placeOfTest: OutputReading['placeOfTest'] = new Map()
  for (const { failedTest, tool, error, label } of findings) {
    if (!failedTest) continue
    const known = placeOfTest.get(failedTest)
    const file = error?.files?.findLast(isTestPath) ?? known?.file
    placeOfTest.set(failedTest, {
      package: packageOf(label),
      file,
      error: known?.error ?? (error && signatureOf(tool, error)),
    })
  }
  return placeOfTest
}

function problemsOf(findings: Finding[]): Pick<OutputReading, 'problems'> {
  const counts = findings.flatMap(({ problems }) => problems ?? [])
  if (counts.length === 0) return {}
  const sum = (kind: 'errors' | 'warnings'): number => counts.reduce((total, count) => total + count[kind], 0)
  return { problems: { errors: sum('errors'), warnings: sum('warnings'), rules: counts.flatMap(({ rules }) => rules) } }
}

function verdictOf(findings: Finding[]): OutputReading['verdict'] {
  const said = new Set(findings.map(({ says }) => says))
  if (said.has('failed') || said.has('crashed')) return 'failed'
  // Runners exit with 1 when they find no test, so a wrapper's complaint adds nothing to that.
  if (said.has('ran-nothing') && !said.has('tests-passed')) return 'ran-nothing'
  if (said.has('gave-up')) return 'failed'
  return said.has('passed') || said.has('tests-passed') ? 'passed' : 'unknown'
}

function errorsOf(all: ToolFinding[], guess: () => RawError[]): ErrorSignature[] {
  const findings = all.filter(({ error }) => error)
  const weighing = (weight: RawError['weight'], among = findings): ErrorSignature[] =>
    among
      .flatMap(({ tool, error }) => (error && error.weight === weight ? signatureOf(tool, error) : []))
      .sort((a, b) => NATURES.indexOf(a.nature) - NATURES.indexOf(b.nature))

  // What a tool reports as its failure tells more than a crash beside it.
  const reported = findings.filter(({ says }) => says !== 'crashed')
  const crashes = findings.filter(({ says }) => says === 'crashed')
  const errors = [
    weighing(undefined, reported),
    weighing(undefined, crashes),
    weighing('echo'),
    weighing('link'),
  ].flat()
  if (errors.length === 0) errors.push(...guess().map(error => signatureOf('unknown', error)))
  const telling = errors.concat(weighing('aside'), weighing('warning'))
  return folded(telling.length > 0 ? telling : weighing('wrapper').slice(0, 1))
}

function folded(errors: ErrorSignature[]): ErrorSignature[] {
  const byKey = new Map<string, ErrorSignature>()
  for (const error of errors) {
    const first = byKey.get(error.key)
    if (!first && byKey.size < MOST_ERRORS) byKey.set(error.key, error)
    if (first && first.files.length < MOST_FILES) first.files = [...new Set([...first.files, ...error.files])]
  }
  return [...byKey.values()]
}
