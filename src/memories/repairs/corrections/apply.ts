import type { Fault } from '../faults.ts'
import { isRefusedWord } from '../faults.ts'
import { haveOneHead, isOption, isPathLike, isSetting, nameOf, type Words, withoutNumbers, wordsOf } from '../words.ts'
import { addsOnlyDashes, type Difference, isRefused, type Part, rightName } from './difference.ts'
import { dropsOtherFolder, namedBy } from './refused.ts'

/** `unfit` is a change that answers to this command, but cannot be worked into it. Nothing where it does not. */
export type Applied = string[] | 'unfit' | undefined

interface Lesson {
  failed: Words
  worked: Words
  refused: string | undefined
  change: Difference & { isTangled: boolean }
}

/** The words of the command that has just failed, with the change that mended an earlier one. */
export function applied(lesson: Lesson, fault: Fault): Applied {
  const { failed, worked, refused, change } = lesson
  const present = wordsOf(fault.program)
  if (refused && change.quoted.includes(refused))
    return isPattern(lesson, present, fault) ? undefined : withQuotes(present, [fault.error.missing ?? refused])
  const wrong = change.removed.find(part => isRefused(part, refused))
  const isSameProgram = failed.head[0] === present.head[0]
  if (wrong && refused && !isOption(refused) && wrong.role !== 'program' && wrong.role !== 'wrapper') {
    if (!isSameProgram) return undefined
    const isOther = !namedBy(fault.error).includes(refused) && placeOf(wrong, present) < 0
    if (isOther && (wrong.role !== 'option' || rightName(change, refused))) return renamed(lesson, present, fault)
  } else if (!isSameJob(lesson, present)) {
    // Another subcommand may spell the option otherwise, and still lacks what it gave.
    const isLacking = fault.error.category !== 'usage' && change.removed.length === 0 && change.added.length > 0
    return isSameProgram && isLacking && change.added.every(({ role }) => role === 'option') ? 'unfit' : undefined
  }
  if (addsOnlyDashes(change) && refused) return withDashes(lesson, present, fault)
  if (change.inWord) return dropsOtherFolder(change, fault) ? undefined : withText(present, change.inWord)
  if (change.sooner) return withOptionFirst(present, change.sooner)

  // An option of a wrapper needs that wrapper.
  const lacksWrapper = change.added.some(
    ({ role, at, text }) =>
      role === 'wrapper' && isOption(text) && !present.values.includes(worked.values[at - 1] ?? ''),
  )
  if (lacksWrapper) return undefined
  const places = change.removed.map(part => placeOf(part, present))
  if (places.includes(-1)) {
    const [first = ''] = (wrong ?? change.removed[0])?.values ?? []
    const isLike = (value: string): boolean =>
      isRefusedWord(value, refused) || withoutNumbers(value) === withoutNumbers(first)
    const isHere = (wrong || change.removed.length === 1) && present.values.some(isLike)
    return isHere || (wrong && namedBy(fault.error).includes(refused ?? '')) ? 'unfit' : undefined
  }
  const slots = withQuotes(present, change.quoted) ?? present.typed
  return withParts(slots, present, worked, change, places)
}

/** Settings, wrappers and a program's name hold for whatever it starts. An option holds for its own subcommand. */
function isSameJob({ failed, worked, refused, change }: Lesson, present: Words): boolean {
  const { removed, added } = change
  const parts = [...removed, ...added]
  const isOnlyDropped = added.length === 0 && removed.length === 1 && removed.every(part => isRefused(part, refused))
  if (isOnlyDropped || removed.some(({ role }) => role === 'program')) return haveOneHead(failed, present, 1)
  // An unknown wrapper is known to start only this program.
  if (added.some(({ role }) => role === 'wrapper') && worked.head === failed.head)
    return haveOneHead(failed, present, 1)
  if (parts.length > 0 && parts.every(({ role }) => role === 'setting' || role === 'wrapper')) return true
  // An option before a subcommand belongs to the program as a whole.
  const depthOf = ({ at }: Part, { values }: Words): number =>
    failed.head.filter((word, i) => i === 0 || values.slice(0, at).includes(word)).length
  const depth = Math.max(1, ...removed.map(part => depthOf(part, failed)), ...added.map(part => depthOf(part, worked)))
  return haveOneHead(failed, present, added.length === 0 || addsOnlyDashes(change) ? Math.min(depth, 2) : depth)
}

