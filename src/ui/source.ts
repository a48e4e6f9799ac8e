import type { LiveQuestions, Questions } from '../app/browse/shapes.ts'
import { english, type Sentence } from '../base/phrases.ts'

export type AllQuestions = Questions & LiveQuestions
export type Answer<Name extends keyof AllQuestions> = ReturnType<AllQuestions[Name]>

/** Where the UI gets its data: DSH's channel in the tab, and the page's own parts in the report. */
export type Ask = <Name extends keyof AllQuestions>(
  name: Name,
  ...fields: Parameters<AllQuestions[Name]>
) => Promise<Answer<Name>>

export function refusal(problem: Sentence): Error {
  return new Error(english(problem), { cause: { problem } })
}

export function problemOf(error: unknown): Sentence {
  return error instanceof Error ? ((error.cause as { problem?: Sentence })?.problem ?? error.message) : String(error)
}
