import { answerOf } from '../../analysis/closings.ts'
import { dayOf } from '../../base/dates.ts'
import { phrase } from '../../base/phrases.ts'
import { clip, oneLine } from '../../base/text.ts'
import { traceOf } from '../../evidence/playbooks/traces.ts'
import { correctionOf } from '../../evidence/standing.ts'
import { SUMMARY } from '../../evidence/summaries/record.ts'
import { tasksOfErrorsIn } from '../../store/anchors.ts'
import { recordOf } from '../../store/records.ts'
import type { HintContext } from '../kind.ts'
import { LONGEST_PROMPT } from './match.ts'

const LONGEST_CONCLUSION = 450

/** For a prompt that quotes the same error as an earlier one, whose task left an answer but no playbook. */
export function recallConclusion({ memory: { db }, task, hasTold, isWrong, say }: HintContext, prompt: string): void {
  const [newest] = tasksOfErrorsIn(db, prompt.slice(0, LONGEST_PROMPT))
    .flatMap(id => (isWrong(id) || traceOf(db, id) ? [] : (recordOf(db, SUMMARY, id) ?? [])))
    .filter(earlier => earlier.sessionId !== task.sessionId)
    .map(earlier => ({
      ...earlier,
      conclusion: correctionOf(db, earlier, { has: isWrong })?.text ?? answerOf(earlier),
    }))
    .filter(({ conclusion }) => conclusion)
    .sort((a, b) => b.time - a.time)
  if (!newest || hasTold(newest.id)) return
  const { id, intent, conclusion, sessionId, time } = newest
  const files = newest.files.map(file => file.path)
  say({
    wording: {
      head: [
        `An earlier task here began with the same error: ${intent}`,
        `The agent said then, which is no proof: ${clip(oneLine(conclusion), LONGEST_CONCLUSION)}`,
      ],
      body: files.length > 0 ? [clip(`Changed: ${files.join(', ')}`, 120)] : [],
      foot: [`Task ${id}${time ? ` of ${dayOf(time)}` : ''}, from session ${sessionId}.`],
    },
    why: phrase('whyAsked'),
    memories: [id],
    topics: [id],
    files,
  })
}
