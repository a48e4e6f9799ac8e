import { addNote, removeNote } from '../../app/notes.ts'
import type { Memory } from '../../engine/memory.ts'
import { NOTE, type Note } from '../../memories/notes/record.ts'
import { allRecords } from '../../store/records.ts'
import type { Io, JsonOption } from '../io.ts'
import { columns, show } from '../show.ts'
import { repoPathOf, withMemory } from '../with-memory.ts'
import { withdrawalLines } from './forget.ts'

export function add(io: Io, words: string[], options: JsonOption & { path?: string }): Promise<void> {
  return withMemory(io, async memory => {
    const note = await addNote(memory, words.join(' '), options.path && globFromRoot(io, memory, options.path))
    const when = note.path ? `at the first edit in ${note.path}` : 'as a session starts'
    show(io, options, note, () => [`Noted as ${note.id.slice(0, 8)}. The agent hears it ${when}.`])
  })
}

export function list(io: Io, options: JsonOption): Promise<void> {
  const rowOf = ({ id, path, text }: Note): string[] => [id.slice(0, 8), path ?? '(everywhere)', text]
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

function globFromRoot(io: Io, memory: Memory, glob: string): string {
  const path = repoPathOf(io, memory, glob.includes('*') && !glob.includes('/') ? `**/${glob}` : glob)
  return path === `**/${glob}` ? glob : path || '**'
}
