import { pinFact, unpinFact } from '../../app/facts.ts'
import { TmemError } from '../../base/errors.ts'
import { plural } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { allFacts, type KnownFact } from '../../memories/facts/known.ts'
import { openingOf } from '../../memories/facts/opening.ts'
import { isChosen } from '../../store/choices.ts'
import type { Db } from '../../store/db.ts'
import { forget } from '../../store/forget.ts'
import { columns, type MemoryCli, withdrawalLines } from '../io.ts'

export async function addFact(
  cli: MemoryCli,
  text: string,
  options: { purpose?: string; folder?: string; insteadOf?: string[] },
): Promise<void> {
  const folder = options.folder && cli.pathOf(options.folder)
  const pin = await pinFact(cli.memory, text, { ...options, folder })
  cli.show(pin, () => [`Pinned ${pin.id.slice(0, 8)}, for ${pin.purpose}: ${pin.command}`])
}

export async function removeFact(cli: MemoryCli, name: string): Promise<void> {
  const { memory } = cli
  const fact = factNamed(memory.db, name)
  const withdrawn = await forget(memory.store, memory.repo, [fact.id])
  await shareAndWriteViews(memory, [])
  cli.show({ removed: fact.id, withdrawn }, () => [
    `Removed ${fact.command}. It is not learned again unless you pin it.`,
    ...withdrawalLines(withdrawn),
  ])
}

export async function unpin(cli: MemoryCli, name: string): Promise<void> {
  const { id, command } = factNamed(cli.memory.db, name)
  const withdrawn = await unpinFact(cli.memory, id)
  cli.show({ unpinned: id, withdrawn }, () => [`Unpinned ${command}.`, ...withdrawalLines(withdrawn)])
}

export async function listFacts(cli: MemoryCli, options: { all?: boolean }): Promise<void> {
  const isWrong = (id: string): boolean => isChosen(cli.memory.db, 'wrong', id)
  const { ways, recipe, facts } = await openingOf(cli.memory, isWrong)
  const all = allFacts(cli.memory.db)
  const listed = options.all ? all : facts.flatMap(({ id }) => all.find(fact => fact.id === id) ?? [])
  const rest = all.length - listed.length
  const lines = [
    ...columns([
      ...ways.map(({ lesson, text }) => [
        lesson.id.slice(0, 8),
        'way',
        plural(lesson.proofs, 'session'),
        text.replace(/^- /, ''),
      ]),
      ...listed.map(rowOf),
    ]),
    ...(recipe ? [recipe.text] : []),
    ...(rest > 0 ? [`${plural(rest, 'more fact is', 'more facts are')} kept and not told; --all lists them.`] : []),
  ]
  cli.show(listed, () => (lines.length > 0 ? lines : ['No facts yet. Checks that pass in DSH become facts.']))
}

function factNamed(db: Db, name: string): KnownFact {
  const facts = allFacts(db)
  const byCommand = facts.filter(({ command, ran }) => command === name.trim() || ran === name.trim())
  const [fact, another] =
    byCommand.length > 0 ? byCommand : facts.filter(({ id }) => name !== '' && id.startsWith(name))
  if (!fact || another)
    throw new TmemError(
      `${fact ? 'Several facts match' : 'No fact matches'} ${JSON.stringify(name)}`,
      '"tmem fact list" shows their ids',
    )
  return fact
}

function rowOf({ id, purpose, command, ran, folder, insteadOf, pinned, sessions }: KnownFact): string[] {
  const notes = [
    folder && `in ${folder}`,
    insteadOf.length > 0 && `not ${insteadOf.join(' or ')}`,
    !ran && 'stored in part, so not given',
  ].filter(Boolean)
  return [
    id.slice(0, 8),
    purpose,
    pinned ? 'pinned' : plural(sessions, 'session'),
    notes.length > 0 ? `${ran ?? command}  (${notes.join('; ')})` : (ran ?? command),
  ]
}
