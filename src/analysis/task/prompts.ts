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
const LONGEST_COMPARED = 2000
const RESUMES =
  /\b(?:continue|resume|(?:carry|go) on|keep going|proceed|pick(?:ing)? (?:\w+ )?up|(?:get|go|come) back|left off|finish|complete|where (?:were|are|do|did) (?:we|you)(?: stand| stop)?|status|what(?:'s| is) (?:left|next)|yesterday|earlier|(?:last|previous) (?:time|session|task)|interrupted|unfinished)\b|继续|接着|上次|昨天|进度/i
/** What a prompt may call the work, without naming it. */
const THE_WORK = /\b(?:job|task|session|morning|night|were|got|stopped|before|crash(?:ed)?|killed|started|so far)\b/gi
const RESUMES_ELSEWHERE = /\bweiter|\bcontin[uú](?:a|ar|e|ez|ons)\b|\bsigue\b|続[けき]|繼續|계속|продолж/i
const CALLS_OFF =
  /(?:\bdo not|\bdon't|\bwon't|\bno longer|\bnot going to) (?:want|need|do|add|build|write|implement|bother)\b|\bno need\b|\bnot (?:needed|wanted|necessary)\b|\bout of scope\b|^\W*(?:(?:please|actually|let's|just|and|so|we can|you can) )*(?:no|skip|drop|scrap|cancel|forget|never mind|leave(?=.{1,60} out\b))\b|不要|不用|不需要|不做|取消/i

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
  const unknown = words.filter(word => !known.includes(stemOf(word)))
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

/** Whether a prompt only asks to go on, or where things stand. */
export function saysGoOn(prompt: string): boolean {
  if (prompt.length > LONGEST_FOLLOW_UP || forbids(prompt)) return false
  if (!RESUMES.test(prompt)) return prompt.length <= 30 && RESUMES_ELSEWHERE.test(prompt)
  return subjectOf(prompt.replace(new RegExp(RESUMES, 'gi'), ' ').replace(THE_WORK, ' ')).words.length === 0
}

/** Whether a prompt opens so, whatever it then adds: "Go on, but leave the tests alone". */
export function resumes(prompt: string): boolean {
  return (
    saysGoOn(prompt.slice(0, 2 * LONGEST_FOLLOW_UP).split(/[,.;:!?\n—，。]| (?:and|but|with) /, 1)[0] ?? '') ||
    saysGoOn(prompt)
  )
}

export function forbids(prompt: string): boolean {
  return /\b(?:not?|never|without|only|must|instead)\b|n['’]t\b|不|别/i.test(prompt)
}

/** Whether a prompt cannot be understood without the message that it answers: "yes", "B", "keep a note of both". */
export function isAnswer(prompt: string, before: string): boolean {
  if (prompt.length > LONGEST_FOLLOW_UP || saysGoOn(prompt) || WRAPS_UP.test(prompt)) return false
  const { words, pointsBack } = subjectOf(prompt)
  return words.length === 0 || /[?？]/.test(before.slice(-200)) || (pointsBack && words.length <= 2 * MOST_KNOWN_WORDS)
}

/** The share of a prompt's subject that `known` names too. One with no subject is about whatever went before. */
export function shareKnown(prompt: string, known: string): number {
  const words = new Set(subjectOf(prompt.slice(0, LONGEST_COMPARED)).words.flatMap(inPairs))
  const text = known.toLowerCase()
  return words.size === 0 ? 1 : [...words].filter(word => text.includes(stemOf(word))).length / words.size
}

/** Whether a prompt calls off what a todo says. */
export function callsOff(prompt: string, todo: string): boolean {
  const clauses = prompt.slice(0, LONGEST_COMPARED).split(/[,;.!?](?:\s|$)|[\n，。；！？]|\b(?:but|and then|instead)\b/)
  return clauses
    .filter(clause => CALLS_OFF.test(clause))
    .map(clause => clause.replace(new RegExp(CALLS_OFF, 'gi'), ' ').replace(/\b(?:after all|any ?more|leave)\b/gi, ''))
    .some(what => subjectOf(what).words.length > 0 && (shareKnown(what, todo) === 1 || shareKnown(todo, what) > 0.5))
}

function stemOf(word: string): string {
  return word.replace(/(?<=.{4})(?:e?s|ed|ing)$/, '')
}

/** Chinese has no spaces, and most of its words have two characters. */
function inPairs(word: string): string[] {
  return /\p{Script=Han}/u.test(word) ? (word.match(/..?/gu) ?? []) : [word]
}
