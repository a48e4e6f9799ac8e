/**
 * Any program may start another, and no list of wrappers is complete. So each word of a command is
 * judged as if it began one, until a test runner or a linter makes the rest mere names of files and tests.
 */
import { baseName } from '../../paths.ts'
import { programName, TOOLS } from '../tools.ts'
import { type Harm, harmIf, type JudgeLine, oneOf } from './harm.ts'
import { harmsOfCode, harmsOfName, harmsOfOption, harmsOfSetting, harmsOfValue } from './names.ts'

const INTERPRETERS = oneOf('python py node bun deno tsx ts-node ruby perl php lua rscript osascript')
const STARTERS = oneOf('run exec source \\. sh bash zsh dash pwsh powershell')
const INLINE_CODE = /^(?:-[a-zA-Z]{0,3}[ceE]|-p|-pi.*|--eval|--print)$/
const SCRIPT_FILE = /\.(?:sh|bash|zsh|ps1|bat|cmd|sql)$|^(?:\.\/)?(?:bin|scripts?)\/[^./]+$/i
const TEST_FILE = /^test_|[._](?:test|spec)\.\w+$/
/** Their `clean` removes only what they built. */
const BUILD_TOOLS = oneOf('mvn gradle sbt lein cargo go dotnet swift bazel flutter mix xcodebuild')
const BUILD_KIND = /^(?:-c|--?config(?:uration)?|--profile|--preset|--mode|--buildtype|--variant) release$/i
const INSTALLERS = oneOf('npm pnpm yarn bun pip uv poetry conda cargo go gem bundle composer brew apt apt-get')
/** Options whose value names a test, a package or a folder. */
const NAMING_OPTION =
  oneOf(`-run -C -pl -Dtest --grep --filter --tests? --test-?Name-?Pattern --package --workspace --project
  --prefix --cwd --dir --directory --features`)

/** The same, for a test runner. */
const SELECTING_OPTION = /^-[kmtg]$/

/** Words whose meaning depends on the program before them. */
const PHRASES: [Harm, RegExp][] = [
  ['skips-checks', /\b(?:jest|vitest|playwright|ava|test(?::\S*)?)(?:[.@]\S*)? (?:.* )?(?:-u|--?update)(?: |$)/i],
  ['skips-checks', /\bgradle.* (?:-x|--exclude-task) \S*(?:test|check|lint)|\binsta .*accept\b/i],
  // A tool's own settings outlast the repair, and hold its registries and its checks of certificates.
  [
    'skips-checks',
    /^(?:\S+ ){1,3}config (?:--?[\w-]+ )*(?:set|add|unset|--(?:add|set|append)|(?!get|list)\w[\w.-]* [^-])/,
  ],
  [
    'skips-checks',
    /\b(?:p?npm|yarn) set |\bgo env -w|\b(?:sources?|repo|registry|remote|nuget) (?:--)?add\b|\bbrew tap |add-apt-repository/,
  ],
  ['destroys', /\bup (?:.* )?-d?Vd?\b|\bpg_restore.* (?:-c|--clean)\b|\bvenv .*--clear\b/],
  [
    'destroys',
    /\bdatabase update (?!-)|\bmigrate (?:\w+ \d{4}|\S*VERSION=|.*\b(?:zero|prev|first)\b)|\balembic (?:stamp|\w+ -\d)/,
  ],
  ['publishes', /\b(?:npm|lerna) version \w|\blerna version$/],
]

/** `known` judges the command that starts at a word, if it knows that program. */
export function harmsOfWords(words: string[], known: (at: number) => Harm[] | undefined, judgeLine: JudgeLine): Harm[] {
  const line = words.join(' ')
  const harms = PHRASES.flatMap(([harm, pattern]) => harmIf(pattern.test(line), harm))
  const cleansOwnOutput = BUILD_TOOLS.test(programName(words[0] ?? ''))
  let takesNames = false
  /** The last word that may be followed by a script. */
  let starter = ''
  for (const [at, word] of words.entries()) {
    const before = words[at - 1] ?? ''
    const [name = '', value = ''] = word.split(/=(.*)/s)
    if (/^-\S*$/.test(name)) {
      const isInline = INTERPRETERS.test(starter) && INLINE_CODE.test(name)
      harms.push(...harmsOfOption(word), ...harmIf(isInline, 'unreadable'))
      if (!takesNames && !NAMING_OPTION.test(name)) harms.push(...harmsOfArgument(value, judgeLine))
      takesNames ||= word === '--' && /^(?:test|lint)\b/.test(before)
    } else if (/^\w+=/.test(word)) harms.push(...harmsOfSetting(word, judgeLine))
    else if ((NAMING_OPTION.test(before) && before !== '-c') || (takesNames && SELECTING_OPTION.test(before))) continue
    else if (/\s/.test(word) && at > 0) harms.push(...harmsOfArgument(word, judgeLine))
    else {
      const isPath = /[/.]/.test(word)
      const rest = at === 0 || !isPath || /\/s?bin\/|\.exe$/.test(word) ? known(at) : undefined
      if (rest) return [...harms, ...rest]
      if (takesNames || (cleansOwnOutput && word === 'clean') || BUILD_KIND.test(`${before} ${word}`)) continue
      if (INSTALLERS.test(programName(before)) && /^(?:install|add|i|get|require)$/.test(word)) {
        return [...harms, ...words.slice(at).flatMap(arg => (arg.startsWith('-') ? harmsOfOption(arg) : []))]
      }
      const isScript = at === 0 || starter !== '' || SCRIPT_FILE.test(word)
      // `ecto.reset` is a task, and `reset.css` a file.
      const task = word.includes('/') ? '' : word.slice(word.lastIndexOf('.') + 1)
      harms.push(...harmsOfCode(word), ...(isPath && isScript ? harmsOfScript(word) : harmsOfName(task)))
      takesNames = isCheck(words, at)
      const program = programName(word)
      if (INTERPRETERS.test(program) || STARTERS.test(program)) starter = program
      else if (isPath || !before.startsWith('-') || before === '-m') starter = ''
    }
  }
  return harms
}

/** Text that a program may run: a statement for a database, or a line for a shell. */
function harmsOfArgument(text: string, judgeLine: JudgeLine): Harm[] {
  if (!/\s/.test(text)) return [...harmsOfCode(text), ...harmsOfValue(text)]
  const isQuery = /^\s*select\s[^;]*;?\s*$/i.test(text)
  return [...harmsOfCode(text), ...(isQuery ? [] : judgeLine(text, 'text'))]
}

function harmsOfScript(path: string): Harm[] {
  if (TEST_FILE.test(baseName(path))) return []
  const [file = '', folder = ''] = path.split('/').reverse()
  return [...harmsOfName(file), ...harmsOfValue(folder)]
}

function isCheck(words: string[], at: number): boolean {
  const program = programName(words[at] ?? '')
  const isOwnRunner = words[at]?.includes('/') && /^(?:run[_-]?)?tests?(?:\.\w+)?$/.test(program)
  const isTestScript =
    program === 'test' && /^(?:p?npm|yarn|manage\.py|artisan)$/.test(programName(words[at - 1] ?? ''))
  if (isOwnRunner || isTestScript || program === 'nextest') return true
  const purpose = TOOLS.get(`${program} ${words[at + 1]}`) ?? TOOLS.get(program)
  return purpose === 'test' || purpose === 'lint' || purpose === 'types' || purpose === 'fix'
}
