import { diffWordsWithSpace } from 'diff'
import { programName } from '../../../analysis/command/tools.ts'
import { isRefusedWord } from '../faults.ts'
import { isLongText, isOption, isPathLike, isSetting, nameOf, onlyShows, resembles, type Words } from '../words.ts'

/** A word that only one of two commands has; for an option, with its value. */
export interface Part {
  role: 'setting' | 'wrapper' | 'program' | 'option' | 'operand'
  at: number
  values: string[]
  text: string
}

/** What tells a command that worked from the one that failed. */
export interface Difference {
  removed: Part[]
  added: Part[]
  /** Values that both have, and that only the second quotes. */
  quoted: string[]
  /** A change inside one long word, such as a query. That word is then neither removed nor added. */
  inWord?: { from: string; to: string }
  /** The refused option, where it only came sooner. */
  sooner?: string
}

const MOST_PIECES = 200

/** `refused` is the word that the error names, if any. */
export function differenceOf(failed: Words, worked: Words, refused: string | undefined): Difference {
  const [removed, added] = [partsOnlyIn(failed, worked), partsOnlyIn(worked, failed)]
  const isList = [...removed].some(({ text }) => text.includes(',') && text.split(/[,=]/).includes(refused ?? ''))
  const isText = ({ values: [value = '', ...more] }: Part): boolean =>
    more.length === 0 && (isList || isLongText(value))
  const [before, after] = [removed.find(isText), added.find(isText)]
  const inWord =
    before && after
      ? changeInWord(before.values[0] ?? '', after.values[0] ?? '', refused)
      : droppedFolder(removed, added)
  const quoted = failed.values.filter(
    (value, i) => failed.typed[i] === value && (worked.typed[worked.values.indexOf(value)] ?? value) !== value,
  )
  // A message that was worded anew is no part of a correction.
  const kept = (parts: Part[]): Part[] => (before && after ? parts.filter(part => !isText(part)) : parts)
  const placeOf = ({ values }: Words): number =>
    values.findIndex(value => isOption(value) && isRefusedWord(value, refused))
  const isSooner = removed.length + added.length === 0 && placeOf(worked) < placeOf(failed)
  return {
    removed: withoutOperand(kept(removed), added),
    added: kept(added),
    quoted,
    ...(inWord && { inWord }),
    ...(isSooner && refused && { sooner: refused }),
  }
}

/**
 * Where the error names the wrong word, the rest of the difference belongs to that one call: other files, other
 * numbers. `isTangled` says that options or patterns changed with it, so that no part of the change is proven alone.
 */
export function smallest(difference: Difference, refused: string | undefined): Difference & { isTangled: boolean } {
  const { removed, added, quoted, inWord } = difference
  if (inWord || (refused && quoted.includes(refused)))
    return { ...difference, removed: [], added: [], isTangled: false }
  const wrong = removed.find(part => isRefused(part, refused))
  if (!wrong) {
    const needed = added.filter(({ role, values }) => role !== 'option' || !onlyShows(values[0] ?? ''))
    if (needed.length < added.length && needed.at(-1)?.text === '--') needed.pop()
    const isTangled = removed.length > 1 && added.length > 0
    return { ...difference, added: needed.length > 0 ? needed : added, isTangled }
  }
  // `python3` for `python` holds whatever the two were asked to run.
  const respelled = added.find(({ role, text }) => role === 'program' && programName(text) === programName(wrong.text))
  if (wrong.role === 'program' && respelled)
    return { removed: [wrong], added: added.filter(({ at }) => at <= respelled.at), quoted, isTangled: false }
  const isOwn = ({ role, values: [value = ''] }: Part): boolean =>
    role === 'operand' && (isPathLike(value) || /^(?:--|[\da-f]+|HEAD\S*)$/.test(value))
  const isNarrowed = ({ text }: Part): boolean => added.some(other => other.text.startsWith(`${text}/`))
  const others = removed.filter(part => part !== wrong && !isOwn(part) && !isNarrowed(part))
  // `-q` does not take the place of an option with a value.
  const isIncidental = ({ text }: Part): boolean => /^-[vqxs]+$/.test(text) && /^--.*[ =]/.test(wrong.text)
  const instead = added.filter(part =>
    isOwn(part) ? wrong.role === 'operand' && part.at === wrong.at : !isIncidental(part),
  )
  if (instead.length === 0 && wrong.role === 'option') return { removed: [wrong], added: [], quoted, isTangled: false }
  const isTangled = others.some(part => part.role !== 'program' && part.role !== 'wrapper')
  return { removed: removed.filter(part => part === wrong || others.includes(part)), added: instead, quoted, isTangled }
}

