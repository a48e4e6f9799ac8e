import { isProjectCheck } from '../../../analysis/command/command.ts'
import type { ErrorSignature } from '../../../analysis/output/types.ts'
import { baseName, isWithin } from '../../../analysis/paths.ts'
import type { Fault } from '../faults.ts'
import { isOption, isPathLike, resembles, type Words, withoutNumbers } from '../words.ts'
import { type Difference, isRefused } from './difference.ts'

import type { Attempt } from './judge.ts'

/** Corrections to the very word that an error names. */

const COMPLAINT = 600

/** The names that an error gives: what it missed, and what it quotes. */
export function namedBy({ missing, message }: ErrorSignature): string[] {
  const quoted = message.slice(0, COMPLAINT).matchAll(/(?<!\w)['"`‘]([^\s'"`’]{2,200})['"`’]/g)
  return [...new Set([missing ?? [], Array.from(quoted, ([, name = '']) => name)].flat())]
}

export function refusedOf({ error, shell }: Fault, failed: Words, worked: Words): string | undefined {
  const gone = failed.values.filter(value => !worked.values.includes(value))
  const isGone = (name: string): boolean =>
    gone.includes(name) ||
    (gone.some(value => value.includes(name)) && !worked.values.some(value => value.includes(name)))
  // Some errors list the paths at fault on lines of their own.
  const listed = new Set(shell.output.slice(0, COMPLAINT).split(/\s+/).filter(isPathLike))
  const isListed = (value: string): boolean => isPathLike(value) && listed.values().some(path => isWithin(value, path))
  return (
    namedBy(error).find(isGone) ??
    error.missing ??
    gone.find(isListed) ??
    gone.find(value => error.message.endsWith(`: ${value}`))
  )
}

/** A refused option may give way to anything. A refused name only to one like it, or to nothing among others. */
export function mendsTheWord(fault: Fault, { run }: Attempt, { removed, added }: Difference, refused = ''): boolean {
  const wrong = removed.find(part => isRefused(part, refused))
  if (!wrong || isOption(refused) || wrong.role === 'wrapper' || wrong.role === 'setting') return true
  // Where a file is sought in the wrong place, the lesson is about the path and not about the command.
  const isOtherFile = wrong.role === 'operand' && /\/.*\.\w+$/.test(refused) && added.length > 0
  if (isOtherFile || fault.step.lookups?.missing.length) return false
  const instead = added.filter(({ role }) => role !== 'setting' && role !== 'wrapper')
  if (instead.length === 0) return wrong.role === 'option' || fault.program.words.filter(isPathLike).length > 1
  const tried = fault.run?.command
  const isSpelledOut =
    fault.error.category !== 'missing-script' &&
    !isPathLike(refused.replace('..', '')) &&
    removed.length === 1 &&
    added.length === 1 &&
    instead[0]?.values.at(-1)?.[0] === refused[0] &&
    !/\d/.test(refused)
  return (
    isSpelledOut ||
    (!isPathLike(refused) && !!tried && isProjectCheck(tried) && tried.purpose === run?.command.purpose) ||
    instead.some(({ values }) =>
      values.some(value => resembles(refused, value) && withoutNumbers(value) !== withoutNumbers(refused)),
    )
  )
}

/** Whether a change takes a folder off the paths of a command that does not work in that folder. */
export function dropsOtherFolder({ inWord }: Difference, { program, run }: Fault): boolean {
  if (inWord?.to !== '' || !inWord.from.endsWith('/')) return false
  const { workFolder = program.folder, workspace = '' } = run?.command ?? {}
  return inWord.from !== `${workFolder}/` && baseName(inWord.from.slice(0, -1)) !== baseName(workspace)
}

/** One address gave way to a like one of another form, and not merely with other numbers in it. */
export function mendsAnAddress({ removed, added }: Difference): boolean {
  const [from = '', to = ''] = [removed, added].map(parts => (parts.length === 1 ? parts[0]?.values.join(' ') : ''))
  const [before, after] = [from, to].map(address => new Set(withoutNumbers(address).split('/')))
  const isAddress = /^[\w{}:/-]+$/.test(from + to) && from.split('/').length > 2
  return isAddress && withoutNumbers(from) !== withoutNumbers(to) && !!after && !!before?.isSubsetOf(after)
}
