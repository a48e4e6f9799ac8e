import { PLAYBOOK } from '../../evidence/playbooks/record.ts'
import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { recall } from './hint.ts'
import { playbooksOf } from './learn.ts'
import { writeTraceViews } from './views.ts'

export const playbooks = defineKind({
  name: 'playbooks',
  records: [PLAYBOOK],
  learn: (_analysis, context) => entriesOf(PLAYBOOK, playbooksOf(context)),
  hint: { name: 'recall', tag: 'tmem_recall', topicsOf: text => text.match(/\b[0-9a-f]{16}\b/g) ?? [] },
  advise: () => ({ onPrompt: recall }),
  writeViews: writeTraceViews,
})
