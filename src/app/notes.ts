import { redactDeep } from '../analysis/redact/index.ts'
import { TmemError } from '../base/errors.ts'
import { digest, oneLine, printable } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { shareAndWriteViews } from '../engine/save.ts'
import { faultOfGlob } from '../memories/notes/glob.ts'
import { LONGEST_NOTE, NOTE, type Note } from '../memories/notes/record.ts'
import { choose, writeChoices } from '../store/choices.ts'
import { forget } from '../store/forget.ts'
import { refuseWhileOff } from '../store/off.ts'
import { addRecord, allRecords, recordOf } from '../store/records.ts'

const SHORTEST_ID = 4

/** `glob` is relative to the repository's root. The same note twice is one note. */
export async function addNote(memory: Memory, given: string, glob?: string): Promise<Note> {
  const { store, db } = memory
  refuseWhileOff(memory.repo)
  const text = oneLine(printable(given))
  const path = glob
    ?.trim()
    .replaceAll('\\', '/')
    .replace(/^\.\/|(?<=.)\/$/g, '')
  if (text === '' || text.length > LONGEST_NOTE)
    throw new TmemError(`A note has 1 to ${LONGEST_NOTE} characters, and this one has ${text.length}`)
  const fault = path === undefined ? undefined : faultOfGlob(path)
  if (fault)
    throw new TmemError(`${JSON.stringify(glob)} is no path for a note: ${fault}`, 'Give one such as "src/db/**"')
  if ((await redactDeep(text)) !== text)
    throw new TmemError('That note seems to hold a secret, which tmem never stores', 'Say where it is kept instead')
  const id = digest('note', text, path ?? '')
  const note = { id, time: recordOf(db, NOTE, id)?.time ?? Date.now(), text, ...(path && { path }) }
  await writeChoices(store, () => {
    choose(db, 'forgotten', id, undefined)
    choose(db, 'wrong', id, undefined)
    addRecord(db, { type: NOTE, record: note })
  })
  await shareAndWriteViews(memory, [])
  return note
}

export async function removeNote(memory: Memory, prefix: string): Promise<{ note: Note; withdrawn: number }> {
  const nextStep = '"tmem note list" shows their ids'
  if (prefix.length < SHORTEST_ID) throw new TmemError(`Give at least ${SHORTEST_ID} characters of the id`, nextStep)
  const [note, another] = allRecords(memory.db, NOTE).filter(({ id }) => id.startsWith(prefix))
  if (!note || another)
    throw new TmemError(`${note ? 'Several notes match' : 'No note matches'} ${JSON.stringify(prefix)}`, nextStep)
  const withdrawn = await forget(memory.store, memory.repo, [note.id])
  await shareAndWriteViews(memory, [])
  return { note, withdrawn }
}
