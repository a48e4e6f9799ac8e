import * as v from 'valibot'
import type { Attempt } from '../../analysis/attempts/attempt.ts'
import { LONGEST_EDITS } from '../../analysis/attempts/evidence.ts'
import { ROLES } from '../../analysis/attempts/line.ts'
import { remedyOf } from '../../analysis/attempts/remedy.ts'
import { SORTS } from '../../analysis/attempts/symptoms.ts'
import { PURPOSES } from '../../analysis/command/tools.ts'
import { clip, oneLine } from '../../base/text.ts'
import { evidence, id, line, list, path, text, time } from '../../store/fields.ts'
import { defineRecords, type RecordType } from '../../store/record-type.ts'
import { KNOWN_FAILURE_UPGRADES, REPAIR_UPGRADES } from '../older/attempts.ts'
import { keepOlderId } from '../older/relearning.ts'
import { describeAttempt } from './describe.ts'
import { lessonIdOf } from './ids.ts'
import { vetted } from './pulled.ts'
import { sharedAttempt } from './share.ts'
import { standingIds } from './standing.ts'

/** More shared proofs than this of one memory would add files and no knowledge. */
export const ENOUGH_PROOFS = 3
const LONGEST_LINE = 400
const MOST_PATHS = 50

const ran = { text: line, folder: path }
const parts = list(v.object({ role: v.picklist(ROLES), text: line }), 50)
const schema = v.object({
  ...evidence,
  callId: line,
  earlierTaskId: v.optional(id),
  symptom: v.object({
    key: id,
    sort: v.picklist(SORTS),
    text: line,
    files: list(path, 10),
    symbol: v.optional(line),
    isTelling: v.boolean(),
    cause: v.optional(v.object({ key: id, text: line })),
  }),
  failed: v.object({ ...ran, program: line, subcommand: line, part: line, place: line, isCheck: v.boolean() }),
  between: list(
    v.object({ ...ran, purpose: v.picklist(PURPOSES), isOwn: v.boolean(), wrote: v.optional(list(path, 10)) }),
    10,
  ),
  edits: list(v.object({ path, hunks: list(v.object({ oldText: text(8000), newText: text(8000) }), 20) }), 10),
  removed: v.optional(path),
  isClouded: v.boolean(),
  end: v.union([
    v.object({
      is: v.literal('gone'),
      rerun: v.object(ran),
      difference: v.object({ removed: parts, added: parts, folder: v.optional(path) }),
      passed: v.boolean(),
      isRepeat: v.boolean(),
    }),
    v.object({
      is: v.literal('left'),
      under: list(path, MOST_PATHS),
      later: list(path, MOST_PATHS),
      wasBypassed: v.optional(v.boolean()),
      commit: v.optional(line),
    }),
  ]),
  steps: v.pipe(v.number(), v.minValue(0), v.maxValue(100)),
  endedBy: list(v.number(), 500),
  since: v.optional(time),
})

/** Attempts with one `id` are proofs of one lesson. */
export interface StoredAttempt extends Attempt {
  id: string
  taskId: string
  sessionId: string
  /** When it was gone, or else when it last showed. */
  time: number
  callId: string
  /** The task before, where the failure was one of its steps. The attempt is forgotten with either task. */
  earlierTaskId?: string | undefined
  /** When it first showed, where that was in a task that is not on record. */
  since?: number | undefined
}

const shape = {
  schema,
  identify: ({ id, taskId, time, callId }) => ({ id, taskId, time, part: callId }),
  describe: describeAttempt,
  fit,
  derived: { tables: {}, add: keepOlderId, remove() {} },
  columns: {
    cue: ({ symptom }) => symptom.key,
    remedy: attempt => remedyOf(attempt)?.is ?? null,
    lesson: lessonIdOf,
    file: ({ symptom }) => symptom.files[0] ?? '',
    session: ({ sessionId }) => sessionId,
    steps: ({ steps }) => steps,
    earlier_task: ({ earlierTaskId }) => earlierTaskId ?? null,
  },
} satisfies Partial<RecordType<StoredAttempt>>

/** The attempts that show a remedy. They are kept for good, and may be shared. */
export const REPAIR = defineRecords<StoredAttempt>({
  ...shape,
  name: 'repair',
  table: 'repairs',
  schema: v.pipe(schema, v.transform<v.InferOutput<typeof schema>, StoredAttempt>(vetted)),
  counted: { field: 'repairs', label: 'Repairs' },
  upgrades: REPAIR_UPGRADES,
  indexes: ['cue, remedy, file, time', 'remedy, time', 'id, time, session', 'lesson', 'earlier_task'],
  share: sharedAttempt,
  isNews: (_, shared) => shared.length < ENOUGH_PROOFS,
})

/** All the others: failures that were left, that passed by themselves, or whose end proves nothing. */
export const KNOWN_FAILURE = defineRecords<StoredAttempt>({
  ...shape,
  name: 'known failure',
  table: 'known_failures',
  counted: { field: 'knownFailures', label: 'Known failures', ids: standingIds },
  upgrades: KNOWN_FAILURE_UPGRADES,
  indexes: ['cue, time', 'time'],
})

function fit(attempt: StoredAttempt): StoredAttempt {
  const { symptom, failed, between, edits, end } = attempt
  const cut = <Of extends { text: string }>(one: Of): Of => ({ ...one, text: clip(oneLine(one.text), LONGEST_LINE) })
  const isTooLarge = JSON.stringify(edits).length > LONGEST_EDITS
  return {
    ...attempt,
    symptom: { ...cut(symptom), files: symptom.files.slice(0, 10), cause: symptom.cause && cut(symptom.cause) },
    failed: cut(failed),
    between: between.map(cut),
    edits: isTooLarge ? edits.map(({ path }) => ({ path, hunks: [] })) : edits,
    end:
      end.is === 'gone'
        ? { ...end, rerun: cut(end.rerun) }
        : { ...end, under: end.under.slice(0, MOST_PATHS), later: end.later.slice(0, MOST_PATHS) },
  }
}
