import { defineKind } from '../kind.ts'
import { handoffAdviser } from './hint.ts'

/** It stores nothing of its own: the summaries hold all that it tells. */
export const handoffs = defineKind({
  name: 'handoffs',
  hint: { name: 'handoff', tag: 'tmem_handoff', budget: 'handoff' },
  advise: handoffAdviser,
})
