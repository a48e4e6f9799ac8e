import { argumentsOf, type Command, isProjectCheck } from '../../analysis/command/command.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { isOutside } from '../../analysis/paths.ts'
import type { Substitution } from '../../analysis/task/substitutions.ts'
import type { RepairCandidate } from './candidate.ts'
import type { Carry, Spelling } from './record.ts'
import { nameOf, onlyShows, optionOnlyShows } from './words.ts'

export function substituteCandidates({ failure, standIn }: Substitution): RepairCandidate[] {
  const [tried, used] = [failure.command, standIn.command]
  const [error] = failure.reading.errors
  const isOffered = isSafeToOffer(used.text) && !isOutside(used.folder) && used.inline === undefined
  if (!error || !isOffered) return []
  const launcher = tried.runner === used.runner ? undefined : launcherFor(tried, used)
  const carries = launcher ? 'arguments' : carryOf(tried, used)
  const spelling = ({ runner, launcher, options, folder }: Command): Spelling => ({ runner, launcher, options, folder })
  const [from, to] = [spelling(tried), spelling(used)]
  // How much the rerun printed, or where it stopped, was that call's own.
  if (carries === 'arguments' && `${from.launcher}` !== `${to.launcher}`)
    to.options = to.options.filter(option => from.options.includes(option) || !optionOnlyShows(option))
  if (launcher) Object.assign(to, { launcher, options: [] })
  else if (carries === 'arguments' && to.runner !== from.runner && !choosesAlike(tried, used)) {
    Object.assign(to, { launcher: [used.text.slice(0, -argumentsOf(tried).length)], options: [] })
  }
  const { wrong, right } = launcherChange(from, to)
  if (wrong.length === 0 && right.length > 0 && right.every(onlyShows) && from.folder === to.folder) return []
  // Where only the launcher changed, the same change mends every command that it starts.
  const newWords = right.map(word => word.replace(/^\.\//, ''))
  const identity = [to.folder, ...(from.runner === to.runner ? newWords : [to.runner])]
  const uses = used.need?.path === tried.need?.path && from.runner === to.runner ? [] : [used]
  return [{ fix: { kind: 'substitute', from, to, carries }, identity, error, uses }]
}

/** Where an unknown program took the first word's place, its subcommands read as targets: `sail artisan test`. */
function launcherFor(tried: Command, used: Command): string[] | undefined {
  const subcommands = tried.launcher.slice(1)
  const isSame = used.text === [...used.launcher, ...subcommands].join(' ') + argumentsOf(tried)
  return subcommands.length > 0 && isSame ? [...used.launcher, ...subcommands] : undefined
}

/** The first words of two launchers, up to where they become the same. */
export function launcherChange(from: Spelling, to: Spelling): { wrong: string[]; right: string[] } {
  let shared = 0
  while (shared < from.launcher.length && from.launcher.at(-1 - shared) === to.launcher.at(-1 - shared)) shared++
  const start = ({ launcher }: Spelling): string[] => launcher.slice(0, launcher.length - shared)
  return { wrong: start(from), right: start(to) }
}

function carryOf(tried: Command, used: Command): Carry {
  if (used.runner === tried.runner || !(isProjectCheck(tried) || tried.purpose === 'fix')) return 'arguments'
  if (choosesAlike(tried, used)) return 'arguments'
  const [[path], [name]] = [tried.scope, used.scope]
  if (name === undefined) return path === undefined ? 'targets' : 'nothing'
  // A runner that takes names for paths, such as dotted modules, cannot be given these paths.
  return path?.includes('/') && !name.includes('/') ? 'nothing' : 'targets'
}

/** A runner that takes the same long option to choose its tests is the same program, started another way. */
function choosesAlike(tried: Command, used: Command): boolean {
  const [before, after] = [tried, used].map(({ selectors }) => selectors.map(text => nameOf(text).split(' ')[0]).join())
  return !!before?.startsWith('--test') && before === after && tried.scope.length + used.scope.length === 0
}
