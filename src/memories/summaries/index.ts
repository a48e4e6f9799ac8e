import { SUMMARY } from '../../evidence/summaries/record.ts'
import { defineKind } from '../kind.ts'
import { summarise } from './learn.ts'

export const summaries = defineKind({
  name: 'summaries',
  records: [SUMMARY],
  learn: async (analysis, context) => [{ type: SUMMARY, record: await summarise(analysis, context) }],
})
