import { digest } from '../../base/text.ts'
import { isOutside, isWithin, type RepoPaths } from '../paths.ts'
import type { Invocation } from './parse.ts'
import { recognise } from './recognise.ts'
import {
  CHECK_ONLY_OPTIONS,
  CHECK_PURPOSES,
  FIX_OPTIONS,
  type Purpose,
  SELECTOR_OPTIONS,
  VALUE_OPTIONS,
} from './tools.ts'

/** A file that a command needs, and the task that the file must define. */
export interface Need {
  path: string
  entry?: string | undefined
}

/** A program run for its effect or its verdict, taken apart so that it can be compared and refitted. */
export interface Command {
  purpose: Purpose
  /** The same for every spelling of one runner. */
  runner: string
  /** As typed: settings, wrappers, the program and its subcommand. */
  launcher: string[]
  /** As typed, each with its value. */
  options: string[]
  /** As typed: files, folders and test ids. */
  targets: string[]
  /** Options that choose among the tests. */
  selectors: string[]
  /** The targets under one spelling. */
  scope: string[]
  folder: string
  /** The whole command, without pipes and redirects. */
  text: string
  script?: string | undefined
  inline?: string | undefined
  need?: Need | undefined
}

export function analyseCommand(invocation: Invocation, start: number, paths: RepoPaths): Command {
  const { words, env, cwd } = invocation
  const runner = recognise(words, start)
  const folder = paths.of(cwd)
  // The root can be left out of a path only where the command runs in the root.
  const portable = (word: string): string => (folder === '' ? paths.relativise(word) : word)
  const typed = invocation.typed.map((word, i) => (i === 0 ? asProgram(portable(word), word) : portable(word)))
  const { options, selectors, targets } = splitArguments(words, runner.argsFrom)
  const spelled = (groups: number[][]): string[] => groups.map(group => group.map(i => typed[i]).join(' '))
  const script = runner.script === undefined ? undefined : paths.of(cwd, runner.script)
  const inline = runner.inline === '' ? (invocation.heredoc ?? invocation.fedBy?.heredoc ?? '') : runner.inline
  const definedIn = runner.definedIn && { path: paths.of(cwd, runner.definedIn.file), entry: runner.definedIn.entry }
  const ownProgram = words[0]?.includes('/') ? paths.of(cwd, words[0]) : undefined
  const needed = [script, ownProgram].find(path => path !== undefined && !isOutside(path))
  return {
    purpose: refinePurpose(runner.purpose, words.slice(runner.argsFrom)),
    runner: [script, runner.name, inline && digest(inline)].filter(Boolean).join(' '),
    launcher: [...env.map(portable), ...typed.slice(0, runner.argsFrom)],
    options: spelled(options),
    targets: spelled(targets),
    selectors: spelled(selectors),
    scope: targets.map(([i = 0]) => scopeOf(words[i] ?? '', cwd, paths)).sort(),
    folder,
    text: [...env.map(portable), ...typed].join(' '),
    script,
    inline,
    need: definedIn ?? (needed ? { path: needed } : undefined),
  }
}

export function isProjectCheck({ purpose }: Pick<Command, 'purpose'>): boolean {
  return CHECK_PURPOSES.some(check => check === purpose)
}

/** All that follows the launcher, as typed, with the space before it. */
export function argumentsOf({ text, launcher }: Command): string {
  return text.slice(launcher.join(' ').length)
}

/** Equal for two spellings of one check. */
export function checkKey({ runner, purpose, folder, scope, selectors, script }: Command): string {
  return [runner, purpose === 'fix', scope.length > 0 ? scope : script ? '' : folder, selectors].join('\0')
}

/** Whether a run of `wide` does all that a run of `narrow` does. */
export function covers(wide: Command, narrow: Command): boolean {
  if (wide.runner !== narrow.runner) return false
  if (wide.scope.length === 0 && !wide.script && wide.folder !== narrow.folder) return false
  return coversTargets(wide, narrow)
}

export function coversTargets(wide: Command, narrow: Pick<Command, 'scope' | 'selectors'>): boolean {
  if (!wide.selectors.every(selector => narrow.selectors.includes(selector))) return false
  if (wide.scope.length === 0 || wide.scope.includes('')) return true
  const holds = (outer: string, inner: string): boolean =>
    isWithin(inner, outer) || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}::`)
  return narrow.scope.length > 0 && narrow.scope.every(inner => wide.scope.some(outer => holds(outer, inner)))
}

/** A program that lost its folder must still be found: `/repo/dev` becomes `./dev`. */
function asProgram(word: string, original: string): string {
  return word !== original && !word.includes('/') ? `./${word}` : word
}

function refinePurpose(purpose: Purpose, args: string[]): Purpose {
  if (purpose === 'lint' && args.some(arg => FIX_OPTIONS.test(arg))) return 'fix'
  if (purpose === 'fix' && args.some(arg => CHECK_ONLY_OPTIONS.test(arg))) return 'lint'
  return purpose
}

/** Groups the indexes of the argument words. */
function splitArguments(words: string[], from: number): Record<'options' | 'selectors' | 'targets', number[][]> {
  const groups = { options: [] as number[][], selectors: [] as number[][], targets: [] as number[][] }
  for (let at = from; at < words.length; at++) {
    const word = words[at] ?? ''
    const [name = ''] = word.split('=', 1)
    const next = words[at + 1]
    const isSelector = SELECTOR_OPTIONS.has(name)
    const takesNext = name === word && next !== undefined && !next.startsWith('-')
    if (!word.startsWith('-') && !/^[A-Z_]+=/.test(word)) groups.targets.push([at])
    else if (takesNext && (isSelector || VALUE_OPTIONS.has(word) || /^\d+$/.test(next))) {
      groups[isSelector ? 'selectors' : 'options'].push([at, ++at])
    } else groups[isSelector ? 'selectors' : 'options'].push([at])
  }
  return groups
}

function scopeOf(target: string, cwd: string, paths: RepoPaths): string {
  const isPath = /\/|^\.$|\.(?:py|[cm]?[jt]sx?|go|rs|rb|php|c|cpp)(?:::|$)/.test(target)
  return isPath ? paths.of(cwd, target.replace(/\/\.\.\.$/, '')) : target
}
