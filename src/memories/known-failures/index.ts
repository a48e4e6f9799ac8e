import { defineKind } from '../kind.ts'
import { knownFailuresAdviser } from './hint.ts'

/** It stores nothing of its own: the attempts hold all that it tells. */
export const knownFailures = defineKind({
  name: 'known-failures',
  hint: { name: 'known-failure', tag: 'tmem_known_failure' },
  advise: knownFailuresAdviser,
})
