import { type Command, forEachChild, type Pipeline, parse, type SyntaxNode } from 'unbash'
import { LIMITS } from '../../base/limits.ts'
import { absolutePath } from '../paths.ts'

/** One program that a command line starts. */
export interface Invocation {
  /** The program and its arguments, as the program gets them. */
  words: string[]
  /** The same words as they were typed. */
  typed: string[]
  /** Leading `NAME=value` words, as typed. */
  env: string[]
  cwd: string
  heredoc?: string
  redirects: { path: string; append: boolean }[]
  /** The programs that its output is piped through. */
  pipedTo: string[]
  /** The program that feeds it, if any. */
  fedBy?: Invocation
  /** Whether exit code 0 for the whole line proves that this program succeeded. */
  vouched: boolean
  background: boolean
  /** The program that had to succeed for this one to start, as in `a && b`. */
  after?: Invocation | undefined
  /** Whether its standard output or error goes to `/dev/null` or to a file. */
  hidesOutput: boolean
  hidesErrors: boolean
  /** The login shell that starts it, whose profile it may depend on: `bash -lc`. */
  loginShell?: string | undefined
  /** Where its settings and words stand in the line. Nothing within `sh -c`. */
  span?: { from: number; to: number } | undefined
}

export interface CommandLine {
  invocations: Invocation[]
  /** Where the shell stands afterwards. */
  cwd: string
}

interface Shell extends CommandLine {
  stopsOnError: boolean
  pipefail: boolean
  /** For `cd -` and `popd`. */
  previous?: string
  pushed: string[]
}

interface Position {
  vouched: boolean
  background: boolean
  depth: number
  after?: Invocation | undefined
  isQuoted?: boolean
  loginShell?: string | undefined
}

const POWERSHELL_SETTING = /(^|; ?)(\$env:\w+) ?= ?("[^"$`]*"|'[^']*'|\d+)(?=;|$)/g
const DEEPEST = 64
const DEEPEST_SUBSTITUTION = 16

/** Returns nothing for a line that cannot be read with certainty. */
export function parseCommand(command: string, cwd: string, dialect: 'bash' | 'pwsh'): CommandLine | undefined {
  const source = dialect === 'bash' ? command : asPosix(command)
  if (source === undefined || source.length > LIMITS.commandChars || nestsTooDeep(source)) return undefined
  const script = parse(source)
  if (script.errors?.length) return undefined
  const shell: Shell = {
    invocations: [],
    cwd: absolutePath('/', cwd),
    stopsOnError: false,
    pipefail: false,
    pushed: [],
  }
  walk(script, shell, { vouched: true, background: false, depth: 0 })
  return { invocations: shell.invocations, cwd: shell.cwd }
}

/** A line as it is typed for `Invocation.loginShell`, if there is one. */
export function inLoginShell(shell: string | undefined, line: string): string {
  return shell ? `${shell} '${line.replaceAll("'", String.raw`'\''`)}'` : line
}

/** The parser reads the text again for each substitution around it. */
function nestsTooDeep(source: string): boolean {
  let depth = 0
  return source.matchAll(/[$<>][({]|[)}]/g).some(([mark]) => {
    depth = Math.max(0, depth + (mark.length > 1 ? 1 : -1))
    return depth > DEEPEST_SUBSTITUTION
  })
}

