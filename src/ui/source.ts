import type { LiveQuestions, Questions } from '../app/browse/shapes.ts'

export type AllQuestions = Questions & LiveQuestions
export type Answer<Name extends keyof AllQuestions> = ReturnType<AllQuestions[Name]>

/** Where the UI gets its data: DSH's channel in the tab, and the page's own JSON in the report. */
export type Ask = <Name extends keyof AllQuestions>(
  name: Name,
  ...fields: Parameters<AllQuestions[Name]>
) => Promise<Answer<Name>>
