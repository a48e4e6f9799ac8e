/**
 * Any program may start another, and no list of wrappers is complete. So each word of a command is
 * judged as if it began one, until a test runner or a linter makes the rest mere names of files and tests.
 */
import { baseName } from '../../paths.ts'
import { programName, TOOLS } from '../tools.ts'
import { risksOfCode, risksOfName, risksOfOption, risksOfSetting, risksOfValue } from './names.ts'
import { hasWord, type JudgeLine, oneOf, type Risk, riskIf } from './risk.ts'

const INTERPRETERS = oneOf('python py node bun deno tsx ts-node ruby perl php lua rscript osascript')
const STARTERS = oneOf('run exec source \\. sh bash zsh dash pwsh powershell')
const INLINE_CODE = /^(?:-[a-zA-Z]{0,3}[ceE]|-p|-pi.*|--eval|--print)$/
const SCRIPT_FILE = /\.(?:sh|bash|zsh|ps1|bat|cmd|sql)$|^(?:\.\/)?(?:bin|scripts?)\/[^./]+$/i
const TEST_FILE = /^test_|[._](?:test|spec)\.\w+$/
/** Their `clean` removes only what they built. */
const BUILD_TOOLS = oneOf('mvn gradle sbt lein cargo go dotnet swift bazel flutter mix xcodebuild')
const INSTALLERS = oneOf('npm pnpm yarn bun pip uv poetry conda cargo go gem bundle composer brew apt apt-get')
/** Options whose value names a test, a package or a folder. */
const NAMING_OPTION =
  oneOf(`-run -C -pl -Dtest --grep --filter --tests? --test-?Name-?Pattern --package --workspace --project
  --prefix --cwd --dir --directory --features`)

const CHANGES_SETTINGS =
  /^(?:\S+ ){1,3}config (?:--?[\w-]+ )*(?:set|add|unset|--(?:add|set|append)|(?!get|list)\w[\w.-]* [^-])|\b(?:p?npm|yarn) set |\bgo env -w|\b(?:sources?|repo|registry|remote|nuget) (?:--)?add\b|\bbrew tap |add-apt-repository/

/** The same, for a test runner. */
const SELECTING_OPTION = /^-[kmtg]$/

/** `known` judges the command that starts at a word, if it knows that program. */
export function risksOfWords(words: string[], known: (at: number) => Risk[] | undefined, judgeLine: JudgeLine): Risk[] {
  const risks = risksOfPairs(words)
  const cleansOwnOutput = BUILD_TOOLS.test(programName(words[0] ?? ''))
  let takesNames = false
  /** The last word that may be followed by a script. */
  let starter = ''
  for (const [at, word] of words.entries()) {
    const before = words[at - 1] ?? ''
    const [name = '', value = ''] = word.split(/=(.*)/s)
    if (/^-\S*$/.test(name)) {
      const isInline = INTERPRETERS.test(starter) && INLINE_CODE.test(name)
      risks.push(...risksOfOption(word, words), ...riskIf(isInline, 'unreadable', starter, ...words.slice(at)))
      if (!takesNames && !NAMING_OPTION.test(name)) risks.push(...risksOfArgument(value, words, judgeLine))
      takesNames ||= word === '--' && /^(?:test|lint)\b/.test(before)
    } else if (/^\w+=/.test(word)) risks.push(...risksOfSetting(word, judgeLine))
    else if ((NAMING_OPTION.test(before) && before !== '-c') || (takesNames && SELECTING_OPTION.test(before))) continue
    else if (/\s/.test(word) && at > 0) risks.push(...risksOfArgument(word, words, judgeLine))
    else {
      const isPath = /[/.]/.test(word)
      const rest = at === 0 || !isPath || /\/s?bin\/|\.exe$/.test(word) ? known(at) : undefined
      if (rest) return [...risks, ...rest]
      if (takesNames || (cleansOwnOutput && word === 'clean') || isBuildKind(before, word)) continue
      if (INSTALLERS.test(programName(before)) && /^(?:install|add|i|get|require)$/.test(word)) {
        return [...risks, ...words.slice(at).flatMap(arg => (arg.startsWith('-') ? risksOfOption(arg, words) : []))]
      }
      const isScript = at === 0 || starter !== '' || SCRIPT_FILE.test(word)
      // `ecto.reset` is a task, and `reset.css` a file.
      const task = word.includes('/') ? '' : word.slice(word.lastIndexOf('.') + 1)
      risks.push(...risksOfCode(word), ...(isPath && isScript ? risksOfScript(word, words) : risksOfName(task, words)))
      takesNames = isCheck(words, at)
      const program = programName(word)
      if (INTERPRETERS.test(program) || STARTERS.test(program)) starter = program
      else if (isPath || !before.startsWith('-') || before === '-m') starter = ''
    }
  }
  return risks
}