/** An option is found whatever its value, unless that is a path, which the change then rests on. */
function placeOf({ role, values }: Part, present: Words): number {
  const [first = '', ...rest] = values
  return present.values.findIndex((value, at) => {
    if (role === 'program') return at === present.start
    const isSameOption = role === 'option' && value.includes('=') && nameOf(value) === nameOf(first)
    if (role === 'option' && isRespelled(values, present.values.slice(at))) return true
    const isFree = (word: string, other = '-'): boolean =>
      role === 'option' ? !isPathLike(word) && !isOption(other) : withoutNumbers(word) === withoutNumbers(other)
    const next = present.values.slice(at + 1)
    return (value === first || isSameOption) && rest.every((word, i) => next[i] === word || isFree(word, next[i]))
  })
}

/** `--timeout=60` and `--timeout 30`, either way round. */
function isRespelled([first = '', ...rest]: string[], [word = '', next = '-']: string[]): boolean {
  if (nameOf(first) !== nameOf(word) || first.includes('=') === word.includes('=')) return false
  const values = word.includes('=') ? rest : [next]
  return values.length === 1 && !values.some(value => value.startsWith('-') || isPathLike(value))
}

function withParts(typed: string[], present: Words, worked: Words, change: Difference, places: number[]): string[] {
  const slots = typed.map(word => [word])
  const freed = new Map<Part['role'], number>()
  const presentValues = new Map<string, string>()
  for (const [i, { role, values }] of change.removed.entries()) {
    const at = places[i] ?? 0
    if (!freed.has(role)) freed.set(role, at)
    const isOther = role === 'option' && isRespelled(values, present.values.slice(at))
    const end = at + (isOther ? 3 - values.length : values.length)
    if (role === 'option') presentValues.set(optionValue(values.join('=')), optionValue(typed.slice(at, end).join('=')))
    for (const slot of slots.slice(at, end)) slot.length = 0
  }
  const before = typed.map((): string[] => []).concat([[]])
  for (const part of change.added.filter(({ values }) => !values.every(value => present.values.includes(value)))) {
    // An option that was renamed, or whose value became an operand, keeps the value that it has now.
    const isOperand = part.role === 'operand'
    const value = presentValues.get(isOperand ? (part.values[0] ?? '') : optionValue(part.values.join('=')))
    const text = value ? part.text.replace(isOperand ? /.*/ : /(?<=[ =]).*/, () => value) : part.text
    before[freed.get(part.role) ?? slotFor(part, present, worked)]?.push(text)
  }
  return before.flatMap((words, i) => [...words, ...(slots[i] ?? [])])
}

/** A new word goes after the nearest word before it that both commands have; the last stays last. */
function slotFor({ role, at, values }: Part, present: Words, worked: Words): number {
  if (role === 'setting') return 0
  if (role === 'wrapper') {
    const before = present.values.indexOf(worked.values[at - 1] ?? '\0')
    return before < 0 ? present.values.findIndex(value => !isSetting(value)) : before + 1
  }
  const isLast = at + values.length === worked.values.length && at > worked.start + worked.head.length
  if (isLast && !present.values.includes('--')) return present.values.length
  const anchor = worked.values.slice(worked.start, at).findLast(value => present.values.includes(value, present.start))
  return (anchor === undefined ? present.start : present.values.indexOf(anchor, present.start)) + 1
}

function optionValue(option: string): string {
  return option.slice(nameOf(option).length + 1)
}

