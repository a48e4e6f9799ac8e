import { digest } from '../../base/text.ts'
import { absolutePath, isOutside, isWithin, type RepoPaths } from '../paths.ts'
import { refinePurpose } from './modes.ts'
import { looksLikePath, splitArguments } from './options.ts'
import { managerOf, manifestChangedBy } from './packages.ts'
import type { Invocation } from './parse.ts'
import { recognise } from './recognise.ts'
import { CHECK_PURPOSES, type Purpose } from './tools.ts'
import { selectionOf } from './workspaces.ts'

/** A file that a command needs, and the task that the file must define. */
export interface Need {
  path: string
  entry?: string | undefined
}

/** A program run for its effect or its verdict, taken apart so that it can be compared. */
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
  /** Where it is typed. */
  folder: string
  /** Where it does its work: another folder after `make -C api`, or that of its package where the session showed it. */
  workFolder: string
  /** The packages that it selects, as typed: `api` in `pnpm --filter api test`. `*` is all of them. */
  workspace?: string | undefined
  /** The task or package script that it runs. */
  task?: string | undefined
  /** The project's package manager that it goes through. */
  manager?: string | undefined
  /** The file of dependencies that it adds to, updates or tidies. A plain install has none. */
  manifest?: string | undefined
  /** The whole command, without pipes and redirects. */
  text: string
  script?: string | undefined
  inline?: string | undefined
  need?: Need | undefined
}

const FILE_OPTIONS = ['-f', '--file', '--justfile', '--taskfile', '--makefile']

export function analyseCommand(invocation: Invocation, start: number, paths: RepoPaths): Command {
  const { words, env, cwd } = invocation
  const runner = recognise(words, start)
  const folder = paths.of(cwd)
  // The root can be left out of a path only where the command runs in the root.
  const portable = (word: string): string => (folder === '' ? paths.relativise(word) : word)
  const typed = invocation.typed.map((word, i) => (i === 0 ? asProgram(portable(word), word) : portable(word)))
  const { options, selectors, targets, doubtful } = splitArguments(words, runner.argsFrom, runner.readBy)
  const spelled = (groups: number[][]): string[] => groups.map(group => group.map(i => typed[i]).join(' '))
  const selection = selectionOf(words, start, runner.argsFrom)
  const workCwd = absolutePath(cwd, selection.folder ?? '.')
  const workFolder = paths.of(workCwd)
  const packages = selection.packages.join(' ')
  // `api`, `@shop/api` and `./apps/api` are one package.
  const names = packages.replace(/(?<!\S)[@.][\w/-]*\/(?=[\w-]+(?!\S))/g, '')
  const place = [selection.hasOwnTools && `--filter ${names}`, workFolder !== folder && workFolder].filter(Boolean)
  const [program = '', ...subcommands] = runner.name.split(' ')
  const script = runner.script === undefined ? undefined : paths.of(cwd, runner.script)
  const inline = runner.inline === '' ? (invocation.heredoc ?? invocation.fedBy?.heredoc ?? '') : runner.inline
  const isDefinedElsewhere = packages || words.slice(start, runner.argsFrom).some(word => FILE_OPTIONS.includes(word))
  const definedIn =
    runner.definedIn && !isDefinedElsewhere
      ? { path: paths.of(workCwd, runner.definedIn), entry: runner.task }
      : undefined
  const manifest = manifestChangedBy(runner.name, words.slice(runner.argsFrom), targets.length > 0)
  const ownProgram = words[0]?.includes('/') ? paths.of(cwd, words[0]) : undefined
  const needed = [script, ownProgram].find(path => path !== undefined && !isOutside(path))
  return {
    purpose: refinePurpose(runner.purpose, words.slice(start + 1), runner.readBy),
    runner: [script, program, ...place, ...subcommands, inline && digest(inline)].filter(Boolean).join(' '),
    launcher: [...env.map(portable), ...typed.slice(0, runner.argsFrom)],
    options: spelled(options),
    targets: spelled(targets),
    selectors: spelled(selectors),
    scope: [...targets.flat(), ...doubtful].map(i => scopeOf(words[i] ?? '', workCwd, paths)).sort(),
    folder,
    workFolder,
    workspace: packages || undefined,
    task: runner.task,
    manager: managerOf(words, start, runner),
    manifest: manifest && paths.of(workCwd, manifest),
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
export function asProgram(word: string, original: string): string {
  return word !== original && !word.includes('/') ? `./${word}` : word
}

function scopeOf(target: string, cwd: string, paths: RepoPaths): string {
  return looksLikePath(target) ? paths.of(cwd, target.replace(/\/\.\.\.$/, '')) : target
}
