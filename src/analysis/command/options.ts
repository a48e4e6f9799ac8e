import { list, setOf } from '../../base/strings.ts'
import { NARROWING_OPTIONS } from './workspaces.ts'

/** Options that choose which tests run. */
const SELECTOR_OPTIONS =
  setOf(`-k, -m, -t, -g, -run, -skip, --grep, --filter, --testNamePattern, --test-name-pattern, --test-skip-pattern,
    --tests, --test, -Dtest, --deselect, --ignore, --exclude, --skip, --testPathIgnorePatterns, --testPathPattern,
    --testPathPatterns, --package, --lf, --example, --spec, --shard`)

/** The letters of the short options that take a value. */
const USUAL_LETTERS = 'cCopnfXWILrFkmtg'
const LETTERS = new Map(
  Object.entries({
    'docker, podman, docker-compose': 'euwvpflm',
    npm: 'wC',
    pnpm: 'FC',
    'yarn, rspec, eslint': 'cfoe',
    'bun, bunx': 'Ftp',
    'npx, conda, micromamba': 'pn',
    'uv, uvx': 'pw',
    'poetry, make': 'CfIP',
    'just, task': 'fdt',
    mise: 'CEjt',
    sed: 'ef',
    php: 'cd',
    'psql, pg_dump, createdb, mysql, redis-cli': 'UudhpcefnD',
    cargo: 'pFjZ',
    rustc: 'ADFWC',
    go: 'oCp',
    gradle: 'xpb',
    mvn: 'fPTs',
    turbo: 'F',
    nx: 'tpc',
    'tox, nox': 'ecsk',
    pytest: 'cokmnpWr',
    'tsc, prettier, gofmt, markdownlint': 'pr',
    'sudo, env': 'ugC',
    timeout: 'sk',
    xargs: 'InPLd',
    'doppler, dotenvx, infisical': 'pcfe',
  }).flatMap(([programs, letters]) => list(programs).map(program => [program, letters])),
)

const SWITCH =
  /^--?(?:no-|(?:verbose|quiet|silent|watch|coverage|race|short|cover|json|fix|write|check|diff|release|all|all-\w+|force|yes|rm|detach|build|frozen|locked|offline|recursive|parallel|stream|if-present|workspaces?|workspace-root|ws|bun|run|lib|doc|noEmit|noinput|nocapture|failfast|keepdb|bail|ci|strict|lf|ff|runInBand|headed|unsafe|continue|cache|dev|pretty|colou?r)$)/
/** Options are mostly named for what they take. */
const NAMES_A_VALUE =
  /(?:^--?|-)(?:file|dir|directory|path|cwd|prefix|config|configuration|project|profile|settings|reporter|format|tb|import|require|loader|with|from|extra|group|python|features|target|rootdir|env|environment|tags?|timeout|level|loglevel|mode|name|user|workdir|network|entrypoint|platform|volume|scope|since|base|output|out|outdir|outfile|ext|pattern|framework|bin|pl|projects|ldflags|gcflags|coverprofile|coverpkg|bench|cov|cov-report|enable|disable|enable-only|select|new-from-rev)$/
const QUANTITY = /^\d[\d.]*(?:[a-z%]{1,2}\d*){0,3}$/

/** Whether the word after an option is its value. Nothing where that cannot be told. */
export function takesValue(option: string, next: string | undefined, program = ''): boolean | undefined {
  if (next === undefined || next.startsWith('-') || !/^--?[\w-]+$/.test(option) || option === '--') return false
  if (QUANTITY.test(next) && program !== 'timeout') return true
  if (option.length === 2) return (LETTERS.get(program) ?? USUAL_LETTERS).includes(option.slice(1))
  if (option === '--workspace') return program === 'npm'
  if (option === '--json') return program === 'gh'
  if (SELECTOR_OPTIONS.has(option)) return option !== '--lf'
  if (SWITCH.test(option) || /^-[A-Za-z]{2,3}$|^-[A-Z]/.test(option)) return option === '-pl'
  return NAMES_A_VALUE.test(option) || undefined
}

export function looksLikePath(word: string): boolean {
  return /\/|^\.$|\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|c|cpp|exs?|cs|csproj|sln|java|md)(?::|$)/.test(word)
}

/** Indexes of words, each option together with its value. */
export interface Arguments {
  options: number[][]
  selectors: number[][]
  targets: number[][]
  /** Words kept with an unknown option, which may be targets after all. */
  doubtful: number[]
}

/** `program` is the one that reads the options, as far as a `--`. */
export function splitArguments(words: string[], from: number, program: string | undefined): Arguments {
  const groups: Arguments = { options: [], selectors: [], targets: [], doubtful: [] }
  let reader = program
  for (let at = from; at < words.length; at++) {
    const [word = '', next = ''] = [words[at], words[at + 1]]
    if (word === '--') reader = program === 'cargo' ? 'rustc' : undefined
    if (!word.startsWith('-') && !/^[A-Z_]+=/.test(word)) {
      groups.targets.push([at])
      continue
    }
    const known = takesValue(word, words[at + 1], reader)
    const hasValue = known ?? !looksLikePath(next)
    if (hasValue && !known) groups.doubtful.push(at + 1)
    const [name = ''] = word.split('=', 1)
    const selects = SELECTOR_OPTIONS.has(name)
      ? hasValue || word.length > 2
      : NARROWING_OPTIONS.has(`${reader} ${name}`)
    groups[selects ? 'selectors' : 'options'].push(hasValue ? [at, ++at] : [at])
  }
  return groups
}
