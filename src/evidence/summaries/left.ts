import { plain } from '../../analysis/task/title.ts'
import type { Summary } from './record.ts'

const OPENS_A_LIST =
  /^\P{L}{0,3}(?:intentionally |deliberately )?(?:(?:what's |what is |still )?(?:left|remaining)\b|what's next|still (?:to do|open|needed|failing)|next (?:steps?|up)|to-?dos?\b(?! (?:saved|added|created|filed))|not (?:yet )?(?:done|addressed|implemented|covered|fixed|tested)|(?:noted|left|saved) for later|open (?:items|questions|issues)|follow-ups?\b|outstanding|known (?:issues|limitations)|deferred|下一步|后续|待办|剩余|未完成).{0,40}$/iu
const TELLS_OF_MORE = [
  /^(?:next(?: steps?)?|remaining|left(?: to do)?|still to do|todo|not (?:yet )?done|下一步|剩余|待办)\s?[:：]/i,
  /(?<!\bwe )\bstill (?:needs?|has to|have to|to do)\b|\bstill (?:fails?|failing|red|missing)(?:[.:,]|$| on| in| with| because)/i,
  /\b(?:is|are) (?:still )?left(?: to do|[.,:]|$)|\bremains? to be\b|\b(?:is|are) not (?:yet )?(?:done|finished|updated|tested)(?: yet)?\b/i,
  /\bI (?:have not|haven't|did not|didn't|could not|couldn't) (?:yet|run|test|verif|commit|push|updat|get|finish)/,
  /\byou(?:'ll| will) (?:still )?(?:need|have) to\b/i,
  /还(?:需要?|没有?|要|剩)|尚未|仍(?:需|然失败)/,
]
/** Such a sentence weighs a case or explains the code, and reports no work. */
const SUPPOSES =
  /\b(?:if|once|when|why|would|could(?! not|n't)|might|or you)\b|'d\b|\bbut now\b|\bbecause\b.*\bstill\b|\b(?:that|which) still\b|如果/i
const SAYS_NONE = /^[^:：]*[:：] ?(?:none|nothing|无)\W*$|^(?:none|nothing)\b/i
const LIST_ITEM = /^\s*(?:[-*•]|\d+[.)]) +(?:\[ \] )?/
const MOST_SAID = 6

/** The open todos, or else the lines of the conclusion that tell of work to come. All are the agent's words. */
export function leftOf({ openTodos, conclusion }: Pick<Summary, 'openTodos' | 'conclusion'>): string[] {
  if (openTodos.length > 0) return openTodos
  const left: string[] = []
  const prose = conclusion.split(/^ *```.*/m).filter((_, i) => i % 2 === 0)
  let inList = false
  for (const raw of prose.flatMap(part => part.split('\n'))) {
    const line = plain(raw.replace(LIST_ITEM, '').replace(/^#+ /, ''))
    if (!line || line.startsWith('|')) continue
    const isHeading = /^(?:#|\*\*.*\*\*$)|[:：]\**$/.test(raw.trim())
    if (inList && LIST_ITEM.test(raw)) {
      if (!raw.startsWith('  ')) left.push(line)
    } else {
      inList = isHeading && (OPENS_A_LIST.test(line) || tellsOfMore(line))
      if (!isHeading) left.push(...line.split(/(?<=[.!?]) (?=[A-Z])|(?<=[。！？])/).filter(tellsOfMore))
    }
  }
  return left.filter(line => !SAYS_NONE.test(line)).slice(0, MOST_SAID)
}

function tellsOfMore(sentence: string): boolean {
  const own = sentence.replace(/`[^`]*`|"[^"]*"/g, '')
  return TELLS_OF_MORE.some(form => form.test(own)) && !SUPPOSES.test(own)
}
