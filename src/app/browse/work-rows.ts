import { gistLineOf } from '../../analysis/task/title.ts'
import { clip } from '../../base/text.ts'
import { PLAYBOOK } from '../../evidence/playbooks/record.ts'
import { correctionOf } from '../../evidence/standing.ts'
import { SUMMARY, type Summary } from '../../evidence/summaries/record.ts'
import { COMPACTED_STEP } from '../../memories/compacted-steps/record.ts'
import type { Db } from '../../store/db.ts'
import { recordsIn } from '../../store/record-type.ts'
import { entryOf, recordOf } from '../../store/records.ts'
import { onClock } from './clock.ts'
import type { Item, Work } from './shapes.ts'

type WorkItem = Pick<Item, 'summary' | 'correction' | 'description'> & { row: Work }

const LONGEST = { gist: 300, output: 10_000 }

/** A task's row with what its page shows. A teammate's task has only a playbook here. */
export function workItemOf(db: Db, id: string, wrong: Set<string>): WorkItem | undefined {
  const state = wrong.has(id) ? 'wrong' : 'active'
  const summary = recordOf(db, SUMMARY, id)
  if (summary) {
    const correction = correctionOf(db, summary, wrong)
    return { summary, correction, row: { ...rowOf(summary, correction?.text ?? summary.conclusion), state } }
  }
  const entry = entryOf(db, id)
  if (!entry) return undefined
  const [[playbook], [step]] = [recordsIn([entry], PLAYBOOK), recordsIn([entry], COMPACTED_STEP)]
  const { details, ...description } = entry.type.describe(entry.record, db)
  return {
    description: { ...description, details: details.map(one => ({ ...one, text: clip(one.text, LONGEST.output) })) },
    row: {
      ...{ id, state, branch: '', gist: '', steps: 0, fileCount: playbook?.files.length ?? 0 },
      kind: playbook ? 'shared' : step ? 'step' : 'record',
      title: clip(step?.label ?? description.title, LONGEST.gist),
      time: onClock(entry.type.identify(entry.record).time),
      checks: playbook ? 'green' : undefined,
    },
  }
}

function rowOf(task: Summary, answer: string): Omit<Work, 'state'> {
  return {
    kind: task.isSubagent ? 'subagent' : 'task',
    id: task.id,
    title: task.intent,
    time: onClock(task.time),
    branch: task.branch,
    gist: clip(gistLineOf(answer), LONGEST.gist),
    fileCount: task.files.length,
    steps: task.stepCount,
    checks: task.checks.some(({ state }) => state === 'red') ? 'red' : task.verified ? 'green' : undefined,
  }
}
