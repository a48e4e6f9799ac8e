import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { outsideEdits } from './flaky.ts'
import { knownFailuresAdviser } from './hint.ts'
import { expireKnownFailures } from './known.ts'
import { knownFailuresOf } from './learn.ts'
import { KNOWN_FAILURE } from './record.ts'

export const knownFailures = defineKind({
  name: 'known-failures',
  records: [KNOWN_FAILURE],
  watch: () => outsideEdits,
  learn: async (analysis, context) => entriesOf(KNOWN_FAILURE, await knownFailuresOf(analysis, context)),
  readsEarlierTasks: true,
  hint: { name: 'known-failure', tag: 'tmem_known_failure' },
  advise: knownFailuresAdviser,
  expire: expireKnownFailures,
})
