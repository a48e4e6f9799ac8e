import { analyseTask } from '../../analysis/task/analyse.ts'
import { phrase } from '../../base/phrases.ts'
import { recordsIn } from '../../store/record-type.ts'
import { defineKind } from '../kind.ts'
import { compactedIndexWording } from './hint.ts'
import { StepsInSight } from './in-sight.ts'
import { COMPACTED_STEP, expireCompactedSteps } from './record.ts'

export const compactedSteps = defineKind({
  name: 'compacted-steps',
  records: [COMPACTED_STEP],
  watch() {
    const steps = new StepsInSight()
    return {
      onStep: ({ raw, step, task }) => steps.add(raw, step, task),
      onCompaction: ({ callIds, how }) => steps.drop(callIds, how === 'summary'),
    }
  },
  hint: { name: 'compacted-index', tag: 'tmem_compacted_index' },
  advise: ({ hasTools }) => ({
    afterCompaction({ task, say }, saved) {
      const wording = compactedIndexWording(analyseTask(task), recordsIn(saved, COMPACTED_STEP), hasTools)
      if (wording.body?.length) say({ wording, why: phrase('whyCompacted'), memories: [], topics: [] })
    },
  }),
  expire: expireCompactedSteps,
})
