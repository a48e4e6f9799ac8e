import * as v from 'valibot'
import { digest } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import { evidence, line } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'

const schema = v.object({
  ...evidence,
  test: line,
  /** Whether the task last saw it fail without its own changes, or else pass. */
  failing: v.boolean(),
  /** Unknown where only a log was read. */
  commit: v.optional(line),
  /** The run that showed it. */
  run: v.object({ scope: v.array(line), selectors: v.array(line) }),
})

/** One task's word on a test that failed without any task's changes. */
export type KnownFailure = v.InferOutput<typeof schema>

export const KNOWN_FAILURE = defineRecords<KnownFailure>({
  name: 'known-failure',
  table: 'known_failures',
  counted: { field: 'knownFailures', label: 'Known failures', count: db => standingFailures(db).length },
  schema,
  upgrades: [
    ({ job, ...red }: { job: unknown; test: string }) => ({ ...red, id: digest(red.test), failing: true, run: job }),
  ],
  identify: record => record,
  describe: ({ test, commit, sessionId }) => ({
    title: test,
    sessionId,
    details: commit ? [{ label: 'Commit', text: commit }] : [],
  }),
})

export function standingFailures(db: Db): KnownFailure[] {
  return db
    .records<KnownFailure>('SELECT data, max(time) FROM known_known_failures GROUP BY id')
    .filter(record => record.failing)
}
