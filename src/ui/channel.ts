import type { Sentence } from '../base/phrases.ts'

/** What the plugin and its browser half agree on. */

export const CHANNEL = '/tmem'
export const ENDPOINT = 'ask'

export interface Payload {
  sessionId: string
  request: unknown
}

/** DSH has a fixed list of errors, so a refusal travels as a value. */
export type Reply = { answer: unknown } | { problem: Sentence }
