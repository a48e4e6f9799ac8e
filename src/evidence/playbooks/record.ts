import * as v from 'valibot'
import { REDACTED } from '../../analysis/redact/index.ts'
import { asLine, clip } from '../../base/text.ts'
import { id, line, list, path, time } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { changedFile, LONGEST, role } from '../summaries/record.ts'
import { SHAPES, shapeIdOf } from './shapes.ts'
import { sharedPlaybook } from './share.ts'

const guard = v.object({
  path,
  /** The digest of the whole file, which spares parsing it while it is unchanged. */
  content: v.optional(id),
  symbols: list(v.object({ name: line, signature: id, body: id }), 50),
  /** Text that the task wrote, where the file no longer had it when the log was read. */
  text: v.optional(line),
})

const schema = v.object({
  /** The task's id. */
  id,
  sessionId: line,
  time,
  intent: line,
  steps: list(v.object({ role, text: line }), 200),
  files: list(changedFile, 100),
  guards: list(guard, 100),
  /** The messages of the distinctive errors that it mended. */
  errors: list(line, 100),
  repairs: list(v.object({ id, kind: v.picklist(['substitute', 'prerequisite', 'edit']) }), 100),
})

/** What must still be true of one file. Digests ignore formatting and comments. */
export type Guard = v.InferOutput<typeof guard>
/** One task's evidence for a trace. */
export type Playbook = v.InferOutput<typeof schema>

export const PLAYBOOK = defineRecords<Playbook>({
  name: 'playbook',
  table: 'playbooks',
  schema,
  identify: ({ id, time }) => ({ id, taskId: id, time }),
  describe: ({ intent, sessionId, files, steps }) => ({
    title: intent,
    sessionId,
    files: files.map(file => file.path),
    details: steps.filter(({ role }) => role !== 'read').map(({ role, text }) => ({ label: role, text, as: 'code' })),
  }),
  fit: playbook => ({
    ...playbook,
    intent: clip(playbook.intent, LONGEST.intent),
    steps: playbook.steps.map(step => ({ ...step, text: asLine(step.text) })),
    errors: playbook.errors.map(asLine),
    guards: playbook.guards.map(guard => (guard.text?.includes(REDACTED) ? { ...guard, text: undefined } : guard)),
  }),
  columns: {
    shape: shapeIdOf,
    intent: playbook => playbook.intent,
    paths: playbook => JSON.stringify(playbook.files.map(file => file.path)),
  },
  indexes: ['shape', 'task, origin, time', 'time, task, origin DESC, shape, intent, paths'],
  derived: SHAPES,
  // This clone's own task is found by its summary.
  searchText: ({ intent, files, steps }, origin) =>
    origin === ''
      ? undefined
      : {
          title: intent,
          names: files.flatMap(file => [file.path, ...file.symbols]).join(' '),
          body: steps.map(step => step.text).join(' '),
        },
  anchors: ({ files, errors }) => ({ files: files.map(file => file.path), errors }),
  isPrunable: true,
  // Its guards were taken as the task ended, and the tree has moved on.
  relearn: stored => stored,
  share: sharedPlaybook,
})