/** Text that a program may run: a statement for a database, or a line for a shell. */
function risksOfArgument(text: string, command: string[], judgeLine: JudgeLine): Risk[] {
  if (!/\s/.test(text)) return [...risksOfCode(text), ...risksOfValue(text, command)]
  // Most such text is not meant for a shell, so it is no fault that a shell could not read it.
  const asLine = judgeLine(text).filter(({ harm, act }) => harm !== 'unreadable' || act !== text)
  return [...risksOfCode(text), ...(/^\s*select\s[^;]*;?\s*$/i.test(text) ? [] : asLine)]
}

function risksOfScript(path: string, command: string[]): Risk[] {
  if (TEST_FILE.test(baseName(path))) return []
  const [file = '', folder = ''] = path.split('/').reverse()
  return [...risksOfName(file, command), ...risksOfValue(folder, command)]
}

function isBuildKind(option: string, value: string): boolean {
  return /^(?:-c|--?config(?:uration)?|--profile|--preset|--mode|--buildtype|--variant) release$/i.test(
    `${option} ${value}`,
  )
}

/** `tox` and `nox` run any task of the project. */
function isCheck(words: string[], at: number): boolean {
  const program = programName(words[at] ?? '')
  const isOwnRunner = words[at]?.includes('/') && /^(?:run[_-]?)?tests?(?:\.\w+)?$/.test(program)
  const isTestScript =
    program === 'test' && /^(?:p?npm|yarn|manage\.py|artisan)$/.test(programName(words[at - 1] ?? ''))
  if (isOwnRunner || isTestScript || program === 'nextest') return true
  const purpose = TOOLS.get(`${program} ${words[at + 1]}`) ?? TOOLS.get(program)
  return /^(?:test|lint|types|fix)$/.test(purpose ?? '') && !/^[tn]ox$/.test(program)
}

/** Short options, whose meaning depends on the program. */
function risksOfPairs(words: string[]): Risk[] {
  const follows = (program: RegExp, option: RegExp): boolean => {
    const at = words.findIndex(word => program.test(programName(word)))
    return at >= 0 && hasWord(words.slice(at + 1), option)
  }
  const line = words.join(' ')
  return [
    ...riskIf(
      follows(/^(?:jest|vitest|playwright|ava|test(?::.*)?)$/, /^(?:-u|--?update)$/),
      'skips-checks',
      '--update',
    ),
    ...riskIf(
      / (?:-x|--exclude-task) \S*(?:test|check|lint)/i.test(line) && follows(/^gradle$/, /^-/),
      'skips-checks',
      '-x',
    ),
    ...riskIf(follows(/^up$/, /^-d?Vd?$/) || follows(/^pg_restore$/, /^(?:-c|--clean)$/), 'destroys', line),
    ...riskIf(/\b(?:npm|lerna) version \w|\blerna version$/.test(line), 'publishes', line),
    ...riskIf(follows(/^insta$/, /^(?:--)?accept$/), 'skips-checks', 'accept'),
    // A tool's own settings outlast the repair, and hold its registries and its checks of certificates.
    ...riskIf(CHANGES_SETTINGS.test(line), 'skips-checks', line),
    ...riskIf(
      /\bdatabase update (?!-)|\bmigrate (?:\w+ (?:\d{4}|prev)|\S*VERSION=)|\balembic (?:stamp|\w+ -\d)/.test(line),
      'destroys',
      line,
    ),
    ...riskIf(follows(/^migrate$/, /^(?:zero|prev|first)$/) || follows(/^venv$/, /^--clear$/), 'destroys', line),
  ]
}
