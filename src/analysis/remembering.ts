const OPENING = /^\s*(?:remember|记住)[:：]/i
const BETWEEN_SENTENCES = /(?<=[.!?;…])(?<!\b(?:e\.g|i\.e|etc|vs)\.)\s+|(?<=[。！？；\n])/
/** A question, a request, or an order that is only for the moment. */
const OF_THE_MOMENT =
  /[?？]\s*$|\b(?:now|today|this time|let'?s|(?:can|could|would) you|(?:do not|don't) .{0,60}yet)\b|(?:,| [-–—]|\bso) (?:(?:and|then|please) )*(?:fix|add|implement|go on)\b|现在|暂时|先别|帮我|，(?:然后)?(?:请|修复|添加|实现)/i
/** A sentence that states or rules, where a bare order would ask for work. */
const STANDS =
  /^\W*(?:the|an?|our|we|I|it|its|they|this|that|these|all|no|not|only|do not|don't|use|prefer|avoid|keep)\b|\b(?:always|never|each|every|whenever|unless|must)\b|总是|一律|永远|每|不要|不能|必须/i

/**
 * What a prompt asks tmem to keep as a note. Nothing where it may also ask for work: its reminder is then for that
 * work alone, and would be a wrong rule for every later session.
 */
export function noteIn(prompt: string): string {
  const text = OPENING.test(prompt) ? prompt.replace(OPENING, '').trim() : ''
  const sentences = text.split(BETWEEN_SENTENCES).filter(sentence => sentence.trim())
  return sentences.every((one, i) => !OF_THE_MOMENT.test(one) && (i === 0 || STANDS.test(one))) ? text : ''
}
