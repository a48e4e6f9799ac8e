import { addNote, editNote, removeNote, type SavedNote } from '../../app/notes.ts'
import { dayOf } from '../../base/dates.ts'
import { TmemError } from '../../base/errors.ts'
import type { Memory } from '../../engine/memory.ts'
import { globsOf, NOTE, type Note } from '../../memories/notes/record.ts'
import { allRecords } from '../../store/records.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'
import { withdrawalLines } from './forget.ts'

type NoteOptions = JsonOption & { path?: string[]; everywhere?: boolean }

export function add(io: Io, words: string[], options: NoteOptions): Promise<void> {
  return withMemory(io, async memory => {
    const globs = options.path?.map(glob => globFromRoot(io, memory, glob))
    show(io, options, await addNote(memory, words.join(' '), globs), savedLines)
  })
}

export function edit(io: Io, prefix: string, words: string[], options: NoteOptions): Promise<void> {
  if (words.length === 0 && !options.path && !options.everywhere)
    throw new TmemError('Nothing to change was given', 'Give the new text, --path or --everywhere')
  return withMemory(io, async memory => {
    const globs = options.everywhere ? [] : options.path?.map(glob => globFromRoot(io, memory, glob))
    const note = await editNote(memory, prefix, { text: words.length > 0 ? words.join(' ') : undefined, globs })
    show(io, options, note, () => [...savedLines(note), ...withdrawalLines(note.withdrawn)])
  })
}

export function list(io: Io, options: JsonOption): Promise<void> {
  const rowOf = (note: Note): string[] => [
    note.id.slice(0, 8),
    dayOf(note.time),
    globsOf(note).join(', ') || '(everywhere)',
    note.text,
  ]
  return withMemory(io, ({ db }) =>
    show(io, options, allRecords(db, NOTE), notes =>
      notes.length > 0 ? columns(notes.map(rowOf)) : ['No notes yet. "tmem note add" writes one.'],
    ),
  )
}

export function remove(io: Io, prefix: string, options: JsonOption): Promise<void> {
  return withMemory(io, async memory => {
    const { note, withdrawn } = await removeNote(memory, prefix)
    show(io, options, { removed: note.id, withdrawn }, () => [`Removed: ${note.text}`, ...withdrawalLines(withdrawn)])
  })
}

function savedLines(note: SavedNote): string[] {
  const when = note.path ? `at its first read or edit in ${globsOf(note).join(' or ')}` : 'as a session starts'
  return [
    `Noted as ${note.id.slice(0, 8)}. The agent hears it ${when}.`,
    ...note.unmatched.map(
      glob => `${glob} matches no file yet. If that is a slip, "tmem note edit" takes a new --path.`,
    ),
  ]
}

function globFromRoot(io: Io, memory: Memory, glob: string): string {
  if (!glob.trim()) return glob
  const path = repoPathOf(io, memory, glob.includes('*') && !glob.includes('/') ? `**/${glob}` : glob)
  return path === `**/${glob}` ? glob : path || '**'
}