/** A star is mostly meant for the shell to expand. It is the program's where it was so before, or in an option. */
function isPattern({ failed, refused = '' }: Lesson, present: Words, { error: { missing = '' } }: Fault): boolean {
  const optionOf = ({ head, values }: Words, word: string): string => `${head[0]} ${values[values.indexOf(word) - 1]}`
  return (
    missing.includes('*') &&
    !isOption(missing) &&
    !(refused.includes('*') && optionOf(failed, refused) === optionOf(present, missing))
  )
}

/** The next word with the same signs in it would be refused too. */
function withQuotes({ values, typed }: Words, refused: string[]): string[] | undefined {
  const signs = new Set(refused.flatMap(word => word.match(/[*?[\]()]/g) ?? []))
  const needs = (value: string, i: number): boolean =>
    typed[i] === value &&
    !/['$~]/.test(value) &&
    (refused.includes(value) || [...value].some(sign => sign !== '*' && signs.has(sign)))
  return values.some(needs) ? values.map((value, i) => (needs(value, i) ? `'${value}'` : (typed[i] ?? ''))) : undefined
}

function withText({ typed }: Words, { from, to }: { from: string; to: string }): Applied {
  const literal = from.replace(/[.*+?^${}()|[\]\\]/g, '\\$&').replace(/\d+/g, '\\d+')
  // An entry that is taken out of a list has its comma on either side.
  const entry = to === '' ? /^,(\w+)$|^(\w+),$/.exec(from)?.findLast(Boolean) : undefined
  const whole = entry ? `,${entry}\\b|\\b${entry},` : literal.replace(/^(?=\w)|(?<=\w)$/g, '\\b')
  const pattern = new RegExp(whole, 'g')
  const words = typed.map(word => word.replace(pattern, () => to))
  return words.some((word, i) => word !== typed[i]) ? words : undefined
}

/** The `--` stands as far before the refused word as it did then. A file, an option and a name each need their own proof. */
function withDashes({ worked, refused = '' }: Lesson, present: Words, { error: { missing = '' } }: Fault): Applied {
  const sortOf = (word: string): string => (isOption(word) ? 'option' : /\.[a-z]\w*$/i.test(word) ? 'file' : 'name')
  const placeIn = ({ values }: Words, word: string): number => values.findIndex(value => isRefusedWord(value, word))
  const at = placeIn(present, missing) - (placeIn(worked, refused) - worked.values.indexOf('--') - 1)
  const fits = sortOf(refused) === sortOf(missing) && at > present.start + 1 && !present.values.includes('--')
  return fits ? present.typed.toSpliced(at, 0, '--') : undefined
}

function withOptionFirst({ typed, values, start, head }: Words, option: string): Applied {
  const [from, to] = [values.findIndex(value => isRefusedWord(value, option)), values.indexOf(head[1] ?? '', start) + 1]
  return from > to && to > 0 ? typed.toSpliced(from, 1).toSpliced(to, 0, typed[from] ?? '') : undefined
}

/** Another wrong guess at a name that was put right before. */
function renamed({ change, refused = '' }: Lesson, present: Words, { error }: Fault): Applied {
  // Of a range such as `main..HEAD`, only the first name was wrong.
  const inRange = (name: string): string => name.replace(/\.{2,3}\w*$/, '')
  const meant = inRange(rightName(change, refused) ?? '')
  const wrong = namedBy(error).find(name => inRange(name) !== meant && lastPartOf(inRange(name)) === lastPartOf(meant))
  if (!meant || !wrong) return undefined
  const right = meant + wrong.slice(inRange(wrong).length)
  return present.values.includes(wrong)
    ? present.typed.map((word, i) => (present.values[i] === wrong ? right : word))
    : 'unfit'
}

function lastPartOf(name: string): string {
  return name
    .replace(/.*[/:]/, '')
    .replace(/[-_]/g, '')
    .toLowerCase()
}
