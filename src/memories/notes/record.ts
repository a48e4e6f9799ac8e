import * as v from 'valibot'
import { clip } from '../../base/text.ts'
import { id, line, list, time } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { faultOfGlob } from './glob.ts'

/** The longest that still fits a hint. */
export const LONGEST_NOTE = 600
export const MOST_GLOBS = 20

const glob = v.pipe(
  line,
  v.check(glob => !faultOfGlob(glob)),
)

const schema = v.object({
  id,
  time,
  text: line,
  /** A glob. Without one, the note is for the whole repository. */
  path: v.optional(glob),
  /** Apart from the first, so that a teammate's older tmem still reads the note. */
  otherPaths: v.optional(list(glob, MOST_GLOBS)),
  /** Where a prompt made it. */
  from: v.optional(v.object({ taskId: id, sessionId: line })),
})

/** A person's own words to the agent. */
export type Note = v.InferOutput<typeof schema>

export function globsOf({ path, otherPaths = [] }: Note): string[] {
  return path ? [path, ...otherPaths] : []
}

export const NOTE = defineRecords<Note>({
  name: 'note',
  table: 'notes',
  counted: { field: 'notes', label: 'Notes' },
  schema,
  identify: ({ id, time, from }) => ({ id, taskId: from?.taskId ?? '', time }),
  describe: note => ({
    title: note.text,
    sessionId: note.from?.sessionId,
    details: globsOf(note).map(text => ({ label: 'At', text, as: 'code' })),
  }),
  fit: note => ({ ...note, text: clip(note.text, LONGEST_NOTE) }),
  searchText: note => ({ title: note.text, names: globsOf(note).join(' '), body: '' }),
  source: 'person',
  isWordForWord: true,
  share(note, review) {
    // Nothing from a prompt is shared.
    if (note.from) return undefined
    for (const text of [note.text, ...globsOf(note)]) review.allow(text)
    return note
  },
})
