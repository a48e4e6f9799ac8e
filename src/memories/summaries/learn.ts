import { diffText } from '../../analysis/diff-text.ts'
import { clipMiddle } from '../../analysis/task/account.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { titleOf } from '../../analysis/task/title.ts'
import { clip } from '../../base/text.ts'
import { LONGEST, MOST, type Summary } from '../../evidence/summaries/record.ts'
import { withoutBytes } from '../../evidence/summaries/request.ts'
import { reportsIdOf } from '../../evidence/summaries/stored.ts'
import { isChosen } from '../../store/choices.ts'
import type { LearnContext } from '../kind.ts'
import { checksOf } from './checks.ts'
import { placeOf } from './place.ts'
import { slice } from './slice.ts'
import { isVerified } from './verified.ts'
import { sourcesOf, wordsOf } from './words.ts'

/** Text is first cut this far past its limit, so that a secret across the limit is still whole when it is sought. */
const MARGIN = 8000

/** With a working tree, the changes are traced to their symbols. */
export async function summarise(analysis: TaskAnalysis, context: LearnContext): Promise<Summary> {
  const { task, netEdits } = analysis
  const prompt = withoutBytes(clipMiddle(task.prompt, LONGEST.prompt + 3 * MARGIN))
  const words = wordsOf(analysis)
  const place = await placeOf(analysis, context)
  const symbolsIn = (path: string): string[] =>
    context.guards.find(guard => guard.path === path)?.symbols.map(({ name }) => name) ?? []
  return {
    id: task.id,
    sessionId: task.sessionId,
    isSubagent: task.isSubagent,
    parentId: task.parentId,
    time: task.time,
    lastTime: task.lastTime,
    ...place,
    intent: titleOf({ prompt, ...place }, words.conclusion, netEdits.files.length > 0),
    prompt,
    ...words,
    ...(context.db && isChosen(context.db, 'forgotten', reportsIdOf(task.id)) && { reports: [] }),
    sources: sourcesOf(analysis),
    checks: checksOf(analysis).slice(0, MOST.checks),
    stepCount: task.steps.length,
    steps: slice(analysis),
    files: netEdits.files.map(({ path, op }) => ({ path, op, symbols: symbolsIn(path) })),
    diff: clip(diffText(netEdits.files), LONGEST.diff + MARGIN),
    verified: isVerified(analysis),
  }
}
