import type { Change, Effect } from '../effects.ts'
import { parsePatchText } from '../patch.ts'
import { absolutePath, RepoPaths } from '../paths.ts'
import { analyseCommand, asProgram, type Command } from './command.ts'
import { fileEffects, redirectEffects } from './file-effects.ts'
import { gitArguments, gitEffects } from './git-effects.ts'
import { type Invocation, parseCommand } from './parse.ts'
import { isObserver } from './recognise.ts'
import { programName, READERS } from './tools.ts'
import { type Unwrapped, unwrap } from './wrappers.ts'

/** An invocation, placed in the repository and seen through its wrappers. */
export interface Program extends Invocation, Unwrapped {
  folder: string
}

/** A command whose outcome is not known yet. */
export interface PlannedCommand {
  is: 'command'
  command: Command
  invocation: Program
}

/** What a command line sets out to do, in order. */
export interface Plan {
  parts: (Effect | PlannedCommand)[]
  programs: Program[]
  cwd: string
}

export function planOf(command: string, cwd: string, dialect: 'bash' | 'pwsh', paths: RepoPaths): Plan {
  const line = parseCommand(command, cwd, dialect)
  if (!line) return { parts: [{ is: 'tree', op: 'unseen', paths: [] }], programs: [], cwd }
  // In place, since invocations point to each other.
  const programs = line.invocations.map(
    (invocation): Program => Object.assign(invocation, unwrap(invocation.words), { folder: paths.of(invocation.cwd) }),
  )
  const parts = programs.flatMap(invocation => [
    ...partsOf(invocation, paths),
    ...redirectEffects(invocation, path => paths.of(invocation.cwd, path)),
  ])
  return { parts, programs, cwd: line.cwd }
}

/** The commands of a stored line, which is typed in a folder of the repository. */
export function commandsIn(line: string, folder = ''): Command[] {
  return planOfStored(line, folder).parts.flatMap(part => (part.is === 'command' ? [part.command] : []))
}

export function programsIn(line: string, folder = ''): Program[] {
  return planOfStored(line, folder).programs
}

function planOfStored(line: string, folder: string): Plan {
  const root = '/.repository'
  return planOf(line, absolutePath(root, folder), 'bash', new RepoPaths(root))
}

/** Whether a program loads an environment into its shell. */
export function activates({ words }: Program): boolean {
  return /^(?:source|\.|nvm use|(?:conda|micromamba) activate) /.test(words.slice(0, 3).join(' '))
}

/** Words of a program so that they mean the same in any clone. The root can be left out only where it runs there. */
export function portableWords({ cwd, folder }: Program, words: string[], startsWithProgram = true): string[] {
  if (folder !== '' || !words.some(word => word.includes(cwd) || word.includes('\\'))) return words
  const paths = new RepoPaths(cwd)
  return words.map((word, i) =>
    i === 0 && startsWithProgram ? asProgram(paths.relativise(word), word) : paths.relativise(word),
  )
}

function partsOf(invocation: Program, paths: RepoPaths): Plan['parts'] {
  const { words, cwd, start } = invocation
  if (words.length === 0) return []
  const planned = (changes: Partial<Command> = {}): PlannedCommand => ({
    is: 'command',
    command: { ...analyseCommand(invocation, start, paths), ...changes },
    invocation,
  })
  const program = programName(words[start] ?? '')
  if (invocation.isolated) return isObserver(words, start) || READERS.has(program) ? [] : [planned()]
  if (program === 'patch') return patchEffects(invocation, path => paths.of(cwd, path))
  if (program === 'git') {
    const { folder, args } = gitArguments(words, start)
    const locate = (path: string): string => paths.of(absolutePath(cwd, folder), path)
    if (args[0] === 'apply' && !args.includes('--check')) return patchEffects(invocation, locate)
    if (args[0] === 'submodule' || args[0] === 'lfs') return [planned()]
    const effects = gitEffects(args, locate)
    const runsHooks = args[0] === 'commit' && !args.some(arg => arg === '--no-verify' || /^-[a-z]*n[a-z]*$/.test(arg))
    return runsHooks ? [planned(COMMIT), ...effects] : effects
  }
  const effects = fileEffects(invocation, start, path => paths.of(cwd, path))
  // A copy can be set-up as well as an edit: `cp .env.example .env`.
  if (effects && program === 'cp') return [planned({ purpose: 'setup' }), ...effects]
  return effects ?? (isObserver(words, start) ? [] : [planned()])
}

/** Whatever its message and options, a commit runs the same hooks. */
const COMMIT: Partial<Command> = {
  purpose: 'commit',
  runner: 'git commit',
  text: 'git commit',
  launcher: ['git', 'commit'],
  options: [],
  targets: [],
  selectors: [],
  scope: [],
  folder: '',
  workFolder: '',
}

function patchEffects({ heredoc, fedBy }: Invocation, locate: (path: string) => string): Effect[] {
  const changes = parsePatchText(heredoc ?? fedBy?.heredoc ?? '').map(
    ({ path, op, hunks }): Change => ({ is: 'change', path: locate(path), op, by: 'shell', hunks }),
  )
  return changes.length > 0 ? changes : [{ is: 'tree', op: 'unseen', paths: [] }]
}
