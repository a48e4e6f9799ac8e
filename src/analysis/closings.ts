/** Tells what a closing message is worth as an answer: whether it gives none, or takes an earlier one back. */

export interface Said {
  conclusion: string
  otherClosings: string[]
  followUps: string[]
}

/** An admission comes at once, so only the start of a message is read for one. */
const OPENING = 400
const LONGEST_DOUBT = 200
const LONGEST_NON_ANSWER = 700

const GIVES_UP =
  /\b(?:(?:can|could|did|do|have|was|am|I'm)(?: ?not|n't)|unable|failed)(?: \w+ly| yet| been)?(?: able)?(?: to)? (?:tell|say|find|found|know|determine|reproduce|answer|identify|locate|pin|recall|remember|(?:work|figure) out|sure|certain|(?:have |see )?(?:enough|access|any))\b|\bno (?:\w+ )?(?:records?|idea|information|memory|mention|way to (?:tell|know))\b|\bfound no(?:thing)?\b|\bnothing (?:in|about|on|turned|came)\b|\bnot (?:sure|enough)\b|\b(?:unclear|inconclusive)\b|\bneed (?:more|to see)\b|(?:无法|不能|没法|未能|没能|难以)(?:确定|判断|确认|定位|复现|回答|找到|得知)|(?:没有?|未)(?:找到|查到)|[找查看]不[到出]|不(?:知道|清楚|确定)|没有.{0,8}(?:记录|信息)|信息不足/i
/** What else a message says when it gives up: where it looked, what it would need, or that it is sorry. */
const ONLY_ASKS =
  /[?？]$|^(?:(?:I(?:'ve| have)? )?(?:looked|searched|checked|read|tried)|I(?:'d| would)? need|please|if you|let me know|you (?:may|might|could)|sorry)\b|请|抱歉|如果你|需要|我[查看搜找试]/i
/** "It could not find the module" tells of a program, and "because" of a cause. */
const EXPLAINS =
  /\b(?:because (?!I\b)|caused by|the (?:cause|reason) (?:is|was) (?!un|not|still))|\b(?:it|they|which|that) (?:can|could|did|was)(?: ?not|n't)|, but (?!I\b|found|could|there)|因为|原因是/i
const ADMITS =
  /\bI (?:was|had (?:it|that)|got (?:it|that|this)) (?:wrong|mistaken|incorrect|backwards)|\bI mis(?:read|spoke|understood|diagnosed|took)|\bmy (?:mistake|bad|error)\b|(?:^|[.!] )\W*(?:correction\W*[:—–-]|actually,? no\b)|\b(?:scratch that|stand corrected|take (?:that|it) back|I retract|correct (?:myself|my|what I))|\b(?:my|that|the) (?:earlier|previous|first|last) \w+.{0,80}? (?:was|is) (?:wrong|incorrect|mistaken|not right)|\b(?:that|what I said.{0,80}?) was (?:wrong|incorrect|a mistake)|\b(?:ignore|disregard) (?:my|what I)|我.{0,6}[说搞弄看想记]错|(?:之前|刚才|先前|前面|上面).{0,20}(?:有误|不对|错)|更正|纠正|收回/im
const DOUBTS =
  /\b(?:are you|you) (?:sure|certain)\b|\b(?:that|this)(?:'s| is| was| seems| looks)(?: wrong| incorrect|(?: not|n't) (?:right|true|correct|it))|\b(?:can't|cannot|doesn't) (?:be|seem|sound|look) right|\byou(?:'re| are) wrong|^really\?|确定吗|你确定|不对|错了/i
const CONFIRMS =
  /^\W*(?:yes|yep|I(?:'m| am) (?:sure|certain)|confirmed)\b|\bstill (?:holds|stands)|^(?:是的|确定|没错|对)/i

/** "I cannot tell" or "I found no record", with nothing found besides. */
function isNoAnswer(closing: string): boolean {
  const text = closing.replaceAll('’', "'")
  if (text.length > LONGEST_NON_ANSWER || !GIVES_UP.test(text) || EXPLAINS.test(text)) return false
  const sentences = text.trim().split(/\n+|(?<=[.?!]) |(?<=[。！？])/)
  return sentences.every(sentence => GIVES_UP.test(sentence) || ONLY_ASKS.test(sentence))
}

/** A task's conclusion, or where that gives no answer, its last closing message that does. */
export function answerOf({ conclusion, otherClosings, followUps }: Said): string {
  const [last = '', before] = [...otherClosings, conclusion].filter(text => text && !isNoAnswer(text)).reverse()
  return before && CONFIRMS.test(last) && DOUBTS.test(followUps.at(-1) ?? '') ? `${before}\n\n${last}` : last
}

/** Whether the agent says that it was wrong, or answers a person's doubt with anything but a yes. */
export function takesBack(prompt: string, closing: string): boolean {
  const [asked = '', said = ''] = [prompt, closing].map(text => text.slice(0, OPENING).replaceAll('’', "'"))
  return (
    ADMITS.test(said) ||
    (prompt.length < LONGEST_DOUBT && DOUBTS.test(asked) && !!said && !CONFIRMS.test(said) && !isNoAnswer(closing))
  )
}
