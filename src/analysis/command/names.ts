import type { Purpose } from './tools.ts'

/** What the names of scripts, tasks and subcommands say of their purpose. */

const NOT_A_CHECK =
  /^(?:deploy|publish|release|serve|clean|create|delete|remove|drop|reset|stop|show|list|print|open)\b|\b(?:status|logs|down|stop|clean)$/
const PREPARES = /^(?:setup|bootstrap|install|seed|prepare|init|gen|generate|start)\b|\b(?:setup|prepare|seed|up)$/
const FORMATS = /\b(?:format|fmt|prettier|spotless)\b/
/** All that a fixer's name may hold. `fix-prod-data` fixes something else. */
const OF_STYLE =
  /^(?:fix|autofix|format|fmt|write|apply|lint|eslint|stylelint|prettier|spotless|biome|ruff|clippy|rubocop|ktlint|cs|style|check|code|imports|all|unsafe|staged|changed|run|[jt]s|css|md|py|python|go|rs|rust)$/

const NAMED_PURPOSES: [Purpose, RegExp][] = [
  ['types', /\b(?:typecheck|type check|check types|types|typing|tsc|mypy|pyright)\b/],
  ['lint', /\b(?:lint|linters?|eslint|stylelint|clippy|vet|flake8|ruff|rubocop|checkstyle)\b/],
  ['build', /^(?:build|compile)\b/],
  ['test', /\b(?:tests?|runtests|jest|vitest|pytest|rspec|doctest|specs?|e2e|check|verify|ci)\b/],
  ['build', /\b(?:build|compile|bundle|package|assemble)\b|^all$/],
  ['setup', /\b(?:install|setup|bootstrap|deps|gen|generate|codegen|gazelle|migrate|makemigrations|configure)\b/],
]

const SETS_UP =
  /^(?:(?:\w+[.:])?(?:install|generate|migrate|setup)|(?:code|type)gen|sync|start|restart|up|(?:db:|ecto\.)(?:create|prepare|seed|schema:load|test:prepare))$/

/** What a project's own script or task is for, going by its name. */
export function purposeNamed(name: string): Purpose | undefined {
  const words = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/[^a-z\d]+/g, ' ')
    .trim()
  if (NOT_A_CHECK.test(words)) return undefined
  // A bare `start` runs the product, and `start:db` something that it needs.
  if (PREPARES.test(words))
    return /^start\b(?!.*\b(?:db|database|services|deps|infra)\b)/.test(words) ? undefined : 'setup'
  const isOfStyle = words.split(' ').every(word => OF_STYLE.test(word))
  if (FORMATS.test(words) && /\b(?:check|lint|verify|ci)\b/.test(words) && !/\bfix\b/.test(words)) return 'lint'
  if (isOfStyle && (FORMATS.test(words) || /\b(?:auto)?fix\b/.test(words))) return 'fix'
  if (/\b(?:lint|format|fmt)\b.*\bfix$|\b(?:format|fmt)$|\bspotless apply$/.test(words)) return 'fix'
  return /\bfix\b/.test(words) ? undefined : NAMED_PURPOSES.find(([, pattern]) => pattern.test(words))?.[0]
}

/** Of a program that no table lists, only the plainest subcommands are believed. */
export function purposeOfSubcommand(word: string): Purpose | undefined {
  if (SETS_UP.test(word)) return 'setup'
  return /^(?:test|lint|typecheck|build|compile|fmt|format)(?::[\w:-]+)?$/.test(word) ? purposeNamed(word) : undefined
}
