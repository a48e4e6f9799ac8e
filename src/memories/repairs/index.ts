import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { adviseOnStep, REPAIR_HINT } from './hint.ts'
import { repairsOf } from './learn.ts'
import { noteEnds } from './others.ts'
import { REPAIR } from './record.ts'

export const repairs = defineKind({
  name: 'repairs',
  records: [REPAIR],
  learn: async (analysis, context) => entriesOf(REPAIR, await repairsOf(analysis, context)),
  watch: noteEnds,
  hint: REPAIR_HINT,
  advise: () => ({ onStep: adviseOnStep }),
})
