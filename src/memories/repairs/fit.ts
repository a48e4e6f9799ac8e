import { posix } from 'node:path'
import { argumentsOf, type Command } from '../../analysis/command/command.ts'
import { PACKAGE_MANAGERS, programName } from '../../analysis/command/tools.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { isOutside } from '../../analysis/paths.ts'
import { code } from '../wording.ts'
import type { Carry, Fix } from './record.ts'
import { launcherChange } from './substitutes.ts'
import { isSetting, planOfStored, withoutNumbers } from './words.ts'

export interface Fitted {
  command: string
  folder: string
  /** Where it is the failed command itself, with a change. */
  change?: string
}

export type Substitute = Extract<Fix, { carries: Carry }>

const MOST_FILES = 10

/** A stand-in, given the arguments of the command that has just failed. */
export function fitSubstitute(fix: Substitute, command: Command): Fitted | undefined {
  const { from, to, carries } = fix
  if (command.runner !== from.runner) return relaunched(fix, command)
  const movesFolder = to.folder !== from.folder
  const folder = movesFolder || to.runner !== from.runner ? to.folder : command.folder
  const added = to.options.filter(
    option => !command.options.includes(option) && (carries !== 'arguments' || !from.options.includes(option)),
  )
  // A `--` belongs to the launcher before it.
  const isSameLauncher = to.launcher.join() === from.launcher.join()
  const refused = from.options.filter(option => !to.options.includes(option) && (isSameLauncher || option === '--'))
  if (carries === 'arguments' && refused.length === 0 && folder === command.folder) {
    return { command: [...to.launcher, ...added].join(' ') + argumentsOf(command), folder }
  }
  const kept =
    carries === 'arguments' ? [...command.options.filter(option => !refused.includes(option)), ...added] : to.options
  const selectors = carries === 'arguments' ? command.selectors : []
  return { command: [...to.launcher, ...kept, ...targetsFor(command, carries, folder), ...selectors].join(' '), folder }
}

/** `then` is the command that it mended, and `now` the one that has just failed. */
export function fitPrerequisite(
  fix: Fitted & { onFiles: boolean },
  then: string,
  now: string,
  error: ErrorSignature,
): Fitted | undefined {
  const { command, folder, onFiles } = fix
  if (/^git (?:pull|fetch) /.test(command)) return forThisBranch(fix, then, now)
  const settings = settingsIn(command)
  if (settings && !/[…$]/.test(now)) return { command: `${settings} ${now}`, folder, change: `with ${code(settings)}` }
  if (command.startsWith('$env:')) return { command: `${command.replaceAll(' && ', '; ')}; ${now}`, folder }
  // A one-shot shell forgets what these did, so they help only in the same line.
  if (/(?:^|&& )(?:export|unset|source|\.|nvm use|conda activate) [^&]*$/.test(command))
    return { command: now.includes('…') ? command : `${command} && ${now}`, folder }
  const files = error.files.filter(file => !isOutside(file)).slice(0, MOST_FILES)
  if (!onFiles) return { command, folder }
  return files.length > 0
    ? { command: [command, ...files.map(file => asWord(file, folder))].join(' '), folder }
    : undefined
}

/** What a line of nothing but `export` sets. In front of one command, that does the same and leaves the shell alone. */
function settingsIn(line: string): string | undefined {
  const { programs } = planOfStored(line)
  const onlySets = programs.every(({ words: [name, ...args] }) => name === 'export' && args.every(isSetting))
  return onlySets ? programs.flatMap(({ typed }) => typed.slice(1)).join(' ') : undefined
}

/** A remote and a branch belong to the call that failed: `git pull origin a` mended `git push origin a`. */
function forThisBranch({ command, folder }: Fitted, then: string, now: string): Fitted | undefined {
  const operandsOf = (text: string): string[] =>
    text
      .replace(/^.*?\bgit (?:-C \S+ )?\S+/, '')
      .split(' ')
      .filter(word => word !== '' && !word.startsWith('-'))
  const [own, present] = [operandsOf(command), operandsOf(now)]
  if (own.length < 2 || own.every(word => present.some(other => other.split('/').includes(word) || other === word)))
    return { command, folder }
  const isPlain = present.length <= 2 && present.every(word => /^[\w./-]+$/.test(word) && word !== 'HEAD')
  if (!isPlain || own.join() !== operandsOf(then).join()) return undefined
  return { command: [...command.split(' ').filter(word => !own.includes(word)), ...present].join(' '), folder }
}

/** A fix to how commands are started, such as `python3` for `python`, holds for other commands too. */
function relaunched({ from, to }: Substitute, command: Command): Fitted | undefined {
  const { wrong, right } = launcherChange(from, to)
  // `./mvnw test` for `mvn test` is another runner by name only.
  const isRenamed = wrong.length < from.launcher.length && from.launcher[0] === command.launcher[0]
  if ((from.runner !== to.runner && !isRenamed) || from.folder !== to.folder) return undefined
  // Package managers differ in more than their names.
  const swapsManagers =
    PACKAGE_MANAGERS.has(wrong[0] ?? '') &&
    right.length > 0 &&
    right.at(-1) !== 'run' &&
    programName(right[0] ?? '') !== wrong[0]
  const startsAlike = wrong.every((word, i) => withoutNumbers(command.launcher[i] ?? '') === withoutNumbers(word))
  if (wrong.length + right.length === 0 || swapsManagers || !startsAlike) return undefined
  return {
    command: [...right, ...command.launcher.slice(wrong.length)].join(' ') + argumentsOf(command),
    folder: command.folder,
  }
}

function targetsFor({ targets, scope, folder: own }: Command, carries: Carry, folder: string): string[] {
  if (carries === 'nothing') return []
  // Another runner may not know this one's way of naming a single test.
  const whole = (target: string): string =>
    carries === 'arguments' || /['"]/.test(target) ? target : target.replace(/::.*/, '')
  return [
    ...new Set(
      folder === own ? targets.map(whole) : scope.map(path => asWord(whole(path), path.includes('/') ? folder : '')),
    ),
  ]
}

/** A path as one shell word, whatever it holds. */
function asWord(path: string, folder: string): string {
  const relative = (posix.relative(`/${folder}`, `/${path}`) || '.').replace(/^-/, './-')
  return /^[\w./@:+-]+$/.test(relative) ? relative : `'${relative.replaceAll("'", String.raw`'\''`)}'`
}
