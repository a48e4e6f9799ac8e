import { isAbsolute } from 'node:path'
import type { Memory } from '../../engine/memory.ts'
import type { RequestContext } from '../../engine/worker/serve.ts'
import { pathsUnder } from '../../git/repo-paths.ts'
import { rootOf } from '../../git/tree.ts'
import { hintsOfSession } from '../../store/browsing.ts'
import { isOff, setOff } from '../../store/off.ts'
import { pinFact, pinKnownFact, unpinFact } from '../facts.ts'
import { forgetIds } from '../forget.ts'
import { addNote, editNote } from '../notes.ts'
import { markWrong } from '../wrong.ts'
import { hintView } from './hints.ts'
import type { Answers, LiveQuestions } from './shapes.ts'

export function liveAnswers(memory: Memory, { sessionId, cwd, openHints }: RequestContext): Answers<LiveQuestions> {
  const { db, repo } = memory
  const fromRoot = (path: string): string =>
    isAbsolute(path) ? pathsUnder(repo.root, rootOf(cwd)).of(repo.root, path) : path
  return {
    sessionHints() {
      // What followed the hints of a running turn is stored only as that ends.
      const open = new Map(openHints().map(({ id, outcomes }) => [id, { outcomes }]))
      const hints = hintsOfSession(db, sessionId).map(hint => hintView(db, { ...hint, ...open.get(hint.id) }))
      return { hints, isOff: isOff(repo) }
    },
    forget: ({ ids }) => forgetIds(memory, ids),
    mark: ({ ids, isWrong }) => markWrong(memory, ids, isWrong).then(() => null),
    async pin({ ids, isPinned }) {
      let withdrawn = 0
      for (const id of ids) {
        if (isPinned) await pinKnownFact(memory, id)
        else withdrawn += await unpinFact(memory, id)
      }
      return { withdrawn }
    },
    addPin: ({ command, folder }) => pinFact(memory, command, { folder: fromRoot(folder) }).then(() => null),
    async note({ id, text, paths }) {
      const globs = paths.map(path => fromRoot(path) || '**')
      const { unmatched } = await (id ? editNote(memory, id, { text, globs }) : addNote(memory, text, globs))
      return { unmatched }
    },
    switch({ isOff }) {
      setOff(repo, isOff)
      return null
    },
  }
}
