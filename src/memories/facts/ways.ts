import { type Difference, isSwap } from '../../analysis/attempts/difference.ts'
import {
  isOfLaunch,
  isOfShell,
  type Line,
  mayBeSubcommand,
  optionValueOf,
  type Part,
} from '../../analysis/attempts/line.ts'
import { programNameOf } from '../../analysis/attempts/ran.ts'
import { commandsIn, programsIn } from '../../analysis/command/plan.ts'
import { programName } from '../../analysis/command/tools.ts'
import { DAY } from '../../base/dates.ts'
import { clip } from '../../base/text.ts'
import { gistOf } from '../../evidence/attempts/ids.ts'
import { costsOf, type Lesson, latestCorrections } from '../../evidence/attempts/lessons.ts'
import type { Db } from '../../store/db.ts'
import { isDiscredited } from '../../store/telemetry.ts'
import { differenceText, type HasUsed, isAlive, mayRun, wordsToQuote } from '../offering.ts'
import type { Tree } from '../tree.ts'
import { code } from '../wording.ts'

/** How a program is run here, where the plain way failed. */
export interface Way {
  lesson: Lesson
  /** Other programs that needed the same. */
  others: string[]
  /** The steps that it cost, each counted less the older it is. */
  weight: number
  /** Whether another program stood in only once. That is worth a word beside its fact, but no line. */
  isSlight: boolean
}

/** A way as one session may be told it. */
export interface ToldWay extends Way {
  /** The start of the line that worked, unless that may not be quoted. */
  start?: Line | undefined
  text: string
}

/** A step counts half after a month. Its age is taken from the newest lesson, so that one store gives one answer. */
const HALF_LIFE = 30 * DAY
const ZSH = /^(?:zsh|\(eval\)):/

/** The corrections that hold for more than the one call, and that sessions keep paying for. The costliest first. */
export function allWays(db: Db, isWrong: (id: string) => boolean): Way[] {
  const lessons = latestCorrections(db).filter(({ id }) => !isWrong(id) && !isDiscredited(db, id))
  const now = lessons[0]?.time ?? 0
  const latest = [...Map.groupBy(lessons, ({ symptom, failed }) => `${symptom.key} ${failed.place}`).values()]
    .flatMap(own => own.slice(0, 1))
    // A session starts in the root, so going back there is no way, unless a module needs it.
    .filter(({ hasEnded, end, symptom }) => !hasEnded && (end.difference.folder !== '' || symptom.sort === 'lack'))
  const alike = Map.groupBy(latest, ({ failed, end: { difference } }) => {
    const changed = [...difference.added, ...difference.removed]
    const isOfProgram = !(changed.length > 0 && changed.every(isOfShell)) && gistOf(difference) !== 'quotes'
    return `${failed.place} ${isOfProgram ? failed.program : ''} ${gistOf(difference)}`
  })
  return [...alike.values()]
    .flatMap(([lesson, ...rest]): Way[] => {
      if (!lesson) return []
      const keys = new Set([lesson, ...rest].map(({ symptom }) => symptom.key))
      const costs = [...keys].flatMap(key => costsOf(db, key))
      const weight = costs.reduce(
        (sum, { steps, time }) => sum + steps * 0.5 ** (Math.max(0, now - time) / HALF_LIFE),
        0,
      )
      const others = [...new Set(rest.map(({ failed }) => failed.program))].filter(
        name => name !== lesson.failed.program,
      )
      const way = { lesson, others, weight, isSlight: false }
      const isAgreed = lesson.proofs > 1 || rest.some(({ sessionId }) => sessionId !== lesson.sessionId)
      return isAgreed ? [way] : shownByOne(way, new Set(costs.map(({ sessionId }) => sessionId)).size > 1)
    })
    .sort((a, b) => b.weight - a.weight)
}

/** What is left of a way whose answer only one session gave. `isRepeated` says that others had the same failure. */
function shownByOne(way: Way, isRepeated: boolean): Way[] {
  const { symptom, failed, end } = way.lesson
  const { removed, added } = end.difference
  if (!isGeneral(end.difference)) return []
  if (gistOf(end.difference) === 'quotes') return isRepeated || added[0]?.role === 'option' ? [way] : []
  // One session is enough to show where a program lives, or what it cannot start without.
  const isOfStart = added.some(isOfLaunch) && (symptom.sort === 'lack' || symptom.sort === 'refusal')
  if (!isRepeated && !isOfStart) return []
  const names = [failed.program, programName(symptom.symbol ?? '')]
  const isSlight = added.some(
    ({ role, text }) => role === 'program' && !text.split(' ').some(word => names.includes(programName(word))),
  )
  // What took a refused option's place may have been that call's own.
  const isReplaced =
    [removed, added].every(parts => parts.some(part => !isOfLaunch(part))) &&
    !added.some(part => removed.some(old => optionValueOf(old) && optionValueOf(old) === optionValueOf(part)))
  const difference = { ...end.difference, added: isReplaced ? [] : added }
  return [{ ...way, isSlight, lesson: { ...way.lesson, end: { ...end, difference } } }]
}

