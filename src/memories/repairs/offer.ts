import type { Attempt, Between } from '../../analysis/attempts/attempt.ts'
import { type Difference, isBarePattern, isSwap } from '../../analysis/attempts/difference.ts'
import { partOf } from '../../analysis/attempts/evidence.ts'
import {
  isOfLaunch,
  isOfShell,
  type Line,
  nameOf,
  optionValueOf,
  type Part,
  partsOf,
  subcommandOf,
} from '../../analysis/attempts/line.ts'
import { isRefusal, isRefusedWord, type Ran, ranIn } from '../../analysis/attempts/ran.ts'
import type { Symptom } from '../../analysis/attempts/symptoms.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { baseName, isWithin } from '../../analysis/paths.ts'
import { gistOf } from '../../evidence/attempts/ids.ts'
import { type Lesson, lessonsFor } from '../../evidence/attempts/lessons.ts'
import { isDiscredited } from '../../store/telemetry.ts'
import type { HintContext } from '../kind.ts'
import { type HasUsed, isAlive, mayRun, withoutItsOwn, wordsToQuote } from '../offering.ts'
import { editsThatApply } from './edits.ts'

/** What a lesson has to give at the failure at hand. */
export type Offer = { lesson: Lesson } & (
  | { is: 'line' }
  | { is: 'words'; difference: Difference }
  | { is: 'setup'; lines: Line[] }
  | { is: 'removal'; folder: string }
  | { is: 'edit'; edits: Attempt['edits']; isOldTextThere: boolean }
)

export async function offerFor(
  context: HintContext,
  ran: Ran,
  symptom: Symptom,
  hasUsed: HasUsed,
): Promise<Offer | undefined> {
  const { db } = context.memory
  const lessons = lessonsFor(db, symptom).filter(
    lesson => lesson.failed.place === ran.place && !context.isWrong(lesson.id) && !isDiscredited(db, lesson.id),
  )
  if (lessons.length === 0) return undefined
  const tree = ran.place ? undefined : context.memory.tree()
  for (const lesson of lessons) {
    const { remedy, end, hasEnded } = lesson
    if (remedy.is === 'correction' && isAbout(lesson, remedy.difference, ran, symptom)) {
      // The latest answer wins, also where that leaves nothing to say.
      if (hasEnded || isNeedless(remedy.difference, ran, symptom) || wasRefused(remedy.difference, context))
        return undefined
      // The words around a pattern teach nothing, and neither does a habit that is in sight.
      const isHabit = gistOf(remedy.difference) === 'quotes'
      if (isHabit && context.hasTold(`way ${symptom.key}`)) return undefined
      if (!isHabit && (await mayRun(end.rerun, hasUsed, tree))) return { lesson, is: 'line' }
      const difference = wordsToQuote(lesson, hasUsed)
      if (difference && (!tree || (await isAlive(tree, lesson)))) return { lesson, is: 'words', difference }
    } else if (remedy.is === 'setup' && remedy.lines.every(line => servesPart(line, lesson, ran))) {
      if (remedy.lines.every(line => isKnownAlready(line, ran, context))) return undefined
      const runs = await Promise.all(remedy.lines.map(line => mayRun(line, hasUsed, tree)))
      if (runs.every(Boolean))
        return { lesson, is: 'setup', lines: remedy.lines.map(line => withoutItsOwn(line, ran.shell.output)) }
    } else if (remedy.is === 'removal') {
      const isNamed = symptom.text.includes(remedy.folder) || symptom.files.some(file => isWithin(file, remedy.folder))
      const isThere = tree ? await tree.meets([{ path: remedy.folder }]) : isNamed
      if (isThere && (isNamed || symptom.isTelling)) return { lesson, is: 'removal', folder: remedy.folder }
    } else if (remedy.is === 'edit' && !hasEnded) {
      const found = await editsThatApply(lesson, remedy.edits, symptom, context.memory)
      if (found) return { lesson, is: 'edit', ...found }
    }
  }
  return undefined
}

