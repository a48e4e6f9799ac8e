import { doesHarm, harmsOf } from '../command/safety.ts'
import { changedLines } from '../patch.ts'
import { baseName, isOutside } from '../paths.ts'
import type { Attempt, Between, FailedLine, Gone } from './attempt.ts'
import { type Difference, isEmpty } from './difference.ts'
import { isOfLaunch, nameOf, optionValueOf, type Part } from './line.ts'
import { isListed, type Symptom } from './symptoms.ts'

/** What an attempt shows to have ended its failure. One that is not `isSure` needs a second session. */
export type Remedy = { isSure: boolean } & (
  | { is: 'correction'; difference: Difference }
  | { is: 'setup'; lines: Between[] }
  | { is: 'edit'; edits: Attempt['edits'] }
  | { is: 'removal'; folder: string }
  | { is: 'rerun' }
)

const MOST_SETUP_LINES = 3
const SOON = 4
const CHECKS_LESS =
  /skip|ignore|exclude|disable|allow-(?:fail|err)|exit-(?:zero|code)|max-warn|^--?(?:short|list|only.*|no-(?:cov|check|lint|test|strict|type|audit|config|\w+rc$).*)$/i
const CHECKS_MORE = /strict|werror|warn|fatal|fail-(?:on|under)|^--?(?:race|check|cov.*|deny|D)$/i
const INSTALLS = /(?:^|[ /])(?:p?npm|yarn|bun|pip3?|uv|poetry|bundle|composer|dotnet|go|cargo) (?!run )/
const FORMATS = /fmt|format|prettier|black/
const LACKS_DATABASE = /database \S+ does not exist|unknown database/i
const COMMENT = /^(?:#|\/\/|\/?\*|--|<!--)/
/** A port, an address of this machine, or a store that needs no server. */
const IS_HERE = /[= ]["']?(?:\d{2,5}["']?$|\/|(?:sqlite|memory|file|unix)\b)|\blocalhost\b|\b127\.0\.0\.1\b|\[::1\]/

export function remedyOf(attempt: Attempt): Remedy | undefined {
  const { symptom, end, between, removed, isClouded } = attempt
  if (end.is !== 'gone') return undefined
  const edits = attempt.edits.filter(({ hunks }) => hunks.length === 0 || changesCode(hunks))
  const isUntouched = !isClouded && !removed && attempt.edits.length + between.length === 0
  const mayPassByItself = symptom.sort === 'test' || symptom.sort === 'outage'
  if (end.isRepeat && isUntouched) return mayPassByItself ? { is: 'rerun', isSure: true } : undefined
  if (isListed(symptom)) return undefined
  const lines = setupAmong(between, symptom)
  // No edit and no set-up teaches a program another option, or a shell where a program lives.
  const isRespelled = lines.length === 0 || end.difference.removed.length > 0 || end.difference.added.some(isOfLaunch)
  if (symptom.sort === 'refusal' && !isEmpty(end.difference) && isRespelled) return correctionOf(attempt, end)
  // Where something else may explain it too, another way to start the program needs a second session.
  const isRelaunched = end.difference.folder !== undefined || end.difference.added.some(isOfLaunch)
  const correction = isEmpty(end.difference) ? undefined : correctionOf(attempt, end)
  const doubtful = isRelaunched && correction ? { ...correction, isSure: false } : undefined
  if (isClouded) return doubtful
  if (removed) return edits.length + lines.length === 0 ? { is: 'removal', folder: removed, isSure: true } : undefined
  // No edit by hand is made for the sake of layout.
  const isFixed = isOfLayout(symptom)
  const madeIt = lines.some(({ wrote = [] }) => wrote.some(path => symptom.text.includes(baseName(path))))
  if (lines.length > 0 && (edits.length === 0 || isFixed || madeIt)) return setupOf(attempt, end, lines)
  if (edits.length > 0) {
    const isInStack = edits.some(({ path }) => symptom.files.includes(path))
    const isAlone = lines.length === 0 && end.passed && isEmpty(end.difference)
    return symptom.sort !== 'style' && (isInStack || isAlone) ? { is: 'edit', edits, isSure: end.passed } : doubtful
  }
  if (!isEmpty(end.difference)) return correction
  const isOnlyOne = between.length === 1 && between[0]?.purpose !== 'fix' && symptom.sort !== 'style'
  return isOnlyOne ? setupOf(attempt, end, between) : undefined
}

/** Whether a setting may have taken a connection that failed to another machine, account or database. */
export function mayLeadElsewhere({ sort, text }: Symptom, { added }: Difference): boolean {
  const isUnreached = sort === 'outage' || LACKS_DATABASE.test(text)
  return isUnreached && added.some(part => !isSwitch(part) && !IS_HERE.test(part.text))
}

/** The commands that are known to change something, or else nothing. */
function setupAmong(between: Between[], symptom: Symptom): Between[] {
  const { sort } = symptom
  return between.filter(({ purpose, text, isOwn, wrote }) => {
    if (sort === 'style' || purpose === 'fix')
      return (
        sort === 'style' &&
        purpose === 'fix' &&
        ((isOwn && isOfLayout(symptom)) || FORMATS.test(symptom.symbol ?? 'format') || !FORMATS.test(text))
      )
    // What does harm counts even where nothing shows its effect, so that no other command gets its credit.
    if (doesHarm(text))
      return (
        purpose !== 'other' ||
        (sort === 'outage' && harmsOf(text).has('destroys')) ||
        isOwn ||
        /^(?:docker|podman)/.test(text)
      )
    if (sort === 'outage' && (purpose === 'build' || INSTALLS.test(text))) return false
    return purpose === 'setup' || purpose === 'build' || isOwn || !!wrote?.length
  })
}

function setupOf({ symptom }: Attempt, { passed }: Gone, lines: Between[]): Remedy | undefined {
  if (!symptom.isTelling || lines.length > MOST_SETUP_LINES) return undefined
  if (symptom.sort === 'style') return { is: 'setup', lines: lines.slice(-1), isSure: true }
  const isStarted = lines.some(
    ({ purpose, text, wrote }) =>
      (purpose === 'setup' && !INSTALLS.test(text) && !text.startsWith('mkdir ')) || wrote?.length,
  )
  return {
    is: 'setup',
    lines,
    isSure: symptom.sort === 'outage' ? passed && isStarted : passed || symptom.sort === 'lack',
  }
}

function correctionOf(attempt: Attempt, { difference, passed }: Gone): Remedy | undefined {
  const { symptom, failed, steps } = attempt
  const { added } = difference
  if (!passed || !symptom.isTelling || symptom.sort === 'style' || evades(attempt, difference)) return undefined
  if (mayLeadElsewhere(symptom, difference) || !holdsAgain(difference, symptom, failed)) return undefined
  // A test or a connection may just have been lucky, and outside a check a late success may be another job.
  const isExplained = symptom.files.length === 0 || added.some(part => isOfLaunch(part) || isNamedIn(symptom, part))
  const isSure =
    symptom.sort === 'outage'
      ? added.some(part => !isSwitch(part))
      : symptom.sort !== 'error' || (isExplained && (failed.isCheck || steps <= SOON))
  return { is: 'correction', difference, isSure }
}

/** Whether the line may have passed by doing less, or by keeping quiet about the same failure. */
function evades({ symptom, failed }: Attempt, { removed, added }: Difference): boolean {
  const [lost, gained] = [removed, added].map(parts =>
    parts.filter(part => part.role === 'option' && !isNamedIn(symptom, part)),
  ) as [Part[], Part[]]
  if (added.some(({ text }) => /dry.?run|^--(?:help|version)$/i.test(text))) return true
  if (failed.program === 'curl' && removed.some(({ text }) => /^-\w*f|^--fail/.test(text))) return true
  if (symptom.sort === 'refusal') return false
  if (failed.isCheck)
    return gained.some(part => CHECKS_LESS.test(nameOf(part))) || lost.some(part => CHECKS_MORE.test(nameOf(part)))
  // An option that the error does not ask for is, on a line that does harm, most often a rehearsal.
  const isDropped = lost.some(old => !added.some(part => nameOf(part) === nameOf(old)))
  return isDropped || (doesHarm(failed.text) && gained.some(part => !optionValueOf(part)))
}

function isNamedIn({ text }: Symptom, part: Part): boolean {
  const name = nameOf(part).replace(/^-+/, '')
  return name.length > 1 && text.includes(name)
}

/** Whether a difference says how the program is run here, and not just what that one call should have been. */
function holdsAgain(
  { removed, added, folder }: Difference,
  { sort, symbol = '', text }: Symptom,
  failed: FailedLine,
): boolean {
  // A shell that had wandered off, and so missed a path, teaches nothing.
  const hadWandered =
    isOutside(failed.folder) || (sort === 'refusal' && /[/.]/.test(symbol) && failed.text.includes(symbol))
  if (folder !== undefined && !failed.place && (isOutside(folder) || hadWandered)) return false
  const [lost, gained] = [removed, added].map(parts => parts.filter(part => !isOfLaunch(part))) as [Part[], Part[]]
  const words = [...lost, ...gained]
  const operands = (parts: Part[]): number => parts.filter(({ role }) => role === 'operand').length
  if (operands(words) > 0 && (sort !== 'refusal' || operands(lost) > 1 || operands(gained) > 1)) return false
  const isUnexplained = (old: Part): boolean =>
    sort !== 'refusal' && gained.some(part => nameOf(part) === nameOf(old)) && !text.includes(optionValueOf(old))
  return (
    lost.length <= 2 && gained.length <= 2 && !lost.some(isUnexplained) && !words.some(part => part.text.includes('…'))
  )
}

function isOfLayout({ sort, symbol = 'format' }: Symptom): boolean {
  return sort === 'style' && /^format$|prettier|organizeImports|^I001$/.test(symbol)
}

/** It has no value that could be an address or an account. */
function isSwitch({ role, text }: Part): boolean {
  return role === 'wrapper' ? false : /^-[\w-]+$|=(?:[01]|true|false)$/.test(text)
}

function changesCode(hunks: Attempt['edits'][number]['hunks']): boolean {
  const { added, removed } = changedLines(hunks)
  return [...added, ...removed].some(line => !COMMENT.test(line))
}
