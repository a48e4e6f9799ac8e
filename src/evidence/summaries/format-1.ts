import { oneLine } from '../../base/text.ts'

const FORMS = [
  /^[a-z]{0,10}[.!?]*$/i,
  /^(?:(?:and|then|now|please|just|so)\s+)*(?:y|yes|yep|no|ok|okay|sure|go|go on|go ahead|do it|proceed|continue|resume|retry|try again|again|keep going|thanks?(?: you)?|lgtm|looks good|wait)(?:\s*[,.!]|\s+(?:please|with|and|then)\b|$)/i,
  /^(?:(?:and|then|now|please|ok)[\s,]+)*(?:commit|push|amend)\b|\bcommit (?:it|this|that|message|with)\b|\bcontinue\W*$/i,
  /^(?:请|那就?|然后)?(?:好的?|是的?|对|可以|行|嗯|继续|提交|推送|重试|再试|谢谢)(?:[\s，。！,.!吧啊了]|一下|一次|代码|$)/,
]

/**
 * The prompts that a format 1 store took into the task before them. Only the id of a forgotten task is kept, so
 * this alone tells how far such a task reached. It is part of that format, and is never edited.
 */
export function wasFollowUpInFormat1(prompt: string): boolean {
  const text = oneLine(prompt)
  return text.length <= 100 && FORMS.some(form => form.test(text))
}
