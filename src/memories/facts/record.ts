import * as v from 'valibot'
import { REDACTED } from '../../analysis/redact/index.ts'
import { evidence, id, line, list, path, text } from '../../store/fields.ts'
import { type Description, defineRecords } from '../../store/record-type.ts'
import { ENOUGH_PROOFS, needs, purpose } from '../command-fields.ts'
import { allFacts } from './known.ts'

export const LONGEST_COMMAND = 240

const fact = v.object({
  ...evidence,
  purpose,
  runner: line,
  command: line,
  folder: path,
  works: v.boolean(),
  /** Whether it was only ever given targets. */
  targeted: v.boolean(),
  needs,
})
const pin = v.object({ id, purpose: text(40), command: line, folder: path, insteadOf: list(line, 20) })

/** One session's word on whether a command works here. */
export type Fact = v.InferOutput<typeof fact>
/** A person's word on it. */
export type Pin = v.InferOutput<typeof pin>

export const FACT = defineRecords<Fact>({
  name: 'fact',
  table: 'facts',
  counted: { field: 'facts', label: 'Facts', count: db => allFacts(db).length },
  schema: fact,
  identify: record => record,
  describe: record => ({ ...describe(record), sessionId: record.sessionId }),
  fit: record => (record.command.includes(REDACTED) || record.command.length > LONGEST_COMMAND ? undefined : record),
  columns: {
    session: record => record.sessionId,
    works: record => Number(record.works),
    targeted: record => Number(record.targeted),
  },
  indexes: ['id, works, session, targeted, origin', 'id, time DESC, works DESC, task'],
  share: record => record,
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
  describe,
  source: 'person',
  share: record => record,
})

function describe({ command, purpose, folder }: Fact | Pin): Description {
  return { title: command, details: [{ label: 'For', text: folder ? `${purpose}, in ${folder}` : purpose }] }
}
