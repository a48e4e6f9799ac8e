import { entriesOf } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { REPAIR_HINT } from '../repair-hint.ts'
import { adviseOnStep } from './hint.ts'
import { wrongPathsOf } from './learn.ts'
import { WRONG_PATH } from './record.ts'

export const paths = defineKind({
  name: 'paths',
  records: [WRONG_PATH],
  learn: ({ task }) => entriesOf(WRONG_PATH, wrongPathsOf(task)),
  hint: REPAIR_HINT,
  advise: () => ({ onStep: adviseOnStep }),
})
