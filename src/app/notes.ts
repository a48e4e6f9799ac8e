import { redactDeep } from '../analysis/redact/index.ts'
import { TmemError } from '../base/errors.ts'
import { phrase } from '../base/phrases.ts'
import { digest, oneLine, printable } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { saveWritten, shareAndWriteViews } from '../engine/save.ts'
import { fieldsOf, type Repo, tryGit } from '../git/git.ts'
import { linksAt, namesOf } from '../git/symlinks.ts'
import { existsInTree } from '../git/tree.ts'
import { covers, faultOfGlob, fixedStartOf } from '../memories/notes/glob.ts'
import { globsOf, LONGEST_NOTE, MOST_GLOBS, NOTE, type Note } from '../memories/notes/record.ts'
import { forget } from '../store/forget.ts'
import { allRecords, recordOf } from '../store/records.ts'

const SHORTEST_ID = 4

/** `unmatched` are those of its globs that match no file. They may be meant for files to come. */
export type SavedNote = Note & { unmatched: string[] }

/** The globs start at the repository's root. The same note twice is one note. */
export async function addNote(memory: Memory, given: string, givenGlobs: string[] = []): Promise<SavedNote> {
  const text = oneLine(printable(given))
  const globs = [...new Set(givenGlobs.map(checkedGlob))].sort()
  if (text === '' || text.length > LONGEST_NOTE)
    throw new TmemError(phrase('noteLength', { most: LONGEST_NOTE, n: text.length }))
  if (globs.length > MOST_GLOBS) throw new TmemError(phrase('notePaths', { most: MOST_GLOBS, n: globs.length }))
  if ((await redactDeep(text)) !== text) throw new TmemError(phrase('noteSecret'))
  const [path, ...otherPaths] = globs
  const id = digest('note', text, globs.join('\n'))
  const time = recordOf(memory.db, NOTE, id)?.time ?? Date.now()
  const note = { id, time, text, ...(path && { path }), ...(otherPaths.length > 0 && { otherPaths }) }
  await saveWritten(memory, { type: NOTE, record: note })
  return { ...note, unmatched: await unmatchedAmong(memory.repo, globs) }
}

/** An id stands for the words and the paths, so the note gets a new one, and the old one is withdrawn from the team. */
export async function editNote(
  memory: Memory,
  prefix: string,
  { text, globs }: { text?: string | undefined; globs?: string[] | undefined },
): Promise<SavedNote & { withdrawn: number }> {
  const old = noteStarting(memory, prefix)
  const note = await addNote(memory, text ?? old.text, globs ?? globsOf(old))
  return { ...note, withdrawn: note.id === old.id ? 0 : (await removeNote(memory, old.id)).withdrawn }
}

export async function removeNote(memory: Memory, prefix: string): Promise<{ note: Note; withdrawn: number }> {
  const note = noteStarting(memory, prefix)
  const withdrawn = await forget(memory.store, memory.repo, [note.id])
  await shareAndWriteViews(memory, [])
  return { note, withdrawn }
}

function noteStarting({ db }: Memory, prefix: string): Note {
  const nextStep = '"tmem note list" shows their ids'
  if (prefix.length < SHORTEST_ID) throw new TmemError(`Give at least ${SHORTEST_ID} characters of the id`, nextStep)
  const [note, another] = allRecords(db, NOTE).filter(({ id }) => id.startsWith(prefix))
  if (note && !another) return note
  throw new TmemError(`${note ? 'Several notes match' : 'No note matches'} ${JSON.stringify(prefix)}`, nextStep)
}

function checkedGlob(given: string): string {
  const glob = given
    .trim()
    .replaceAll('\\', '/')
    .replace(/^\.\/|(?<=.)\/$/g, '')
  const fault = faultOfGlob(glob)
  if (!fault) return glob
  throw new TmemError(phrase('noteGlob', { glob: JSON.stringify(given), fault }))
}

async function unmatchedAmong(repo: Repo, globs: string[]): Promise<string[]> {
  const unmatched: string[] = []
  for (const glob of globs) {
    const start = glob.includes('/') || existsInTree(repo, glob) ? fixedStartOf(glob) : ''
    const links = linksAt(repo, [start])
    // A note may be on generated files, but only a folder that it names is worth the search for ignored ones.
    const where = start ? ['--', links[0]?.[1] ?? start] : ['--exclude-standard']
    const files = fieldsOf((await tryGit(repo, ['ls-files', '-z', '--cached', '--others', ...where])) ?? '')
    if (!files.some(file => namesOf(file, links).some(name => covers(glob, name)))) unmatched.push(glob)
  }
  return unmatched
}
