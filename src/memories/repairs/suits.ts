import type { Command } from '../../analysis/command/command.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { changedState } from '../../analysis/command/state.ts'
import { readOutput } from '../../analysis/output/read.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { baseName, isWithin } from '../../analysis/paths.ts'
import type { Failure } from './failure.ts'
import type { Corrected, Repair } from './record.ts'
import { namesIn } from './words.ts'

/** Any mistake can leave a value out, so such an error is the same one only in the same file. */
const LACKS_A_VALUE = /\b(?:of (?:undefined|null)|NoneType|for nil|NullPointerException|on null|Null check operator)\b/

/** Whether a command that mended the same error is also the one for this package, and its package manager. */
export function suits(repair: Repair, failure: Failure, error: ErrorSignature): boolean {
  const { fix, failed, lineTrigger } = repair
  if (fix.kind === 'edit' || 'stray' in fix) return true
  const text = 'command' in fix ? fix.command : 'to' in fix ? fix.to.launcher.join(' ') : fix.worked
  const [then, now, own] = [failed.command, failure.text, text].map(line => commandsIn(line)[0]?.manager)
  if (then && now && then !== now && own === then) return false
  if ('to' in fix) return true
  if (LACKS_A_VALUE.test(error.message) && !error.files.some(file => repair.error.files.includes(file))) return false

  const thenNames = namesIn([failed.command, failed.folder, repair.error.message, ...repair.error.files].join(' '))
  const nowNames = namesIn([failure.text, failure.folder, error.message, ...error.files].join(' '))
  // A name that the fix shares with its own failure, and not with this one, shows that it was meant for another.
  const isForAnother = (name: string): boolean =>
    [...namesIn(baseName(name))].some(part => thenNames.has(part) && !nowNames.has(part))
  if ('worked' in fix) return ![fix.folder ?? '', ...addedValues(fix)].some(isForAnother)

  const { folder } = fix
  const commands = commandsIn(text, folder)
  // Format 1 credited any program that ran in between.
  if (lineTrigger && !(commands.length > 0 && commands.every(mayChangeState))) return false
  const ranBeside = (failed.folder ?? folder) === folder
  if (ranBeside && !isWithin(folder, failure.folder) && !isWithin(failure.folder, folder)) return false
  return !commands.flatMap(placesOf).some(isForAnother)
}

/** Some runners name the package in the task: `:api:generate`, `api#build`, `nx run api:build`. */
function placesOf({ workspace = '', workFolder, scope, runner, task = '' }: Command): string[] {
  const holdsPackage = /\b(?:gradle|nx|moon|bazel) /.test(runner) || task.includes('#')
  return [workspace, workFolder, ...scope, holdsPackage ? task.replace(/[^:#]*$/, '') : '']
}

/** Where the error names no word, only what was added tells what a correction was for: `-tags=e2e`. */
function addedValues({ failed, worked, refused }: Corrected): string[] {
  if (refused && !worked.includes(refused)) return []
  const had = failed.split(/[ ='"]+/)
  // A variable's value, such as `PYTHONPATH=src`, is a setting of the project and names no package.
  const words = worked.replace(/\b[A-Z_]+=\S+/g, '').split(/[ ='"]+/)
  return words.filter(word => !had.includes(word) && !word.startsWith('-'))
}

/** Its output is not stored, so a project's own script has the benefit of the doubt. */
function mayChangeState(command: Command): boolean {
  return changedState(command, readOutput(''), command.need ? 'Created it' : '')
}
