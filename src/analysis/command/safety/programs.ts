/** Programs whose arguments have a known meaning. */
import { programName } from '../tools.ts'
import { harmsOfForge, harmsOfGit } from './git.ts'
import { type Harm, harmIf, hasWord, type JudgeLine, oneOf, operandsOf } from './harm.ts'
import { harmsOfSetting } from './names.ts'
import { harmsOfWords } from './words.ts'

const ALWAYS: [Harm, RegExp][] = [
  [
    'destroys',
    oneOf(`rm rmdir rd ri del del-cli erase unlink rimraf trash shred srm dd mkfs(?:\\..*)? wipefs fdisk diskpart
      truncate mv move move-item set-content out-file dropdb dropuser kill pkill killall taskkill kill-port fuser
      shutdown reboot crontab chown robocopy umount swapoff format-volume (?:g|bsd)?tar unzip 7z[arz]? patch`),
  ],
  [
    'publishes',
    oneOf(`ssh scp sftp ftp rsync rclone nc ncat socat telnet kubectl oc helm terraform tofu terragrunt pulumi cdk
      ansible(?:-playbook)? aws gcloud gsutil az doctl heroku fly(?:ctl)? vercel netlify gh-pages twine goreleaser sendmail
      curl wget iwr irm invoke-webrequest invoke-restmethod`),
  ],
  ['skips-checks', oneOf('sudo doas su pkexec runas set-executionpolicy')],
]

/** What programs that otherwise reach other machines do to the files at hand, or fetch as an install does. */
const STAYS_HERE =
  /^(?:(?:terraform|tofu)(?: -chdir=\S+)? (?:(?:fmt|validate)(?: [\w./=-]+)*|init(?: -(?:backend=false|input=false|no-color))*)|helm lint(?: [\w./=-]+)*)$/

/** Programs that pass text along. Their arguments are patterns and files, never commands. */
const FILTERS = oneOf(`head tail cat grep egrep fgrep rg ag wc sort uniq cut tr nl tac rev column paste fold jq yq sed
  awk gawk od xxd hexdump base64 less more tee diff comm strings findstr select-string select-object sort-object
  measure-object out-string out-null format-table format-list convertfrom-json`)
const LOOKERS = oneOf(`echo printf ls dir tree pwd cd pushd popd stat file du df cmp which whereis type test \\[ man
  basename dirname realpath readlink mkdir touch get-\\w+ test-path set-location write-(?:host|output)`)
const RUNS_TEXT = oneOf('eval iex invoke-expression alias trap')
const SHELLS = oneOf('sh bash zsh dash ash ksh fish pwsh powershell cmd')

export function isFilter(words: string[]): boolean {
  const program = programName(words[0] ?? '')
  // What `xargs` starts is judged as any wrapped program is.
  return FILTERS.test(program) || program === 'xargs' || words.slice(1).join(' ') === '-m json.tool'
}

/** A place where output may go without loss. */
export function isScratch(path: string): boolean {
  return /^(?:\/dev\/(?:null|stdout|stderr)|\$null|nul|\/tmp\/[\w./-]+)$/i.test(path) && !path.includes('..')
}

export function harmsOfProgram(words: string[], judgeLine: JudgeLine): Harm[] {
  const [first = '', ...args] = words
  const program = programName(first)
  if (/^\$env:\w+=/i.test(first)) return harmsOfSetting(first.slice('$env:'.length), judgeLine)
  if (/[$*?]|\{[^{]*(?:,|\.\.)/.test(program)) return ['unreadable']
  const isOwn = first.includes('/') && !first.startsWith('/')
  if (!isOwn && (LOOKERS.test(program) || (program === 'command' && args[0] === '-v'))) return []
  if (!isOwn && FILTERS.test(program)) return harmIf(filterWrites(program, args), 'destroys')
  return harmsOfWords(words, at => harmsOfKnown(words.slice(at), judgeLine), judgeLine)
}

/** Nothing, unless the first word is a program that accounts for all the words after it. */
function harmsOfKnown(words: string[], judgeLine: JudgeLine): Harm[] | undefined {
  const [first = '', ...args] = words
  const program = programName(first)
  const harm = ALWAYS.find(([, programs]) => programs.test(program))?.[0]
  if (harm && STAYS_HERE.test([program, ...args].join(' '))) return []
  // What it does there counts too: `kubectl delete`, `ssh host 'rm x'`, `curl -X DELETE`.
  if (harm === 'publishes')
    return [harm, ...harmIf(harmsOfWords(words, () => undefined, judgeLine).includes('destroys'), 'destroys')]
  if (harm) return [harm]
  if (RUNS_TEXT.test(program)) return ['unreadable', ...judgeLine(args.join(' '))]
  if (program === 'git') return harmsOfGit(words)
  if (program === 'gh' || program === 'glab') return harmsOfForge(words)
  if (SHELLS.test(program)) return harmsOfShell(words, judgeLine)
  if (program === 'find' || program === 'fd') return harmsOfFind(words, judgeLine)
  if (program === 'cp' || program === 'ln') return harmIf(hasWord(args, /^\/dev\//), 'destroys')
  if (program === 'chmod') return harmIf(hasWord(args, /^(?:-R|0?777|0+|[ugoa]*\+s)$/), 'skips-checks')
  return FILTERS.test(program) && filterWrites(program, args) ? ['destroys'] : undefined
}

function filterWrites(program: string, args: string[]): boolean {
  if (program === 'tee') return !operandsOf(args).every(isScratch)
  if (program === 'sed') return hasWord(args, /^-[a-zA-Z]*i|^--in-place|(?:^|[;/\d])[gp]?(?:[we] |e$)/)
  if (program.endsWith('awk')) return hasWord(args, /^inplace$|\bsystem ?\(|\| ?(?:getline|")|> ?"/)
  if (program === 'yq') return hasWord(args, /^(?:-i|--inplace)$/)
  if (program === 'sort') return hasWord(args, /^(?:-o|--output)/)
  return program === 'rg' && hasWord(args, /^--pre(?:=|$)/)
}

function harmsOfShell(words: string[], judgeLine: JudgeLine): Harm[] | undefined {
  const isWindows = /^(?:pwsh|powershell|cmd)$/.test(programName(words[0] ?? ''))
  if (isWindows && hasWord(words, /^-(?:e|ec|enc\w*)$/i)) return ['unreadable']
  const at = words.findIndex(word => (isWindows ? /^(?:-c|-com\w*|\/[ck])$/i : /^-[a-z]*c[a-z]*$/).test(word))
  if (at < 0) return undefined
  const rest = words.slice(at + 1)
  return isWindows ? judgeLine(rest.join(' ')) : operandsOf(rest).flatMap(line => judgeLine(line))
}

function harmsOfFind(words: string[], judgeLine: JudgeLine): Harm[] {
  const starts = [...words.keys()].filter(at => /^(?:--?(?:exec|ok)(?:dir|-batch)?|-[xX])$/.test(words[at] ?? ''))
  const started = starts.flatMap((at, i) => harmsOfProgram(words.slice(at + 1, starts[i + 1]), judgeLine))
  return harmIf(started.length > 0 || hasWord(words, /^-(?:delete|fprint\w*|fls)$/), 'destroys')
}
