import * as v from 'valibot'
import { clip } from '../../base/text.ts'
import { id, line, time } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { faultOfGlob } from './glob.ts'

/** The longest that still fits a hint. */
export const LONGEST_NOTE = 600

const schema = v.object({
  id,
  time,
  text: line,
  /** A glob. Without one, the note is for the whole repository. */
  path: v.optional(
    v.pipe(
      line,
      v.check(glob => !faultOfGlob(glob)),
    ),
  ),
  /** Where a prompt made it. */
  from: v.optional(v.object({ taskId: id, sessionId: line })),
})

/** A person's own words to the agent. */
export type Note = v.InferOutput<typeof schema>

export const NOTE = defineRecords<Note>({
  name: 'note',
  table: 'notes',
  counted: { field: 'notes', label: 'Notes' },
  schema,
  identify: ({ id, time, from }) => ({ id, taskId: from?.taskId ?? '', time }),
  describe: ({ text, path, from }) => ({
    title: text,
    sessionId: from?.sessionId,
    details: path ? [{ label: 'At', text: path, as: 'code' }] : [],
  }),
  fit: note => ({ ...note, text: clip(note.text, LONGEST_NOTE) }),
  searchText: ({ text, path = '' }) => ({ title: text, names: path, body: '' }),
  source: 'person',
  share(note, review) {
    // Nothing from a prompt is shared.
    if (note.from) return undefined
    for (const text of [note.text, note.path ?? '']) review.allow(text)
    return note
  },
})
