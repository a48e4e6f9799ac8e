import { defineKind } from '../kind.ts'
import { partnersAdviser } from './hint.ts'

/** It keeps no records: partners follow from Git's history and from the playbooks. */
export const partners = defineKind({
  name: 'partners',
  hint: { name: 'cochange', tag: 'tmem_cochange_hint' },
  advise: partnersAdviser,
})
