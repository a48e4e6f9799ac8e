import * as v from 'valibot'
import { REDACTED } from '../../analysis/redact/index.ts'
import { evidence, id, line, list, path, text } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { ENOUGH_PROOFS, needs, purpose } from '../command-fields.ts'
import { asLine } from '../wording.ts'
import { describeRepair } from './describe.ts'
import { sharedRepair } from './share.ts'
import { lineTriggerOf } from './triggers.ts'

const LONGEST_FIX = 6000

const spelling = v.object({ runner: line, launcher: list(line, 50), options: list(line, 50), folder: path })
const carry = v.picklist(['arguments', 'targets', 'nothing'])
/** `worked` is empty where the program was left out of its line. `folder` is there where it had to run elsewhere. */
const corrected = v.object({
  kind: v.literal('substitute'),
  failed: text(2000),
  worked: text(2000),
  refused: v.optional(line),
  folder: v.optional(path),
})
const fix = v.union([
  v.object({ kind: v.literal('substitute'), from: spelling, to: spelling, carries: carry }),
  corrected,
  /** `onFiles` is a fixer that must be told which files to fix. */
  v.object({ kind: v.literal('prerequisite'), command: line, folder: path, onFiles: v.boolean() }),
  /** What had to go was a stray folder. The hint names it and offers no command. */
  v.object({ kind: v.literal('prerequisite'), stray: path }),
  v.object({
    kind: v.literal('edit'),
    changes: list(v.object({ path, hunks: list(v.object({ oldText: text(8000), newText: text(8000) }), 20) }), 10),
  }),
])

const schema = v.object({
  ...evidence,
  callId: line,
  /** The task before, where the failure was one of its steps. The proof is forgotten with either task. */
  earlierTaskId: v.optional(id),
  /** What a failure must have to call it up. */
  trigger: id,
  /** For a repair of format 1, whose trigger came from another reading of errors: that of its error's line. */
  lineTrigger: v.optional(id),
  failed: v.object({ command: line, runner: line, purpose, folder: v.optional(path) }),
  error: v.object({ message: line, files: list(path, 10), symbol: v.optional(line), distinctive: v.boolean() }),
  fix,
  needs,
  provenBy: line,
  /** 1, or less for an edit that was merely the only change. */
  weight: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
})

export type Spelling = v.InferOutput<typeof spelling>
/** What a stand-in takes over from the failed command. */
export type Carry = v.InferOutput<typeof carry>
export type Corrected = v.InferOutput<typeof corrected>
export type Fix = v.InferOutput<typeof fix>
/** One proof of a repair. Proofs with the same id are the same repair. */
export type Repair = v.InferOutput<typeof schema>

export const REPAIR = defineRecords<Repair>({
  name: 'repair',
  table: 'repairs',
  counted: { field: 'repairs', label: 'Repairs' },
  schema,
  upgrades: [fromVersion1],
  identify: ({ id, taskId, time, callId }) => ({ id, taskId, time, part: callId }),
  describe: describeRepair,
  fit(repair) {
    const { fix, failed, error, provenBy } = repair
    // A command without its secret would not work.
    const lacksSecret = fix.kind !== 'edit' && JSON.stringify('to' in fix ? fix.to : fix).includes(REDACTED)
    if (lacksSecret || JSON.stringify(fix).length > LONGEST_FIX) return undefined
    return {
      ...repair,
      failed: { ...failed, command: asLine(failed.command) },
      error: { ...error, message: asLine(error.message), files: error.files.slice(0, 10) },
      provenBy: asLine(provenBy),
    }
  },
  columns: {
    cue: repair => repair.trigger,
    line: repair => repair.lineTrigger ?? null,
    place: ({ fix, error }) => (fix.kind === 'edit' ? (error.files[0] ?? '') : null),
    weight: repair => repair.weight,
    earlier_task: repair => repair.earlierTaskId ?? null,
  },
  indexes: [
    'cue, place, time, id',
    'line, place, time, id',
    'id, origin, weight',
    'id, time DESC, origin',
    'earlier_task',
  ],
  share: sharedRepair,
  isNews: (_repair, shared) => shared.length < ENOUGH_PROOFS,
})

function fromVersion1(repair: Repair): Repair {
  const { fix, error } = repair
  const carriesModules = 'carries' in fix && typeof fix.carries === 'object'
  return {
    ...repair,
    lineTrigger: lineTriggerOf(error.message),
    fix: carriesModules ? { ...fix, carries: 'nothing' } : fix,
  }
}
