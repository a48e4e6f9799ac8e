import * as v from 'valibot'
import { clip } from '../../base/text.ts'
import { id, line, list, path, time } from '../../store/fields.ts'
import { defineRecords, type Entry, recordsIn } from '../../store/record-type.ts'
import { asLine } from '../wording.ts'

export const LONGEST = { intent: 120, prompt: 4000, diff: 8000 }

export const role = v.picklist(['read', 'edit', 'repair', 'verify'])
export const changedFile = v.object({ path, op: v.picklist(['create', 'update', 'delete']), symbols: list(line, 50) })

const keptStep = v.object({
  n: v.number(),
  /** The step's place in its task, from 1. */
  position: v.number(),
  role,
  /** The check, or the failure; empty for a read or an edit, which have files. */
  text: line,
  files: v.array(v.string()),
})

const schema = v.object({
  /** The task's id. */
  id,
  sessionId: line,
  time,
  intent: line,
  /** The start of the prompt, for search. */
  prompt: v.string(),
  stepCount: v.number(),
  steps: v.array(keptStep),
  files: v.array(changedFile),
  diff: v.string(),
  verified: v.boolean(),
})

export type Role = v.InferOutput<typeof role>
export type KeptStep = v.InferOutput<typeof keptStep>
/** A task cut down to what lasted. It never leaves this machine. */
export type Summary = v.InferOutput<typeof schema>

export const SUMMARY = defineRecords<Summary>({
  name: 'summary',
  table: 'summaries',
  counted: { field: 'tasks', label: 'Tasks' },
  schema,
  identify: ({ id, time }) => ({ id, taskId: id, time }),
  describe: ({ intent, sessionId, files, diff }) => ({
    title: intent,
    sessionId,
    files: files.map(file => file.path),
    details: [{ label: 'Diff', text: diff, as: 'diff' }],
  }),
  fit: summary => ({
    ...summary,
    intent: clip(summary.intent, LONGEST.intent),
    prompt: clip(summary.prompt, LONGEST.prompt),
    diff: clip(summary.diff, LONGEST.diff),
    steps: summary.steps.map(step => ({ ...step, text: asLine(step.text) })),
  }),
  indexes: ['time'],
  searchText: ({ intent, files, prompt, steps }) => ({
    title: intent,
    names: files.flatMap(file => [file.path, ...file.symbols]).join(' '),
    body: [prompt, ...steps.map(step => step.text)].join(' '),
  }),
  anchors: ({ files }) => ({ files: files.map(file => file.path) }),
  // The plugin saw the changes on disk, which a log may not show.
  relearn: ({ steps, files, diff, verified }, fresh) => ({ ...fresh, steps, files, diff, verified }),
})

/** Every task that is learned has one. */
export function summaryIn(entries: Entry[]): Summary {
  const [summary] = recordsIn(entries, SUMMARY)
  if (!summary) throw new Error('A task was learned without its summary')
  return summary
}
