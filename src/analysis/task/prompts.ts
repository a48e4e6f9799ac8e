import { oneLine } from '../../base/text.ts'

const LONGEST_FOLLOW_UP = 100
const CONTINUES =
  /^(?:(?:and|then|now|please|just|so)\s+)*(?:y|yes|yep|no|ok|okay|sure|go|go on|go ahead|do it|proceed|continue|resume|retry|try again|again|keep going|thanks?(?: you)?|lgtm|looks good|wait)(?:\s*[,.!]|\s+(?:please|with|and|then)\b|$)/i
const WRAPS_UP =
  /^(?:(?:and|then|now|please|ok)[\s,]+)*(?:commit|push|amend)\b|\bcommit (?:it|this|that|message|with)\b|\bcontinue\W*$/i
const CONTINUES_IN_CHINESE =
  /^(?:请|那就?|然后)?(?:好的?|是的?|对|可以|行|嗯|继续|提交|推送|重试|再试|谢谢)(?:[\s，。！,.!吧啊了]|一下|一次|代码|$)/
const BOILERPLATE =
  /^(?:(?:please )?(?:implement|consider|execute|follow|here is|here's|read)\b.{0,40}:|(?:plan|context|description|summary|overview|task|goal|problem|issue|background)[:：]?|(?:请)?(?:实现|执行)(?:以下|下面的?|如下)计划[:：]?|hi|hello|hey)[!,.]?$/i

/** Whether a prompt only carries on the task before it. */
export function isFollowUp(prompt: string): boolean {
  const text = oneLine(prompt)
  if (text.length > LONGEST_FOLLOW_UP) return false
  return /^[a-z]{0,10}[.!?]*$/i.test(text) || [CONTINUES, WRAPS_UP, CONTINUES_IN_CHINESE].some(form => form.test(text))
}

/** Whether a prompt asks tmem to keep a note. It is a task by itself. */
export function isRemembering(prompt: string): boolean {
  return /^\s*(?:remember|记住)[:：]/i.test(prompt)
}

/** The prompt's heading or first real sentence. It is not cut here, since secrets must be found in it first. */
export function intentOf(prompt: string): string {
  let inFence = false
  for (const raw of prompt.split('\n', 200)) {
    const isFence = raw.trimStart().startsWith('```')
    if (isFence) inFence = !inFence
    const line = oneLine(raw)
      .replace(/^(?:#+|[-*>]) /, '')
      .replace(/^\*\*(.*)\*\*$/, '$1')
    if (isFence || inFence || !/[\p{L}\d]/u.test(line) || BOILERPLATE.test(line) || /^<[^<>]*>$/.test(line)) continue
    const sentence = line.replace(/^(?:plan|task|计划|任务)[:：] ?/i, '')
    return raw.startsWith('#') ? sentence : firstSentence(sentence)
  }
  return oneLine(prompt) || '(no prompt)'
}

function firstSentence(line: string): string {
  const SHORTEST = 20
  const end = line.slice(SHORTEST).search(/(?<!\be\.g|\bi\.e|\bvs|\.)[.?!] (?=[A-Z])|[。！？]/)
  return end < 0 ? line : line.slice(0, SHORTEST + end + 1)
}
