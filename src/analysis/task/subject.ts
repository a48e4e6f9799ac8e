/** Tells the words that give a text its subject from those that could be said of any task. */

/** Words that point at what went before: an answer, a choice, a pronoun, or the wrapping up of work. */
const POINTS_BACK = `y yes yeah yep yup ya no nope nah sure agreed oui ja si sí da it its it's this that that's these those them
  they both also too again still instead rest option options continue proceed`
const SAYS_NOTHING = `ok okay k kk alright right fine good great nice cool perfect awesome excellent lgtm thanks thank thx ty sorry
  hi hello hey hmm hm ah oh um umm uh wait well please pls plz just so and then now but or if as not don't didn't isn't doesn't
  a an the all any some each every one ones two three first second third four five last other others more few new same remaining left off
  i i'm i'd i've me my we we're our us you you're your let let's lets can could would should will shall may do does did done doing
  is are was were be been have has had to of in on for with from at by up out about into here there what what's which where when
  how why go going ahead keep carry resume retry try think want like need looks look sounds makes make sense take see get give
  work works worked working finish implement apply address tackle handle fix fixed fixes use check recheck double run rerun
  create open update add write start things thing everything anything way plan above suggested suggestion suggestions proposed
  issue issues item items point points problem problems finding findings step steps part change changes
  commit commits committed push pushed amend stage squash rebase merge ship pr prs pull request draft description message git
  branch main master origin remote conflict conflicts changelog review comment comments feedback force big small quick clear another else together
  test tests lint linter build ci checks fail fails failed failing failure failures pass passes passed passing error errors`
const POINTS_BACK_IN_CHINESE =
  '是的|对的|不对|不是|不要|不用|继续|这个|那个|这些|那些|这样|它们|还是|仍然|方案|选项|它|也|再'
const SAYS_NOTHING_IN_CHINESE = `好的|可以|谢谢|麻烦|帮我|然后|现在|一下|一次|一个|代码|提交|推送|合并|分支|远程|重试|创建|修复|修改|改动|问题|测试|失败|通过|运行|\
开始|实现|执行|全部|没问题|就行|[请那就好是对行嗯吧啊了吗呢的把并和都先做改修选按用试个第一二三四五]`

const HAN = /\p{Script=Han}/u
const WORD = /\p{Script=Han}+|#\d+|\d+(?:\.\d+)+|(?:(?!\p{Script=Han})[\p{L}\p{N}_]|(?<=[a-z])'(?=[a-z]))+/gu
/** A letter or a small number picks from a list. */
const CHOICE = /^(?:[b-e]|\d[a-e]?|1\d)$/

const BACK: ReadonlySet<string> = new Set(POINTS_BACK.split(/\s+/))
const EMPTY: ReadonlySet<string> = new Set(SAYS_NOTHING.split(/\s+/))
const CHINESE_BACK = new RegExp(POINTS_BACK_IN_CHINESE)
const CHINESE_EMPTY = new RegExp(`${POINTS_BACK_IN_CHINESE}|${SAYS_NOTHING_IN_CHINESE}`)

export function subjectOf(text: string): { words: string[]; pointsBack: boolean } {
  const all = text.toLowerCase().replaceAll('’', "'").match(WORD) ?? []
  const isEmpty = (word: string): boolean => BACK.has(word) || EMPTY.has(word) || CHOICE.test(word)
  return {
    words: all
      .flatMap(word => (HAN.test(word) ? word.split(CHINESE_EMPTY) : isEmpty(word) ? [] : word))
      .filter(Boolean),
    // A number within a sentence is mostly a version or a count.
    pointsBack: all.some(word => BACK.has(word)) || CHOICE.test(all[0] ?? '') || CHINESE_BACK.test(text),
  }
}
