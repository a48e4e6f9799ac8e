import { oneLine } from '../../base/text.ts'
import { subjectOf } from './subject.ts'

const LONGEST_FOLLOW_UP = 200
const MOST_KNOWN_WORDS = 4
/** Asks for a commit or a pull request of the work at hand, as against speaking of commits. */
const WRAPS_UP =
  /\b(?:commit|push|amend)(?: (?:it|this|that|these|them|everything|with|as|and|(?:the|our|your|all) changes)\b|,)|\b(?:create|open|make) an? (?:draft )?(?:PR|pull request)\b/i
const ASKS_FOR_SECRET = /pass(?:word|phrase|code)|token|api key|secret|密[码碼钥]|令牌/i
/** What is to be called so: a commit's message, or a branch. */
const NAME = /"[^"]*"|`[^`]*`|(?<!\w)'[^']*'|“[^”]*”|\bmessage:? .*|\S+\/\S*/g

/**
 * Whether a prompt only carries on the task before it: it has no subject of its own, or it points back and its
 * subject is one that `before`, the turn that it answers, has named.
 */
export function isFollowUp(prompt: string, before: string): boolean {
  if (prompt.length > 2 * LONGEST_FOLLOW_UP) return false
  const text = oneLine(prompt)
  if (text.length > LONGEST_FOLLOW_UP) return false
  const wrapsUp = WRAPS_UP.test(text)
  const { words, pointsBack } = subjectOf(wrapsUp ? text.replace(NAME, '') : text)
  if (words.length === 0 || /^[a-z]{1,10}[.!?]*$/i.test(text) || answersWithSecret(text, before)) return true
  const known = before.toLowerCase()
  const unknown = words.filter(word => !known.includes(word.replace(/(?<=.{4})(?:e?s|ed|ing)$/, '')))
  if (wrapsUp) return unknown.length <= 1
  return pointsBack && unknown.length === 0 && words.length <= MOST_KNOWN_WORDS
}

/** Whether a prompt is one word, in answer to a turn that ended by asking for a password, a key or a token. */
export function answersWithSecret(prompt: string, before: string): boolean {
  return /^[!-~]{6,200}$/.test(prompt.trim()) && ASKS_FOR_SECRET.test(before.slice(-300))
}

/** Whether a follow-up only asks to commit or publish the work, or thanks for it. */
export function isWrapUp(followUp: string): boolean {
  return /\b(?:commit|push|amend|PR|pull request|ship|thanks?|thx|lgtm)\b|提交|推送|谢谢/i.test(followUp)
}

/** Whether a prompt asks tmem to keep a note. It is a task by itself. */
export function isRemembering(prompt: string): boolean {
  return /^\s*(?:remember|记住)[:：]/i.test(prompt)
}
