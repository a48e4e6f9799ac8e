import * as v from 'valibot'
import { clipMiddle } from '../../analysis/task/account.ts'
import { clip, oneLine } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import { evidence } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { recordsOfTask, removeRecords } from '../../store/records.ts'

const LONGEST_LABEL = 2000
const LONGEST_OUTPUT = 128 * 1024
const KEPT_CHARS = 32 * 1024 * 1024
const KEPT_MS = 14 * 24 * 3600 * 1000

const schema = v.object({
  ...evidence,
  id: v.string(),
  n: v.number(),
  label: v.string(),
  failed: v.boolean(),
  /** What the tool printed; for an edit, its diff. */
  output: v.string(),
})

/** A step that a compaction took from the model's sight. Its time is the compaction's. */
export type CompactedStep = v.InferOutput<typeof schema>

export const COMPACTED_STEP = defineRecords<CompactedStep>({
  name: 'compacted step',
  table: 'compacted_steps',
  counted: { field: 'episodes', label: 'Compacted steps' },
  schema,
  identify: step => step,
  describe: ({ n, label, output, sessionId }) => ({
    title: `Step ${n}: ${clip(oneLine(label), 200)}`,
    sessionId,
    details: [{ label: 'Output', text: output, as: 'code' }],
  }),
  fit: step => ({ ...step, label: clip(step.label, LONGEST_LABEL), output: clipMiddle(step.output, LONGEST_OUTPUT) }),
  columns: { size: step => step.label.length + step.output.length },
  searchText: ({ label, output }) => ({ title: '', names: label, body: output }),
  source: 'session',
})

export function expireCompactedSteps(db: Db): void {
  const tooOld = `id IN (
    SELECT id FROM (SELECT id, time, sum(size) OVER (ORDER BY time DESC, id) AS newer FROM compacted_steps)
    WHERE time < ? OR newer > ?)`
  removeRecords(db, [COMPACTED_STEP], tooOld, Date.now() - KEPT_MS, KEPT_CHARS)
}

export function compactedStepsOfTask(db: Db, taskId: string): CompactedStep[] {
  return recordsOfTask(db, COMPACTED_STEP, taskId).sort((a, b) => a.n - b.n)
}
