import { addNote, editNote, removeNote, type SavedNote } from '../../app/notes.ts'
import { dayOf } from '../../base/dates.ts'
import { TmemError } from '../../base/errors.ts'
import { globsOf, NOTE } from '../../memories/notes/record.ts'
import { allRecords } from '../../store/records.ts'
import { columns, type MemoryCli, withdrawalLines } from '../io.ts'

type NoteOptions = { path?: string[]; everywhere?: boolean }

export async function add(cli: MemoryCli, words: string[], options: NoteOptions): Promise<void> {
  const globs = options.path?.map(glob => globFromRoot(cli, glob))
  cli.show(await addNote(cli.memory, words.join(' '), globs), savedLines)
}

export async function edit(cli: MemoryCli, prefix: string, words: string[], options: NoteOptions): Promise<void> {
  if (words.length === 0 && !options.path && !options.everywhere)
    throw new TmemError('Nothing to change was given', 'Give the new text, --path or --everywhere')
  const globs = options.everywhere ? [] : options.path?.map(glob => globFromRoot(cli, glob))
  const note = await editNote(cli.memory, prefix, { text: words.length > 0 ? words.join(' ') : undefined, globs })
  cli.show(note, () => [...savedLines(note), ...withdrawalLines(note.withdrawn)])
}

export function list(cli: MemoryCli): void {
  const notes = allRecords(cli.memory.db, NOTE)
  const rows = notes.map(note => [
    note.id.slice(0, 8),
    dayOf(note.time),
    globsOf(note).join(', ') || '(everywhere)',
    note.text,
  ])
  cli.show(notes, () => (notes.length > 0 ? columns(rows) : ['No notes yet. "tmem note add" writes one.']))
}

export async function remove(cli: MemoryCli, prefix: string): Promise<void> {
  const { note, withdrawn } = await removeNote(cli.memory, prefix)
  cli.show({ removed: note.id, withdrawn }, () => [`Removed: ${note.text}`, ...withdrawalLines(withdrawn)])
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

function globFromRoot(cli: MemoryCli, glob: string): string {
  if (!glob.trim()) return glob
  const path = cli.pathOf(glob.includes('*') && !glob.includes('/') ? `**/${glob}` : glob)
  return path === `**/${glob}` ? glob : path || '**'
}
