import type { Purpose } from './tools.ts'

const FIX_OPTIONS = /^(?:--fix(?:=.*)?|--write|--apply(?:-unsafe)?|--auto-?correct(?:-all)?)$/
const SHORT_FIX_OPTIONS = new Map([
  ...['gofmt', 'gofumpt', 'goimports', 'shfmt', 'prettier'].map(program => [program, /^-w$/] as const),
  ['rubocop', /^-[aA]$/],
  ['clang-format', /^-i$/],
])
const CHECK_ONLY_OPTIONS =
  /^(?:--?check(?:-only|-formatted)?|--diff|--dry-run|--verify-no-changes|--set-exit-if-changed|--test)$/
const LISTING_OPTIONS = /^(?:--dry-run|--dry|--collect-only|--co|--?list|--list-?tests|--show-?config|--print-config)$/i
const SHORT_LISTING_OPTIONS = /^(?:make -n|[tn]ox -[la])$/
/** Of programs that otherwise set things up: `go mod graph`, `prisma migrate status`. */
const ASKING_SUBCOMMANDS = /^(?:status|show|list|graph|why|verify|which|diff|summary)$/

/** Options can turn a linter into a fixer and back, and anything into a mere listing. */
export function refinePurpose(purpose: Purpose, args: string[], readBy: string | undefined): Purpose {
  const has = (pattern: RegExp): boolean => args.some(arg => pattern.test(arg))
  const shortFix = SHORT_FIX_OPTIONS.get(readBy ?? '')
  if (purpose === 'fix') return has(CHECK_ONLY_OPTIONS) ? 'lint' : purpose
  if (has(LISTING_OPTIONS) || (purpose === 'setup' && has(ASKING_SUBCOMMANDS))) return 'other'
  if (args.some(arg => SHORT_LISTING_OPTIONS.test(`${readBy} ${arg}`))) return 'other'
  if (purpose === 'lint' && (has(FIX_OPTIONS) || (shortFix && has(shortFix)))) return 'fix'
  const onlyCompiles = args.includes('--no-run') || (readBy === 'go' && args.includes('-c'))
  return purpose === 'test' && onlyCompiles ? 'build' : purpose
}

const NARROWS_RULES =
  /^--(?:disable|ignore|skip|except|quiet|no-verify|select|only|enable-only|new\b|changed|staged|diagnostic-level)|^-[DA]\b(?! warnings)/

/** The options with which a checker reports less than it would. */
export function narrowingOptions({ options }: { options: string[] }): string[] {
  return options.filter(option => NARROWS_RULES.test(option))
}
