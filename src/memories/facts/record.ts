import * as v from 'valibot'
import { PURPOSES } from '../../analysis/command/tools.ts'
import { REDACTED } from '../../analysis/redact/index.ts'
import { ENOUGH_PROOFS } from '../../evidence/attempts/record.ts'
import { fromFormat1 } from '../../evidence/older/facts.ts'
import { evidence, id, line, list, path, text } from '../../store/fields.ts'
import { type Description, defineRecords } from '../../store/record-type.ts'
import { allFacts } from './known.ts'
import { oddnessOf, withoutPlaceholders } from './spelling.ts'

export const LONGEST_COMMAND = 240

const fact = v.object({
  ...evidence,
  purpose: v.picklist(PURPOSES),
  runner: line,
  /** Without what was particular to one run. It tells facts apart. */
  command: line,
  /** As it ran, with `<path>` for the paths that it was given. Missing where that is not known. */
  ran: v.optional(line),
  folder: path,
  workspace: v.optional(line),
  works: v.boolean(),
  /** Whether it was only ever given targets. */
  targeted: v.boolean(),
  needs: list(v.object({ path, entry: v.optional(line) }), 10),
})
const pin = v.object({ id, purpose: text(40), command: line, folder: path, insteadOf: list(line, 20) })

/** One session's word on whether a command works here. */
export type Fact = v.InferOutput<typeof fact>
/** A person's word on it. */
export type Pin = v.InferOutput<typeof pin>

export const FACT = defineRecords<Fact>({
  name: 'fact',
  table: 'facts',
  counted: { field: 'facts', label: 'Facts', ids: db => allFacts(db).map(fact => fact.id) },
  schema: fact,
  upgrades: [fromFormat1],
  identify: record => record,
  describe: record => ({
    ...describe(`${record.works ? '' : 'Does not work: '}${record.ran ?? record.command}`, record),
    sessionId: record.sessionId,
  }),
  fit: record => ([record.command, record.ran ?? ''].every(isWhole) ? record : undefined),
  columns: {
    session: record => record.sessionId,
    works: record => Number(record.works),
    targeted: record => Number(record.targeted),
    oddness: oddnessOf,
  },
  indexes: [
    'id, works, session, targeted, time, origin',
    'id, works, time DESC, task',
    'id, works, oddness, time DESC',
  ],
  share(record, review) {
    review.command(record.command)
    // A runner is made of the command's own words and the reader's.
    review.allow(record.runner)
    review.command(withoutPlaceholders(record.ran ?? ''))
    review.allow(record.ran)
    return record
  },
  // A fact that has turned from working to broken, or back, is news however many proofs it has.
  isNews(record, shared) {
    const last = shared.reduce((a, b) => (b.time > a.time ? b : a), shared[0] ?? record)
    return shared.length < ENOUGH_PROOFS || (last.time < record.time && last.works !== record.works)
  },
})

export const PIN = defineRecords<Pin>({
  name: 'pin',
  table: 'pins',
  schema: pin,
  identify: ({ id }) => ({ id, taskId: '', time: 0 }),
  describe: record => describe(record.command, record),
  source: 'person',
  share(record, review) {
    for (const command of [record.command, ...record.insteadOf]) review.command(command)
    review.allow(record.purpose)
    return record
  },
})

/** Redaction or a cut would leave a command that never ran. */
function isWhole(command: string): boolean {
  return !command.includes(REDACTED) && command.length <= LONGEST_COMMAND
}

function describe(title: string, { purpose, folder }: Fact | Pin): Description {
  return { title, details: [{ label: 'For', text: folder ? `${purpose}, in ${folder}` : purpose }] }
}
