import { posix } from 'node:path'
import { inLoginShell } from '../../../analysis/command/parse.ts'
import type { Program } from '../../../analysis/command/plan.ts'
import { addsRisk } from '../../../analysis/command/safety.ts'
import { isOutside } from '../../../analysis/paths.ts'
import { oneLine } from '../../../base/text.ts'
import type { Tree } from '../../tree.ts'
import { code } from '../../wording.ts'
import { type Fault, followsCd, isRefusedWord, nameOfProgram } from '../faults.ts'
import type { Corrected } from '../record.ts'
import { programsDespiteBrackets } from '../unread.ts'
import { alignedWith, isPathLike, planOfStored, textOf, type Words, wordsOf } from '../words.ts'
import { applied } from './apply.ts'
import { type Difference, differenceOf, type Part, smallest } from './difference.ts'
import { emptyWordText, isEmptyWordChange } from './empty-word.ts'

/** A correction as it applies to the command at hand. Without `command`, it can only be told. */
export interface CorrectionOffer {
  change: string
  command?: string
  folder: string
}

const LONGEST_COMMAND = 400

export async function correctionOffer(
  fix: Corrected,
  failedIn: string | undefined,
  fault: Fault,
  tree?: Tree,
): Promise<CorrectionOffer | undefined> {
  if (isEmptyWordChange(fix)) {
    const change = emptyWordText(fix, wordsOf(fault.program))
    return change ? { change, folder: fault.program.folder } : undefined
  }
  const shell = planOfStored(fix.worked).programs[0]?.loginShell
  if (shell) {
    const own = fault.program.loginShell ? undefined : inItsPipe(fault, fault.program, textOf(fault.program))
    return own
      ? { change: 'in a login shell', command: inLoginShell(shell, own), folder: fault.program.folder }
      : undefined
  }
  const [failed, stored] = [storedWords(fix.failed), storedWords(fix.worked)]
  const worked = failed && stored && alignedWith(failed, stored)
  const { program, error } = fault
  if (!failed || (isOutside(program.folder) && fix.folder !== undefined)) return undefined
  if (!worked) return withoutProgram(failed, fix, failedIn, fault)
  const change = smallest(differenceOf(failed, worked, fix.refused), fix.refused)
  const words = applied({ failed, worked, refused: fix.refused, change }, fault)
  const folder = fix.folder ?? program.folder
  // Where a `cd` to the very folder once helped, the log does not tell where this shell stands.
  const moves = folder !== program.folder || (fix.folder === failedIn && !followsCd(fault.shell, program))
  if (!words || (words !== 'unfit' && !(moves && fix.folder !== undefined) && words.join(' ') === textOf(program)))
    return undefined
  const { missing = '' } = error
  const sought =
    fix.folder !== undefined &&
    isPathLike(missing) &&
    program.words.includes(missing) &&
    posix.join(folder, missing.replace(/\/\.{3}$/, ''))
  if (sought && tree && !(await tree.meets([{ path: sought }]))) return undefined
  const told = { change: changeText(change), folder }
  if (words === 'unfit') return addsRisk(fix.failed, fix.worked) ? undefined : told
  if (addsRisk(textOf(program), words.join(' '))) return undefined
  const command = inItsPipe(fault, program, words.join(' '))
  return command ? { ...told, command } : told
}

function storedWords(command: string): Words | undefined {
  const [program] = [
    ...planOfStored(command).programs,
    ...programsDespiteBrackets({ text: command, folder: '', dialect: 'bash' }),
  ]
  return program && wordsOf(program)
}

function withoutProgram(
  failed: Words,
  { refused }: Corrected,
  failedIn: string | undefined,
  fault: Fault,
): CorrectionOffer | undefined {
  const { program, shell, error } = fault
  const { folder } = program
  if (failed.head[0] !== nameOfProgram(program)) return undefined
  const change = `without ${code(textOf(program), 120)}`
  if (nameOfProgram(program) !== 'cd')
    return program.fedBy && program.words.some(word => isRefusedWord(word, refused)) ? { change, folder } : undefined
  const next = shell.programs[shell.programs.indexOf(program) + 1]
  const isThere = `/${folder}/`.endsWith(posix.join('/', error.missing ?? '', '/'))
  if (!next || !(isThere || (error.missing === refused && folder === failedIn))) return undefined
  const command = inItsPipe(fault, next, textOf(next))
  return { change: isThere ? `${change}, as the shell is already there` : change, folder, ...(command && { command }) }
}

/** A filter means nothing without its pipe. Nothing for a command that cannot stand alone, or is too long to repeat. */
function inItsPipe({ shell, run }: Fault, program: Program, text: string): string | undefined {
  const stages = [program]
  for (let feeder = shell.programs.find(other => other === program.fedBy); feeder; ) {
    stages.unshift(feeder)
    feeder = shell.programs.find(other => other === stages[0]?.fedBy)
  }
  for (const next of run ? [] : shell.programs) if (next.fedBy === stages.at(-1)) stages.push(next)
  const [own, command] = [undefined, text].map(words =>
    stages.map(stage => (stage === program && words) || textOf(stage)).join(' | '),
  )
  const leansOnItsLine =
    stages.some(({ heredoc, redirects }) => heredoc !== undefined || redirects.length > 0) ||
    /(?:^|\s)<(?!<)/.test(shell.text)
  const usesItsVariables = /\$\{?[a-z]/.test(command?.replace(/'[^']*'/g, '') ?? '')
  if (!command || command.length > LONGEST_COMMAND || command.includes('\n') || leansOnItsLine || usesItsVariables)
    return undefined
  return addsRisk(own ?? '', command) ? undefined : command
}

function changeText({ removed, added, quoted, inWord, sooner }: Difference): string {
  if (sooner) return `with ${code(sooner)} before the paths`
  const list = (parts: Part[]): string => parts.map(({ text }) => text).join(' ')
  const [from, to] = (inWord ? [inWord.from, inWord.to] : [list(removed), list(added)]).map(
    text => text && code(oneLine(text), 100),
  )
  if (from) return to ? `with ${to} in place of ${from}` : `without ${from}`
  return to ? `with ${to}` : quoted.length > 0 ? 'with the argument in quotes' : ''
}
