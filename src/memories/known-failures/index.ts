import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { adviseOnStep } from './hint.ts'
import { failuresSeen, watcher } from './learn.ts'
import { KNOWN_FAILURE, standingFailures } from './record.ts'

export const knownFailures = defineKind({
  name: 'known-failures',
  records: [KNOWN_FAILURE],
  watch: () => watcher,
  learn: ({ task, timeline }, { db }) =>
    entriesOf(KNOWN_FAILURE, failuresSeen(task, timeline, db ? standingFailures(db) : [])),
  hint: { name: 'known-failure', tag: 'tmem_known_failure' },
  advise: () => ({ onStep: adviseOnStep }),
})
