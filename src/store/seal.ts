import { REDACTED, redactDeep } from '../analysis/redact/index.ts'
import type { Lesson, Repair } from '../memories/summaries/record.ts'
import { clip, oneLine } from '../base/text.ts'

const LONGEST = { intent: 120, line: 240, prompt: 4000, diff: 8000, fix: 6000 }
/** Text is first cut this far past its limit, so that a secret across the limit is still whole when it is sought. */
const MARGIN = 8000

/** A lesson as it may be stored or shown: secrets go first, and only then is text cut to size. */
export async function seal(lesson: Lesson): Promise<Lesson> {
  const { prompt, diff } = lesson.summary
  const { summary, playbook, repairs, facts } = await redactDeep({
    ...lesson,
    summary: {
      ...lesson.summary,
      prompt: clip(prompt, LONGEST.prompt + MARGIN),
      diff: clip(diff, LONGEST.diff + MARGIN),
    },
    repairs: lesson.repairs.filter(({ fix }) => JSON.stringify(fix).length <= LONGEST.fix),
  })
  const intent = clip(summary.intent, LONGEST.intent)
  const cutSteps = <Step extends { text: string }>(steps: Step[]): Step[] =>
    steps.map(step => ({ ...step, text: line(step.text) }))
  return {
    summary: {
      ...summary,
      intent,
      prompt: clip(summary.prompt, LONGEST.prompt),
      diff: clip(summary.diff, LONGEST.diff),
      steps: cutSteps(summary.steps),
    },
    playbook: playbook && {
      ...playbook,
      intent,
      steps: cutSteps(playbook.steps),
      errors: playbook.errors.map(line),
      guards: playbook.guards.map(guard => (guard.text?.includes(REDACTED) ? { ...guard, text: undefined } : guard)),
    },
    repairs: repairs.filter(isStillUsable).map(repair => ({
      ...repair,
      failed: { ...repair.failed, command: line(repair.failed.command) },
      error: { ...repair.error, message: line(repair.error.message), files: repair.error.files.slice(0, 10) },
      provenBy: line(repair.provenBy),
    })),
    facts: facts.filter(fact => !fact.command.includes(REDACTED) && fact.command.length <= LONGEST.line),
  }
}

function line(text: string): string {
  return clip(oneLine(text), LONGEST.line)
}

/** A command without its secret would not work. */
function isStillUsable({ fix }: Repair): boolean {
  return fix.kind === 'edit' || !JSON.stringify(fix.kind === 'substitute' ? fix.to : fix).includes(REDACTED)
}
