/** Programs whose arguments have a known meaning. */
import { programName } from '../tools.ts'
import { risksOfForge, risksOfGit } from './git.ts'
import { risksOfSetting } from './names.ts'
import { type Harm, hasWord, type JudgeLine, oneOf, operandsOf, type Risk, riskIf } from './risk.ts'
import { risksOfWords } from './words.ts'

const ALWAYS: [Harm, RegExp][] = [
  [
    'destroys',
    oneOf(`rm rmdir rd ri del del-cli erase unlink rimraf trash shred srm dd mkfs(?:\\..*)? wipefs fdisk diskpart
      truncate mv move move-item set-content out-file dropdb dropuser kill pkill killall taskkill kill-port fuser
      shutdown reboot crontab chown robocopy umount swapoff format-volume`),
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

export function risksOfProgram(words: string[], judgeLine: JudgeLine): Risk[] {
  const [first = '', ...args] = words
  const program = programName(first)
  if (/^\$env:\w+=/i.test(first)) return risksOfSetting(first.slice('$env:'.length), judgeLine)
  if (/[$*?{]/.test(program)) return riskIf(true, 'unreadable', ...words)
  const isOwn = first.includes('/') && !first.startsWith('/')
  if (!isOwn && (LOOKERS.test(program) || (program === 'command' && args[0] === '-v'))) return []
  if (!isOwn && FILTERS.test(program)) return riskIf(filterWrites(program, args), 'destroys', ...words)
  return risksOfWords(words, at => risksOfKnown(words.slice(at), judgeLine), judgeLine)
}

/** Nothing, unless the first word is a program that accounts for all the words after it. */
function risksOfKnown(words: string[], judgeLine: JudgeLine): Risk[] | undefined {
  const [first = '', ...args] = words
  const program = programName(first)
  const harm = ALWAYS.find(([, programs]) => programs.test(program))?.[0]
  if (harm && STAYS_HERE.test([program, ...args].join(' '))) return []
  if (harm === 'publishes') return [...riskIf(true, harm, ...words), ...risksOfRemote(words, judgeLine)]
  if (harm) return riskIf(true, harm, ...words)
  if (RUNS_TEXT.test(program)) return [...riskIf(true, 'unreadable', ...words), ...judgeLine(args.join(' '))]
  if (program === 'git') return risksOfGit(words)
  if (program === 'gh' || program === 'glab') return risksOfForge(words)
  if (SHELLS.test(program)) return risksOfShell(words, judgeLine)
  if (program === 'find' || program === 'fd') return risksOfFind(words, judgeLine)
  if (program === 'cp' || program === 'ln') return riskIf(hasWord(args, /^\/dev\//), 'destroys', ...words)
  if (unpacksOver(program, args)) return riskIf(true, 'destroys', ...words)
  if (program === 'chmod') return riskIf(hasWord(args, /^(?:-R|0?777|0+|[ugoa]*\+s)$/), 'skips-checks', ...words)
  return FILTERS.test(program) && filterWrites(program, args) ? riskIf(true, 'destroys', ...words) : undefined
}

/** What a command does on the other machine: `kubectl delete`, `ssh host 'rm x'`, `curl -X DELETE`. */
function risksOfRemote(words: string[], judgeLine: JudgeLine): Risk[] {
  return risksOfWords(words, () => undefined, judgeLine).filter(({ harm }) => harm === 'destroys')
}

/** Whether it puts an archive or a patch in the place of files that are there. */
function unpacksOver(program: string, args: string[]): boolean {
  if (program === 'patch') return hasWord(args, /^-/) && !args.includes('--dry-run')
  if (program === 'unzip') return hasWord(args, /^-[a-z]*o/)
  if (/^7z[arz]?$/.test(program)) return hasWord(args, /^-(?:y|aoa)$/)
  if (!/^(?:g|bsd)?tar$/.test(program)) return false
  // Its first word may be options with no dash.
  const letters = args.filter((arg, i) => /^-[a-zA-Z]+$/.test(arg) || (i === 0 && /^[a-zA-Z]+$/.test(arg))).join('')
  const extracts = letters.includes('x') || hasWord(args, /^--(?:extract|get)$/)
  const spares = /[kO]/.test(letters) || hasWord(args, /^--(?:(?:keep|skip)-old-files|to-stdout)$/)
  return extracts && !spares
}

function filterWrites(program: string, args: string[]): boolean {
  if (program === 'tee') return !operandsOf(args).every(isScratch)
  if (program === 'sed') return hasWord(args, /^-[a-zA-Z]*i|^--in-place|(?:^|[;/\d])[gp]?(?:[we] |e$)/)
  if (program.endsWith('awk')) return hasWord(args, /^inplace$|\bsystem ?\(|\| ?(?:getline|")|> ?"/)
  if (program === 'yq') return hasWord(args, /^(?:-i|--inplace)$/)
  if (program === 'sort') return hasWord(args, /^(?:-o|--output)/)
  return program === 'rg' && hasWord(args, /^--pre(?:=|$)/)
}

function risksOfShell(words: string[], judgeLine: JudgeLine): Risk[] | undefined {
  const isWindows = /^(?:pwsh|powershell|cmd)$/.test(programName(words[0] ?? ''))
  if (isWindows && hasWord(words, /^-(?:e|ec|enc\w*)$/i)) return riskIf(true, 'unreadable', ...words)
  const at = words.findIndex(word => (isWindows ? /^(?:-c|-com\w*|\/[ck])$/i : /^-[a-z]*c[a-z]*$/).test(word))
  if (at < 0) return undefined
  const rest = words.slice(at + 1)
  return isWindows ? judgeLine(rest.join(' ')) : operandsOf(rest).flatMap(judgeLine)
}

function risksOfFind(words: string[], judgeLine: JudgeLine): Risk[] {
  const starts = [...words.keys()].filter(at => /^(?:--?(?:exec|ok)(?:dir|-batch)?|-[xX])$/.test(words[at] ?? ''))
  const started = starts.flatMap((at, i) => risksOfProgram(words.slice(at + 1, starts[i + 1]), judgeLine))
  return riskIf(started.length > 0 || hasWord(words, /^-(?:delete|fprint\w*|fls)$/), 'destroys', ...words)
}
