import * as v from 'valibot'
import { dayOf } from '../../base/dates.ts'
import { evidence, id, line, time } from '../../store/fields.ts'
import { defineRecords } from '../../store/record-type.ts'
import { asLine } from '../wording.ts'
import { testFailure } from './failures.ts'
import { standingIds } from './known.ts'

const schema = v.object({
  ...evidence,
  /** A `stop` is an error that ended a check before its tests or findings. */
  sort: v.picklist(['test', 'error', 'warning', 'stop', 'refusal']),
  /** The test's id, or the diagnostic's rule and message. */
  name: line,
  file: line,
  /** The base name of the file in which a test failed, where its id has none. */
  failedIn: v.optional(line),
  /** A test's package, where a runner named it. */
  package: v.optional(line),
  /** The id without the folders of a test's file, or all of a diagnostic's, which a pipe may cut off. */
  looseId: id,
  /** The digest of the error, where one test failed alone. */
  cause: v.optional(id),
  /** How often one run showed it. */
  count: v.number(),
  state: v.picklist(['failing', 'flaky', 'passed']),
  /** When it was first seen so, with no pass since, and in how many sessions. */
  since: time,
  sessions: v.number(),
  /** Unknown where only a log was read. */
  commit: v.optional(line),
  /** The run that last showed it, with every runner that has. */
  run: v.object({
    runners: v.array(line),
    scope: v.array(line),
    /** With the options that made a checker report less. */
    selectors: v.array(line),
    /** How many tests ran. */
    size: v.optional(v.number()),
    reach: v.optional(
      v.object({ language: v.optional(line), folder: line, workspace: v.optional(line), suite: v.optional(line) }),
    ),
  }),
})

/** One task's last word on a failure. The newest word holds. */
export type KnownFailure = v.InferOutput<typeof schema>

interface Version1 extends Pick<KnownFailure, 'time'> {
  test: string
  job: Omit<KnownFailure['run'], 'runners'>
}

export const KNOWN_FAILURE = defineRecords<KnownFailure>({
  name: 'known failure',
  table: 'known_failures',
  counted: { field: 'knownFailures', label: 'Known failures', ids: standingIds },
  schema,
  upgrades: [
    ({ test, job, ...red }: Version1) => ({
      ...red,
      ...testFailure(test),
      state: 'failing',
      since: red.time,
      sessions: 1,
      run: { runners: [], ...job },
    }),
  ],
  identify: record => record,
  describe: ({ id, name, file, sort, state, since, commit, sessionId }) => ({
    title: sort !== 'test' && file ? `${file}: ${name}` : name || id,
    sessionId,
    files: file ? [file] : [],
    details: [
      { label: { failing: 'Failing since', flaky: 'Flaky since', passed: 'Gone since' }[state], text: dayOf(since) },
      ...(commit ? [{ label: 'Commit', text: commit }] : []),
    ],
  }),
  fit: record => ({ ...record, name: asLine(record.name) }),
  columns: { state: record => record.state, loose: record => record.looseId },
  indexes: ['id, time, state', 'loose, time', 'time'],
})