/** Whether all that changed is a `--`, after which a word is no longer taken for an option or a revision. */
export function addsOnlyDashes({ removed, added }: Difference): boolean {
  return removed.length === 0 && added.length === 1 && added[0]?.text === '--'
}

export function isRefused({ values }: Part, refused: string | undefined): boolean {
  return values.some(value => isRefusedWord(value, refused) || value.endsWith(`=${refused}`))
}

/** The name that took the place of a near miss. */
export function rightName({ added }: Difference, refused = ''): string | undefined {
  return isOption(refused) ? undefined : added.flatMap(({ values }) => values).find(value => resembles(value, refused))
}

function partsOnlyIn(own: Words, other: Words): Part[] {
  const left = [...other.values]
  const parts: Part[] = []
  for (const [at, value] of own.values.entries()) {
    if (left.includes(value)) {
      left.splice(left.indexOf(value), 1)
      continue
    }
    const role = roleOf(value, at, own.start)
    const text = own.typed[at] ?? value
    const last = parts.at(-1)
    const follows = last && last.at + last.values.length === at
    const isValue = last?.role === 'option' && role === 'operand' && last.values.join(' ') === nameOf(last.text)
    if (
      follows &&
      ((isValue && last.values.length === 1 && value !== '--') || (last.role === 'wrapper' && role === 'wrapper'))
    )
      Object.assign(last, { values: [...last.values, value], text: `${last.text} ${text}` })
    else parts.push({ role, at, values: [value], text })
  }
  return parts
}

function roleOf(value: string, at: number, start: number): Part['role'] {
  if (at < start) return isSetting(value) ? 'setting' : 'wrapper'
  return at === start ? 'program' : isOption(value) ? 'option' : 'operand'
}

/** A file after an option is not its value where an option with no value took its place: `cat -A file`, `cat -v`. */
function withoutOperand(removed: Part[], added: Part[]): Part[] {
  const options = added.filter(({ role }) => role === 'option')
  if (options.length === 0 || options.some(({ text }) => /[ =]/.test(text))) return removed
  return removed.flatMap((part): Part[] => {
    const [option = '', file = ''] = part.values
    if (part.role !== 'option' || !isPathLike(file)) return [part]
    const operand: Part = { role: 'operand', at: part.at + 1, values: [file], text: part.text.slice(option.length + 1) }
    return [{ ...part, values: [option], text: option }, operand]
  })
}

/** The same paths, from a folder further down. */
function droppedFolder(removed: Part[], added: Part[]): Difference['inWord'] {
  const folders = removed.map(({ text }, i) =>
    text.endsWith(`/${added[i]?.text}`) ? text.slice(0, -(added[i]?.text.length ?? 0)) : '',
  )
  const [from] = folders
  const isAll =
    removed.length === added.length && removed.every(({ role }, i) => role === 'operand' && folders[i] === from)
  return from && isAll && /^\w/.test(from) ? { from, to: '' } : undefined
}

/** Of the pieces that changed, the one that the error names. */
function changeInWord(before: string, after: string, refused: string | undefined): Difference['inWord'] {
  const pieces = refused ? (diffWordsWithSpace(before, after, { maxEditLength: MOST_PIECES }) ?? []) : []
  const at = pieces.findIndex(({ removed, value }) => removed && value.includes(refused ?? '\0'))
  if (at < 0) return undefined
  let [from, to] = ['', '']
  for (const { added, removed, value } of pieces.slice(at)) {
    // A lone space between two changed pieces is shared by chance.
    if (!added && !removed && value !== ' ') break
    if (!added) from += value
    if (!removed) to += value
  }
  return from.includes('\n')
    ? undefined
    : {
        from: from.trim(),
        to: to.includes('\n') || (to.trim().length > 2 && before.includes(to.trim())) ? '' : to.trim(),
      }
}