/** Whether the present line has what the failed one had to lose, and is the same job where that matters. */
function isAbout({ failed, symptom: known }: Lesson, difference: Difference, ran: Ran, symptom: Symptom): boolean {
  const { removed, added, folder } = difference
  const parts = partsOf(ran)
  if (gistOf(difference) === 'quotes') return parts.some(isBarePattern)
  const changed = [...removed, ...added]
  if (
    (folder !== undefined || !changed.every(isOfShell)) &&
    !['', ran.name].includes(failed.program) &&
    removed[0]?.text !== symptom.symbol
  )
    return false
  if (folder !== undefined && failed.part !== partOf(ran)) return false
  // Each subcommand has options of its own.
  const isOtherJob = failed.subcommand !== '' && failed.subcommand.split(' ', 2).join(' ') !== subcommandOf(parts)
  if (isOtherJob && !changed.every(isOfLaunch) && ran.errors[0]?.category === 'usage') return false
  // A value that was taken from the error is for that one name.
  const values = added.map(optionValueOf).filter(value => value.length > 2)
  if (values.some(value => known.text.includes(value) && !symptom.text.includes(value))) return false
  const plain = (part: Part): string => (part.role === 'operand' ? part.text.replace(/\d+|["']/g, '') : nameOf(part))
  const has = (old: Part): boolean =>
    old.text === '' || old.role === 'program' || parts.some(part => plain(part).split(' ', 1)[0] === plain(old))
  // An option that the error does not name was dropped in passing.
  const refused = removed.filter(
    old =>
      old.role !== 'option' ||
      added.length === 0 ||
      isSwap(old, added) ||
      known.text.includes(nameOf(old).replace(/^-+/, '')),
  )
  return refused.length === 0 || refused.some(has)
}

/** Whether the present line already has the difference, or its output says as much. */
function isNeedless({ removed, added, folder }: Difference, ran: Ran, { symbol, text }: Symptom): boolean {
  if (folder !== undefined && folder !== ran.program.folder) return false
  if (added.length === 0)
    return removed.every(
      part => isRefusedWord(nameOf(part), symbol) || (part.text !== '--' && wordsIn(text).includes(nameOf(part))),
    )
  const own = partsOf(ran)
  const isOwn = ({ role, text }: Part): boolean =>
    own.some(
      part =>
        part.role === role && part.text.replace(/["']/g, '') === text.replace(/["']/g, '') && !isBarePattern(part),
    )
  if (
    added.every(part => isOwn(part) || (part.role === 'program' && ran.run?.command.launcher.join(' ') === part.text))
  )
    return true
  if (removed.some(isBarePattern)) return false
  const told = new Set(wordsIn(ran.shell.output))
  const typed = new Set(wordsIn(ran.shell.text))
  const isTold = (words: string[]): boolean =>
    words.some(word => told.has(word)) && words.every(word => told.has(word) || typed.has(word))
  return added.every(({ role, text }) => (role === 'setting' ? ran.shell.output.includes(text) : isTold(wordsIn(text))))
}

/** Whether this task has tried the other launcher, and it could not be started either. */
function wasRefused({ added }: Difference, { task }: HintContext): boolean {
  const names = added.filter(isOfLaunch).map(nameOf)
  if (names.length === 0) return false
  return task.steps
    .flatMap(ranIn)
    .some(({ errors: [error] }) => error && isRefusal(error) && names.includes(error.missing ?? ''))
}

/** What was run for one package, as in `:store:generate`, does not set up another. */
function servesPart({ text, folder }: Line, { failed }: Lesson, ran: Ran): boolean {
  const commands = commandsIn(text)
  const [then, now] = [failed.text, ran.shell.text].map(line => line.split(/[\s:]/)) as [string[], string[]]
  const projects = commands.flatMap(({ task = '' }) => task.split(':').slice(0, -1))
  if (projects.some(name => then.includes(name) && !now.includes(name))) return false
  const isPlaced = folder !== '' || commands.some(({ workspace, workFolder }) => workspace || workFolder)
  return (
    !isPlaced || baseName(failed.part) === baseName(partOf(ran)) || (folder !== '' && isWithin(partOf(ran), folder))
  )
}

/** Whether it is the failed tool's own fixer, the output names it, or the agent has run it since it last changed anything. */
function isKnownAlready(
  { text, purpose, isOwn }: Between,
  { shell, name, errors }: Ran,
  { task }: HintContext,
): boolean {
  if (purpose === 'fix' && !isOwn && [name, errors[0]?.tool].some(tool => wordsIn(text).includes(tool ?? '')))
    return true
  const command = text.split(' && ').at(-1) ?? text
  const gist = command.split(' ').filter(word => !word.startsWith('-'))
  if (gist.length > 1 && shell.output.includes(gist.slice(0, gist[0] === 'git' ? 2 : undefined).join(' '))) return true
  const changed = task.steps.findLastIndex(({ effects }) =>
    effects.some(effect => (effect.is === 'change' && effect.by !== 'command') || effect.is === 'tree'),
  )
  return task.steps.slice(Math.max(0, changed)).some(step => step.shell?.text.includes(command))
}

function wordsIn(text: string): string[] {
  return text.split(/[\s'"`‘’(),=[\]|]+|[.:](?=\s|$)|\/(?=-)/).filter(Boolean)
}
