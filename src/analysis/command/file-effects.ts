import type { Hunk } from '../../sessions/types.ts'
import type { Change, Effect } from '../effects.ts'
import { baseName } from '../paths.ts'
import type { Invocation } from './parse.ts'
import { programName, READERS } from './tools.ts'

type Locate = (path: string) => string

const UNSEEN: Effect = { is: 'tree', op: 'unseen', paths: [] }
/** The word after such an option is no file. */
const VALUE_OPTIONS: Record<string, RegExp> = {
  grep: /^-[a-zA-Z]*[ABCmef]$|^--(?:include|exclude|exclude-dir)$/,
  sed: /^-[a-zA-Z]*[ef]$/,
  awk: /^-[Fvf]$/,
  nl: /^-[bnsw]$/,
  bat: /^-[lr]$|^--(?:language|line-range|style)$/,
}
const POWERSHELL_VALUE_OPTIONS =
  /^-(?:(?:error|warning)(?:action|variable)|ea|encoding|tail|head|first|last|(?:total|read)count|delimiter|filter|(?:in|ex)clude)$/i
/** Files that are meant to be empty. Any other is mostly touched to make a build run again. */
const MARKER = /^(?:__init__\.py|py\.typed|\.\w*keep|\.nojekyll)$/

/** What a plain file program reads and writes; nothing if the program is not one of those. */
export function fileEffects(invocation: Invocation, start: number, locate: Locate): Effect[] | undefined {
  const [word = '', ...args] = invocation.words.slice(start)
  const program = programName(word)
  const takesValue = (arg = ''): boolean => !!VALUE_OPTIONS[program]?.test(arg) || POWERSHELL_VALUE_OPTIONS.test(arg)
  const operands = args.filter((arg, i) => !arg.startsWith('-') && !takesValue(args[i - 1]))
  const change = changeBy(locate)

  if (['sed', 'gsed', 'perl'].includes(program) && args.some(arg => /^-[a-zA-Z0]{0,3}i|^--in-place/.test(arg))) {
    const { script, files } = sedArguments(args)
    const more = {
      hunks: substitutions(script),
      recipe: script,
      approximate: /\.[*+]|\\[(\d]|\[\[:|[/|]\^|\$[/|]|&/.test(script),
    }
    return files.length > 0 ? files.map(file => change(file, 'update', more)) : [UNSEEN]
  }
  if (READERS.has(program) || (program === 'grep' && args.some(arg => /^-[ABC]/.test(arg)))) {
    const startsWithScript = ['sed', 'awk', 'grep'].includes(program) && !args.some(arg => /^-[a-zA-Z]*[ef]$/.test(arg))
    const files = startsWithScript ? operands.slice(1) : operands
    const isRecursive = program === 'grep' && args.some(arg => /^-[a-z]*r/i.test(arg))
    const isSearch = invocation.pipedTo.includes('wc') || (invocation.pipedTo.includes('grep') && program !== 'grep')
    if (invocation.redirects.length > 0 || isSearch) return []
    return files
      .filter(file => isFileName(file) && (!isRecursive || /\.\w+$/.test(file)))
      .map(file => ({ is: 'read', path: locate(file), shown: '' }))
  }
  switch (program) {
    case 'tee':
      return operands.map(file =>
        change(file, args.includes('-a') ? 'update' : 'overwrite', written(invocation.fedBy ?? invocation)),
      )
    case 'touch':
      return operands.map(file => (MARKER.test(baseName(file)) ? change(file, 'create') : UNSEEN))
    case 'rm':
    case 'rmdir':
      return operands.map(file =>
        change(file, 'delete', { recursive: program === 'rmdir' || args.some(arg => /^-\w*r/i.test(arg)) }),
      )
    case 'cp':
    case 'mv':
      return operands.some(isPattern) ? [UNSEEN] : copies(operands, program === 'mv', locate)
    case 'find':
      return args.some(arg => ['-delete', 'sed', 'perl', 'rm', 'mv'].includes(arg)) ? [UNSEEN] : []
    default:
      return undefined
  }
}

export function redirectEffects(invocation: Invocation, locate: Locate): Effect[] {
  const change = changeBy(locate)
  return invocation.redirects.map(({ path, append }) =>
    change(path, append ? 'update' : 'overwrite', written(invocation)),
  )
}

export function changeBy(locate: Locate) {
  return (path: string, op: Change['op'], more: Partial<Change> = {}): Effect =>
    isPattern(path) ? UNSEEN : { is: 'change', path: locate(path), op, by: 'shell', hunks: [], ...more }
}

function written({ words: [program, ...args], heredoc }: Invocation): { hunks?: Hunk[] } {
  const echoed =
    program === 'echo' || program === 'printf' ? args.filter(arg => !/^-[en]+$/.test(arg)).join(' ') : undefined
  const newText = program === 'cat' || program === 'tee' ? heredoc : echoed?.replaceAll('\\n', '\n')
  return newText === undefined ? {} : { hunks: [{ oldText: '', newText }] }
}

function copies(operands: string[], move: boolean, locate: Locate): Effect[] {
  const target = operands.at(-1) ?? ''
  const intoFolder = operands.length > 2 || /(?:^\.|\/)$/.test(target)
  return operands.slice(0, -1).map(from => ({
    is: 'copy',
    from: locate(from),
    to: locate(intoFolder ? `${target}/${baseName(from)}` : target),
    move,
  }))
}

function sedArguments(args: string[]): { script: string; files: string[] } {
  const scripts = args.filter((_, i) => /^-\w*e$/.test(args[i - 1] ?? ''))
  const rest = args.filter(arg => arg !== '' && !arg.startsWith('-') && !scripts.includes(arg))
  return scripts.length > 0
    ? { script: scripts.join('\n'), files: rest }
    : { script: rest[0] ?? '', files: rest.slice(1) }
}

/** The text that each `s/old/new/` takes out and puts in, as far as the script spells it. */
function substitutions(script: string): Hunk[] {
  return script.split('\n').flatMap(line => {
    const [opening, delimiter] = /^[\d,$ ]{0,24}s([/|#@])/.exec(line) ?? []
    if (!opening || !delimiter) return []
    const parts = line.slice(opening.length).split(new RegExp(`(?<!\\\\)[${delimiter}]`))
    const [oldText, newText] = parts.map(part => part.replace(/\\(.)/g, (_, char) => (char === 'n' ? '\n' : char)))
    return oldText === undefined || newText === undefined ? [] : [{ oldText, newText }]
  })
}

function isPattern(path: string): boolean {
  return /[*?$`{]/.test(path)
}

function isFileName(word: string): boolean {
  return !/^[+\d]+$/.test(word) && !isPattern(word)
}
