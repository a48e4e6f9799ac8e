import { PASSES } from '../../evidence/attempts/passes.ts'
import { KNOWN_FAILURE, REPAIR } from '../../evidence/attempts/record.ts'
import { removeRecords } from '../../store/records.ts'
import { defineKind } from '../kind.ts'
import { REPAIR_HINT } from '../repair-hint.ts'
import { repairsAdviser } from './hint.ts'
import { attemptsOf } from './learn.ts'

const MOST_KNOWN_FAILURES = 10_000

/** It stores the attempts, which ways and known failures are read from as well. */
export const repairs = defineKind({
  name: 'repairs',
  records: [REPAIR, KNOWN_FAILURE, PASSES],
  watch: () => ({
    onStep({ step, repo }) {
      if (repo) step.endedAt = Date.now()
    },
  }),
  learn: attemptsOf,
  hint: REPAIR_HINT,
  advise: repairsAdviser,
  expire(db) {
    const oldest = 'rowid IN (SELECT rowid FROM known_failures ORDER BY time DESC LIMIT -1 OFFSET ?)'
    removeRecords(db, [KNOWN_FAILURE], oldest, MOST_KNOWN_FAILURES)
  },
})
