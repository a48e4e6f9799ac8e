import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { REPAIR_HINT } from '../repair-hint.ts'
import { adviseOnPrompt, adviseOnStep } from './hint.ts'
import { mendsOf } from './learn.ts'
import { MEND } from './record.ts'

export const rules = defineKind({
  name: 'rules',
  records: [MEND],
  learn: (analysis, { db }) => entriesOf(MEND, mendsOf(analysis, db)),
  hint: REPAIR_HINT,
  advise: () => ({ onPrompt: adviseOnPrompt, onStep: adviseOnStep }),
})
