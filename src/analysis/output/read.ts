import { likeliestError } from './fallback.ts'
import { Lines } from './lines.ts'
import type { Draft, Finding } from './row.ts'
import { signatureOf } from './signature.ts'
import { findingsOf, type ToolFinding } from './table.ts'
import type { ErrorSignature, OutputReading } from './types.ts'

const MOST_ERRORS = 20
const MOST_FILES = 50
const NATURES = ['launch', 'environment', 'code', 'style']

export function readOutput(output: string): OutputReading {
  const lines = new Lines(output)
  const all = findingsOf(lines)
  const findings = withoutLogged(all)
  const verdict = verdictOf(findings)
  const failedTests = new Set(findings.flatMap(({ failedTest }) => failedTest ?? []))
  const passedTests = new Set(findings.flatMap(({ passedTest }) => passedTest ?? []))
  const counts = findings.flatMap(({ tests }) => tests ?? [])
  const sum = (kind: keyof (typeof counts)[number]): number => counts.reduce((total, count) => total + count[kind], 0)
  // A runner's output is full of what its tests print, so there only an exception's line is worth a guess.
  const ranTests = counts.length > 0 || failedTests.size > 0
  const guess = (): Draft | undefined =>
    verdict === 'passed' ? undefined : likeliestError(lines, new Set(all.map(({ at }) => at)), ranTests)
  return {
    verdict,
    ...(counts.length > 0 && { tests: { passed: sum('passed'), failed: sum('failed'), skipped: sum('skipped') } }),
    failedTests: [...failedTests],
    passedTests: [...passedTests.difference(failedTests)],
    errors: errorsOf(findings, guess),
    ...(findings.some(({ rewroteFiles }) => rewroteFiles) && { rewroteFiles: true }),
  }
}

/** Drops the crashes that tests provoked and logged: the run went on to its closing line. */
function withoutLogged(findings: ToolFinding[]): ToolFinding[] {
  const lastCounts = findings.findLastIndex(({ tests }) => tests)
  const lastPass = findings.some(({ says }) => says === 'failed')
    ? -1
    : findings.findLastIndex(({ says }) => says === 'passed' || says === 'tests-passed')
  return findings.filter(
    ({ says, stray }, index) => says !== 'crashed' || index > Math.max(lastPass, stray ? lastCounts : -1),
  )
}

function verdictOf(findings: Finding[]): OutputReading['verdict'] {
  const said = new Set(findings.map(({ says }) => says))
  if (said.has('failed') || said.has('crashed')) return 'failed'
  // Runners exit with 1 when they find no test, so a wrapper's complaint adds nothing to that.
  if (said.has('ran-nothing') && !said.has('tests-passed')) return 'ran-nothing'
  if (said.has('gave-up')) return 'failed'
  return said.has('passed') || said.has('tests-passed') ? 'passed' : 'unknown'
}

function errorsOf(findings: ToolFinding[], guess: () => Draft | undefined): ErrorSignature[] {
  const weighing = (weight: Draft['weight'], among = findings): ErrorSignature[] =>
    among
      .flatMap(({ tool, error }) => (error && error.weight === weight ? signatureOf(tool, error) : []))
      .sort((a, b) => NATURES.indexOf(a.nature) - NATURES.indexOf(b.nature))

  // What a tool reports as its failure tells more than a crash beside it.
  const reported = findings.filter(({ says }) => says !== 'crashed')
  const crashes = findings.filter(({ says }) => says === 'crashed')
  const errors = [...weighing(undefined, reported), ...weighing(undefined, crashes), ...weighing('echo')]
  const likeliest = errors.length === 0 && guess()
  if (likeliest) errors.push(signatureOf('unknown', likeliest))
  const telling = errors.concat(weighing('warning'))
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
