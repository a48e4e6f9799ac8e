import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { adviseOnStep, REPAIR_HINT } from './hint.ts'
import { repairsOf } from './learn.ts'
import { REPAIR } from './record.ts'

export const repairs = defineKind({
  name: 'repairs',
  records: [REPAIR],
  learn: analysis => entriesOf(REPAIR, repairsOf(analysis)),
  hint: REPAIR_HINT,
  advise: () => ({ onStep: adviseOnStep }),
})
