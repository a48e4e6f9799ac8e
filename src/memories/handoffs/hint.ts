import { resumes } from '../../analysis/task/prompts.ts'
import { phrase } from '../../base/phrases.ts'
import { openByLog, openWorkIn, type Work } from '../../evidence/summaries/open-work.ts'
import { inOrder, latestSummaries, summariesOfSession } from '../../evidence/summaries/stored.ts'
import { isAbout, MOST_TRACED, worktreeOf } from '../../evidence/summaries/work.ts'
import { isRunning } from '../../store/running.ts'
import type { Adviser, Session, Sources } from '../kind.ts'
import { briefly, inFull } from './wording.ts'

/** A prompt with less of its subject in common with the work plainly starts another. */
const LEAST_IN_COMMON = 0.34
/** Less of each part is better than all of one part and none of the next. */
const SIZES = Array.from({ length: 48 }, (_, i) => 6 * 0.92 ** i)

export function handoffAdviser({ header, hasTools }: Session): Adviser {
  let isNew = !header.isSubagent
  let ahead: Promise<Work[]> | undefined
  // A resumed session has its own history to go by.
  const isResumed = ({ db }: Sources): boolean => summariesOfSession(db, header.id).length > 0
  return {
    async lookAhead({ memory }) {
      ahead = isNew && !isResumed(memory) ? leftOpen(memory, header.cwd) : undefined
      await ahead
    },
    async onPrompt({ memory, task, say }, prompt) {
      if (!isNew) return
      isNew = false
      if (task.turns.length > 1 || isResumed(memory)) return
      const open = await (ahead ?? leftOpen(memory, task.cwd))
      const takenUp =
        open.find(({ tasks }) => isAbout(prompt, tasks, LEAST_IN_COMMON)) ?? (resumes(prompt) ? open[0] : undefined)
      const work = takenUp ?? open.find(({ uncommitted, todos }) => uncommitted.length + todos.length > 0)
      if (!work) return
      const advice = {
        why: phrase('whyOpen'),
        memories: [...new Set([work.first.id, work.last.id])],
        topics: [],
        files: [...work.uncommitted, ...work.changed],
      }
      const other = open.find(one => one !== work)
      const opener = hasTools ? 'tmem_expand' : 'tmem inspect'
      if (takenUp && SIZES.some(size => say({ ...advice, wording: inFull(work, other, opener, size) }))) return
      say({ ...advice, wording: briefly(work, opener) })
    },
  }
}

async function leftOpen({ db, repo }: Sources, cwd: string): Promise<Work[]> {
  if (!repo) return openByLog(inOrder(db, latestSummaries(db, 'worktree', worktreeOf(cwd), MOST_TRACED)))
  return (await openWorkIn(db, repo)).filter(({ last }) => !isRunning(repo, last.sessionId))
}
