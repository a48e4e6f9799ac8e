import { commandsIn } from '../analysis/command/plan.ts'
import { whyUnsafe } from '../analysis/command/safety.ts'
import { isUnknown } from '../analysis/command/tools.ts'
import { isOutside, RepoPaths } from '../analysis/paths.ts'
import { redactDeep } from '../analysis/redact/index.ts'
import { TmemError } from '../base/errors.ts'
import { phrase } from '../base/phrases.ts'
import { oneLine } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { saveWritten, shareAndWriteViews } from '../engine/save.ts'
import { isFolderInTree } from '../git/tree.ts'
import { allFacts } from '../memories/facts/known.ts'
import { factId } from '../memories/facts/learn.ts'
import { LONGEST_COMMAND, PIN, type Pin } from '../memories/facts/record.ts'
import { takeBack } from '../store/forget.ts'
import { recordOf } from '../store/records.ts'

interface PinOptions {
  purpose?: string | undefined
  /** From the repository's root. */
  folder?: string | undefined
  insteadOf?: string[]
}

/** A person's word that a command works here. It holds whatever sessions show. */
export async function pinFact(memory: Memory, text: string, options: PinOptions): Promise<Pin> {
  const { repo } = memory
  const command = text.trim()
  const folder = new RepoPaths(repo.root).of(repo.root, options.folder || '.')
  const given = {
    command,
    purpose: options.purpose ?? purposeOf(command),
    insteadOf: options.insteadOf?.map(oneLine) ?? [],
  }
  if (command === '' || command.length > LONGEST_COMMAND)
    throw new TmemError(phrase('pinLength', { most: LONGEST_COMMAND }))
  if (!/^[\p{L}\p{N} -]{1,30}$/u.test(given.purpose))
    throw new TmemError('The purpose is a word or two, such as "test"')
  if (isOutside(folder) || !isFolderInTree(repo, folder))
    throw new TmemError(phrase('pinFolder', { folder: options.folder ?? '' }))
  if (JSON.stringify(await redactDeep(given)) !== JSON.stringify(given)) {
    throw new TmemError(phrase('pinSecret'))
  }
  const risk = whyUnsafe(command)
  if (risk) throw new TmemError(phrase('pinRisk', { risk }))
  return save(memory, { id: factId(folder, command), folder, ...given })
}

/** Pins a fact that was learned, word for word as it ran. */
export async function pinKnownFact(memory: Memory, id: string): Promise<Pin> {
  const fact = allFacts(memory.db).find(known => known.id === id)
  if (!fact) throw new TmemError(`No fact has the id ${JSON.stringify(id)}`)
  const { ran, command, purpose, folder, insteadOf } = fact
  return save(memory, { id, command: ran ?? command, purpose, folder, insteadOf })
}

/** What sessions showed of the command stays. Returns how many shared records were withdrawn. */
export async function unpinFact(memory: Memory, id: string): Promise<number> {
  if (!recordOf(memory.db, PIN, id)) throw new TmemError('That fact is not pinned')
  const withdrawn = await takeBack(memory.store, memory.repo, PIN, [id])
  await shareAndWriteViews(memory, [])
  return withdrawn
}

async function save(memory: Memory, pin: Pin): Promise<Pin> {
  await saveWritten(memory, { type: PIN, record: pin })
  return pin
}

function purposeOf(command: string): string {
  const purpose = commandsIn(command).at(-1)?.purpose
  return !purpose || isUnknown(purpose) ? 'run' : purpose
}
