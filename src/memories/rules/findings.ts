import type { AnalysedStep } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import type { Diagnostic, OutputReading } from '../../analysis/output/types.ts'

/** What a formatter mends, what has no id, and a name that is not defined. */
const NO_RULE = /^(?:compile|F821|no-undef|parse|format|prettier\/prettier|organizeImports|assist\/.*)$/

/**
 * Compilers' codes whose mend is an idiom of the project, and the same wherever they fire. The mend of any other,
 * such as a wrong type or an unknown name, depends on the code at hand.
 */
const IDIOMS: Record<string, RegExp> = {
  tsc: /^TS(?:1205|1294|1484|2352|2375|2379|2412|2742|283[45]|4111|4114|5097|7016|7053|18046)$/,
  mypy: /^(?:no-untyped-(?:def|call)|no-any-return|type-arg|var-annotated|explicit-override|ignore-without-code)$/,
  pyright: /^report(?:Unknown|Missing(?:Type|Parameter)|Private|Implicit|Deprecated|Any|Explicit)/,
  dotnet: /^CS(?:86\d\d|1591|1998|4014|0618)$/,
  // Only warnings have a flag.
  gcc: /./,
}

/** Commands that show what a check printed elsewhere: in CI, or in a hook. */
const RELAYS = /^(?:gh (?:run |pr checks|api \S*\/logs)|glab (?:ci|job) |curl |git (?:-C \S+ )?(?:push|commit))/

/** A prompt that names no place in a file holds no finding. */
const PLACE = /\.\w{1,6}[:(]\d|(?:^|\s)\d+:\d+ +(?:[Ee]rror|[Ww]arning|✖|⚠)/m

export function isRule({ tool, rule, isStyle }: Diagnostic): boolean {
  return !NO_RULE.test(rule) && (isStyle || !!IDIOMS[tool]?.test(rule))
}

/** What a step's checks printed, or the log of a check that it fetched. */
export function readingOf({ shell, effects }: AnalysedStep): OutputReading | undefined {
  if (!shell) return undefined
  const checks = effects.filter(effect => effect.is === 'run')
  if (checks.length > 0) {
    const readings = checks.map(check => check.reading)
    return (
      readings.find(({ diagnostics, problems }) => diagnostics.some(isRule) || problems?.rules.length) ?? readings[0]
    )
  }
  const isRelayed = shell.programs.some(({ words, start }) => RELAYS.test(words.slice(start, start + 5).join(' ')))
  return isRelayed ? shell.reading : undefined
}

export function findingsInPrompt(prompt: string): Diagnostic[] {
  if (!PLACE.test(prompt)) return []
  // People type their request on the line of the first finding.
  const pasted = prompt.replace(/^[^\n]{0,80}?[ :：](?=[\w./\\@-]{1,200}\.\w{1,6}[:(]\d)/, '')
  return readOutput(pasted).diagnostics.filter(isRule)
}
