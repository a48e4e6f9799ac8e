import { termsIn } from '../../analysis/terms.ts'

/** Words with which people tell a story. Technical text seldom has them, so they would pass for rare and telling. */
const LOOSE = `actually almost already although always another anymore anything anyway around away back because became become
  behind being between both came come down during each either else enough even ever every everything few fewer gave get
  getting give go goes going gone got happen happened he her here him his however instead just kind least less let like
  little lot made make many may maybe might more most much must near need never nothing now off often once one only onto
  other out over own part place pretty put quite rather really remember rid said same say see seem seemed seen several she
  since somebody somehow someone something sometimes somewhere still stuff such sure take taken tell thing think
  those though thought through time together told too took tried try turn under until up upon use used using very want
  way weird went whether while whole whose within without yet
  后来 以前 当时 最近 上周 昨天 时候 现在 已经 曾经 还是 但是 因为 所以 导致 如果 然后 或者 以及 关于 有关 相关 好像 大概 可能 应该 是否
  是不 不是 会不 不会 有没 没有 能不 不能 为啥 为何 怎样 哪里 哪个 哪些 多少 原因 问题 事情 东西 情况 地方 功能 解决 处理 实现 进行 使用
  记得 知道 看看 别人 自己 他们 你们 一些 一直 总是 经常 有时 特别 非常 比较 出来 出去 上去 下去 起来 不对 就要 需要 到底 究竟`

export const LOOSE_TERMS: ReadonlySet<string> = new Set(LOOSE.split(/\s+/).flatMap(termsIn))
