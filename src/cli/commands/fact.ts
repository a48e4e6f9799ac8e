import { planOf } from '../../analysis/command/plan.ts'
import { isSafeToOffer } from '../../analysis/command/safety.ts'
import { isOutside, RepoPaths } from '../../analysis/paths.ts'
import { redactDeep } from '../../analysis/redact/index.ts'
import { TmemError } from '../../base/errors.ts'
import { oneLine, plural } from '../../base/text.ts'
import { shareAndWriteViews } from '../../engine/save.ts'
import { existsInTree } from '../../git/tree.ts'
import { allFacts, type KnownFact } from '../../memories/facts/known.ts'
import { factId } from '../../memories/facts/learn.ts'
import { LONGEST_COMMAND, PIN } from '../../memories/facts/record.ts'
import { choose, writeChoices } from '../../store/choices.ts'
import { forget } from '../../store/forget.ts'
import { addRecord } from '../../store/records.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'
import { withdrawalLines } from './forget.ts'

export function addFact(
  io: Io,
  text: string,
  options: JsonOption & { purpose?: string; folder?: string; insteadOf?: string[] },
): Promise<void> {
  return withMemory(io, async memory => {
    const { store, db, repo } = memory
    const command = text.trim()
    const folder = options.folder ? repoPathOf(io, memory, options.folder) : ''
    const given = {
      command,
      purpose: options.purpose ?? purposeOf(command),
      insteadOf: options.insteadOf?.map(oneLine) ?? [],
    }
    if (command === '' || command.length > LONGEST_COMMAND)
      throw new TmemError(`A fact is a command of 1 to ${LONGEST_COMMAND} characters`)
    if (!/^[\p{L}\p{N} -]{1,30}$/u.test(given.purpose))
      throw new TmemError('--purpose takes a word or two, such as "test"')
    if (isOutside(folder) || !existsInTree(repo, folder))
      throw new TmemError(`${options.folder} is no folder of this repository`)
    if (JSON.stringify(await redactDeep(given)) !== JSON.stringify(given)) {
      throw new TmemError(
        'That command seems to hold a secret, which tmem never stores',
        'Name a variable such as $TOKEN in its place',
      )
    }
    if (!isSafeToOffer(command))
      throw new TmemError(
        'tmem never offers a command that deletes, publishes, skips checks, pipes or redirects',
        'Put it in a script of the repository, and pin that',
      )
    const pin = { id: factId(folder, command), folder, ...given }
    await writeChoices(store, () => {
      choose(db, 'forgotten', pin.id, undefined)
      addRecord(db, { type: PIN, record: pin })
    })
    await shareAndWriteViews(memory, [])
    show(io, options, pin, () => [`Pinned ${pin.id.slice(0, 8)}, for ${pin.purpose}: ${command}`])
  })
}

export function removeFact(io: Io, name: string, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const facts = allFacts(memory.db)
    const byCommand = facts.filter(({ command }) => command === name.trim())
    const [fact, another] =
      byCommand.length > 0 ? byCommand : facts.filter(({ id }) => name !== '' && id.startsWith(name))
    if (!fact || another)
      throw new TmemError(
        `${fact ? 'Several facts match' : 'No fact matches'} ${JSON.stringify(name)}`,
        '"tmem fact list" shows their ids',
      )
    const withdrawn = await forget(memory.store, memory.repo, [fact.id])
    await shareAndWriteViews(memory, [])
    show(io, options, { removed: fact.id, withdrawn }, () => [
      `Removed ${fact.command}. It is not learned again unless you pin it.`,
      ...withdrawalLines(withdrawn),
    ])
  })
}

export function listFacts(io: Io, options: JsonOption): Promise<void> {
  return withMemory(io, ({ db }) =>
    show(io, options, allFacts(db), facts =>
      facts.length > 0 ? columns(facts.map(rowOf)) : ['No facts yet. Checks that pass in DSH become facts.'],
    ),
  )
}

function rowOf({ id, purpose, command, folder, insteadOf, pinned, sessions }: KnownFact): string[] {
  const notes = [folder && `in ${folder}`, insteadOf.length > 0 && `not ${insteadOf.join(' or ')}`].filter(Boolean)
  return [
    id.slice(0, 8),
    purpose,
    pinned ? 'pinned' : plural(sessions, 'session'),
    notes.length > 0 ? `${command}  (${notes.join('; ')})` : command,
  ]
}

function purposeOf(command: string): string {
  const purpose = planOf(command, '/', 'bash', new RepoPaths('/')).parts.findLast(part => part.is === 'command')
    ?.command.purpose
  return !purpose || purpose === 'script' || purpose === 'other' ? 'run' : purpose
}