/** Nothing where it no longer runs, or would bring a risk or a destination. */
export async function told(way: Way, hasUsed: HasUsed, tree: Tree | undefined): Promise<ToldWay | undefined> {
  const { lesson, others } = way
  const { symptom, failed, end } = lesson
  const { removed, added } = end.difference
  const [words, start] = [wordsToQuote(lesson, hasUsed), startOf(lesson)]
  const reason = `(${reasonIn(symptom.text)})`
  const shell = ZSH.test(symptom.text) ? 'The shell is zsh. ' : ''
  if (gistOf(end.difference) === 'quotes') {
    const example = words ? `, as in ${code(added[0]?.text ?? '', 50)}` : ''
    return { ...way, text: `${shell}Quote a pattern that is meant for a program${example} ${reason}` }
  }
  if (
    added.length === 0 &&
    removed.some(({ role, text }) => role === 'wrapper' && text.split(' ', 1)[0] === symptom.symbol)
  )
    return { ...way, text: `${shell}There is no ${code(symptom.symbol ?? '')}; commands worked without it ${reason}` }
  if (tree && !failed.place && !(await isAlive(tree, lesson))) return undefined
  const isOfStart = [...removed, ...added].every(isOfLaunch)
  const isQuoted = await mayRun(start, hasUsed, failed.place ? undefined : tree)
  if (!(isQuoted && isOfStart) && !words) return undefined
  const place =
    start.folder && !failed.place
      ? ` in ${start.folder}`
      : end.difference.folder === ''
        ? ' in the repository root'
        : ''
  const lost = removed.length > 0 ? `, not ${code(removed.map(({ text }) => text).join(' '), 50)}` : ''
  const how =
    isQuoted && isOfStart && (added.length > 0 || removed.length === 0)
      ? `${code(start.text, 200)}${place}${lost}`
      : `${isQuoted ? code(start.text, 200) : `${failed.program} ${failed.subcommand}`.trim()} ${differenceText(words ?? end.difference, text => code(text, 80))}`
  const also = others.length > 0 ? `; also ${others.slice(0, 3).join(', ')}` : ''
  return { ...way, start: isQuoted ? start : undefined, text: `${isQuoted ? '- ' : ''}${how}${also} ${reason}` }
}

/** Another operand, or another value of one option, was that one call's mistake, until a second session needs the same. */
export function isGeneral(difference: Difference): boolean {
  const { removed, added } = difference
  const isOfThatCall = (part: Part): boolean => part.role === 'operand' || isSwap(part, removed)
  return gistOf(difference) === 'quotes' || ![...removed, ...added].some(isOfThatCall)
}

/** The line that worked, as far as its program and subcommand. */
function startOf({ end: { rerun, difference }, failed }: Lesson): Line {
  const programs = programsIn(rerun.text, rerun.folder)
  const program = programs.at(-1)
  if (!program?.span) return rerun
  const { words, typed, start } = program
  const named = words.indexOf(programNameOf(program), start)
  const command = commandsIn(rerun.text).at(-1)
  const launcher = command?.launcher.length ?? 0
  // An option belongs to the script, and not to its interpreter.
  const script = difference.added.every(isOfLaunch) ? '' : command?.script
  let end = Math.max(
    start + 1,
    named + 1,
    words.findIndex(word => !!script && word.endsWith(script)) + 1,
    failed.isCheck ? launcher - program.env.length : 0,
  )
  const isOfCommand = !failed.isCheck && rerun.text.includes(`${failed.program} ${failed.subcommand}`)
  while (isOfCommand && end < words.length && end <= start + 3 && mayBeSubcommand(words[end])) end++
  const text =
    (program.fedBy ? '' : rerun.text.slice(0, program.span.from)) + [...program.env, ...typed.slice(0, end)].join(' ')
  return { ...rerun, text: end < words.length ? `${text} …` : text }
}

/** An error's own words, without who said them and where. */
export function reasonIn(error: string): string {
  const own = error.replace(
    /^\W*(?:(?:\S{1,40}|line \d+|python -m \S+)(?:: |：)|(?:ERROR|error|fatal)\]? |ERR_[A-Z_]+ +)+(?=\S+ \S)/,
    '',
  )
  return clip(own.replace(/(?<![\w=:/.-])(?:[~.]*|[\w-]+\.[\w.]+)\/\S*\/(?=\w)/g, ''), 60)
}
