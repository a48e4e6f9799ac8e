import * as v from 'valibot'
import { evidence, path } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'

const schema = v.object({ ...evidence, wrong: path, right: path, steps: v.optional(v.number()) })

/** A path that a task sought in vain, and the one that it then used. The model made it up, so it is never shared. */
export type WrongPath = v.InferOutput<typeof schema>

export const WRONG_PATH = defineRecords<WrongPath>({
  name: 'wrong path',
  table: 'wrong_paths',
  counted: { field: 'wrongPaths', label: 'Wrong paths' },
  schema,
  identify: record => record,
  describe: ({ wrong, right, sessionId }) => ({
    title: `${wrong} is ${right}`,
    sessionId,
    files: [right],
    details: [
      { label: 'Sought', text: wrong, as: 'code' },
      { label: 'Found', text: right, as: 'code' },
    ],
  }),
  columns: { wrong: record => record.wrong },
  indexes: ['wrong, time'],
})