/** Plain PowerShell lines mean the same to Bash. Those with variables, blocks or escapes do not. */
function asPosix(command: string): string | undefined {
  const line = command.replace(POWERSHELL_SETTING, '$1$2=$3')
  if (/[$`{}()@<]/.test(line.replace(POWERSHELL_SETTING, ''))) return undefined
  return line.replaceAll('\\', '/').replace(/^\s*& /, '')
}

function walk(node: SyntaxNode, shell: Shell, outer: Position): void {
  if (outer.depth > DEEPEST) return
  const at = { ...outer, depth: outer.depth + 1 }
  switch (node.type) {
    case 'Script':
    case 'CompoundList':
      for (const [i, { command, background }] of node.commands.entries()) {
        const decides = shell.stopsOnError || i === node.commands.length - 1
        walk(command, shell, { ...at, vouched: at.vouched && decides, background: at.background || !!background })
      }
      return
    case 'AndOr': {
      const lastOr = node.operators.lastIndexOf('||')
      for (const [i, command] of node.commands.entries()) {
        const follows = i > 0 && node.operators[i - 1] === '&&' && node.operators[i - 2] !== '||'
        const after = follows && decidesItsEnd(node.commands[i - 1]) ? shell.invocations.at(-1) : at.after
        walk(command, shell, { ...at, after, vouched: at.vouched && (lastOr < 0 || i > lastOr + 1) })
      }
      return
    }
    case 'Pipeline':
      walkPipeline(node, shell, at)
      return
    case 'Subshell':
      walk(node.body, { ...shell }, at)
      return
    case 'BraceGroup':
      walk(node.body, shell, at)
      return
    case 'Redirected':
      walk(node.command, shell, at)
      return
    case 'Command':
      addCommand(node, shell, at)
      return
    case 'Function':
    case 'Word':
      return
    default:
      forEachChild(node, child => walk(child, shell, { ...at, vouched: false }))
  }
}

/** Whether a part of a line succeeds only if its last program does. */
function decidesItsEnd(node: SyntaxNode | undefined): boolean {
  return node?.type === 'Command' || (node?.type === 'Pipeline' && node.prefixes.length === 0)
}

function walkPipeline({ commands, prefixes }: Pipeline, shell: Shell, at: Position): void {
  const vouched = at.vouched && !prefixes.some(prefix => prefix.type === 'Negation')
  const stages = commands.slice(0, DEEPEST).map((command, i) => {
    const start = shell.invocations.length
    walk(command, shell, { ...at, vouched: vouched && (shell.pipefail || i === commands.length - 1) })
    return shell.invocations.slice(start)
  })
  for (const [i, stage] of stages.entries()) {
    const feeder = stages[i - 1]?.at(-1)
    const later = stages.slice(i + 1).map(next => next[0]?.words[0] ?? '')
    for (const invocation of stage) {
      invocation.pipedTo.push(...later)
      if (feeder) invocation.fedBy ??= feeder
    }
  }
}

function addCommand(command: Command, shell: Shell, at: Position): void {
  const parts = command.name ? [command.name, ...command.args] : []
  const words = parts.map(part => (part.type === 'Word' ? part.value : part.text))
  const [program, first, second] = words
  if (program === 'set') {
    shell.stopsOnError ||= /^-\w*e/.test(first ?? '')
    shell.pipefail ||= words.includes('pipefail')
  }
  if (['sh', 'bash', 'zsh'].includes(program ?? '') && (first === '-c' || first === '-lc') && second) {
    const loginShell = first === '-lc' ? `${program} -lc` : at.loginShell
    walk(parse(second), { ...shell }, { ...at, isQuoted: true, loginShell })
    return
  }
  const invocation: Invocation = {
    words,
    typed: parts.map(part => part.text),
    env: command.prefix.flatMap(part => (part.type === 'Assignment' ? [part.text] : [])),
    cwd: shell.cwd,
    redirects: [],
    pipedTo: [],
    vouched: at.vouched && !at.background,
    background: at.background,
    after: at.after,
    hidesOutput: false,
    hidesErrors: false,
    loginShell: at.loginShell,
    span: at.isQuoted ? undefined : { from: command.pos, to: parts.at(-1)?.end ?? command.end },
  }
  for (const redirect of command.redirects) {
    if (redirect.type === 'HereDoc') invocation.heredoc = redirect.body.text
    if (redirect.type !== 'Redirect') continue
    const isOfErrors = redirect.descriptor?.type === 'FileDescriptor' && redirect.descriptor.value === 2
    if (redirect.operator === '>&' && isOfErrors) invocation.hidesErrors = invocation.hidesOutput
    if (!/^&?>[>|]?$/.test(redirect.operator)) continue
    invocation.hidesOutput ||= !isOfErrors
    invocation.hidesErrors ||= isOfErrors || redirect.operator.startsWith('&')
    const path = redirect.target?.value
    if (path && !path.startsWith('/dev/')) invocation.redirects.push({ path, append: redirect.operator.endsWith('>>') })
  }
  shell.invocations.push(invocation)
  changeFolder(words, shell)
}

function changeFolder([program = '', ...args]: string[], shell: Shell): void {
  const target = args.find(arg => !/^-[-\w]/.test(arg)) ?? '~'
  const from = shell.cwd
  if (['cd', 'pushd', 'set-location'].includes(program.toLowerCase())) {
    shell.cwd = target === '-' ? (shell.previous ?? absolutePath(from, '~')) : absolutePath(from, target)
    shell.previous = from
    if (program === 'pushd') shell.pushed = [...shell.pushed, from].slice(-DEEPEST)
  } else if (program === 'popd') {
    shell.cwd = shell.pushed.at(-1) ?? absolutePath(from, '~')
    shell.pushed = shell.pushed.slice(0, -1)
  }
}
