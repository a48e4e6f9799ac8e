/** Messages that turn up in unrelated code with unrelated causes. */
const GENERIC_CATEGORY =
  /^(?:wrapper|(?:Syntax|Indentation|Tab|Recursion|Timeout)Error|KeyboardInterrupt|TS1\d{3}|parse|ExpectationNotMetError)$/
const COMPARISON =
  /^(?:assert|expect|Failed asserting|Assert\.\w+|Received|\w+ differ\b)| [!=]==? | is not (?:true|false|None)$|\b(?:got|have|actual)\b.{1,200}\b(?:want|expected)\b|, want\b/i
const STOCK_PHRASE =
  /^(?:(?:\w+ )?(?:division|divide) by zero|(?:\w+ )?index out of (?:range|bounds)|Maximum call stack|Segmentation fault|(?:runtime error: )?invalid memory address|runtime error: index|DID NOT RAISE$|Test timed? ?out|Exceeded timeout|syntax error|called `\w+::unwrap\(\)` on a `None`|Object reference not set|Values are not)/i

/** Words that say that something failed, and not what or why. */
const STOCK_WORDS =
  /\b(?:an?|the|some|one|or|more|of|in|with|for|to|is|was|were|has|have|not|did|due|see|above|below|please|try|again|errors?|fail(?:ed|ures?|s|ing)?|fatal|exception|occurred|found|unknown|unexpected|internal|something|went|wrong|tests?|suites?|tasks?|jobs?|steps?|checks?|builds?|scripts?|commands?|process|run|running|complete[d]?|finished|aborted|aborting|stopped|details|output|logs?|previous|successful(?:ly)?|total|results?|compil(?:ation|er)|subprocess|exited|execution|there|are|report|at|information|passed|skipped|summary)\b|错误|錯誤|失败|失敗|异常|测试|构建|任务|命令|执行|运行|发生|未知|检查|脚本|请重试|エラー|テスト|しました/gi

const EXIT =
  /\b(?:exit(?:ed)?(?: with)?(?: (?:non-?zero|error|exit))* ?(?:code|status|value|\(\d)|exited with \d|non-?zero (?:exit|code|status))|退出[码代状]/i

/** Whether a line only reports how something else ended, as any runner's last line does. */
export function isClosingLine(text: string): boolean {
  if (/\bsee above\b.{0,30}$/i.test(text)) return true
  // What follows the exit code may still be the cause: `exit status 128: not a git repository`.
  const exit = EXIT.exec(text)
  return exit !== null && !hasOwnWords(text.slice(exit.index + exit[0].length))
}

/** Whether a masked message is evidence of one cause. */
export function namesCause(category: string, text: string): boolean {
  if (GENERIC_CATEGORY.test(category) || STOCK_PHRASE.test(text) || COMPARISON.test(text)) return false
  return !isClosingLine(text) && hasOwnWords(text)
}

function hasOwnWords(text: string): boolean {
  const said = text.replace(/<\w+>/g, '')
  const own = said.replace(STOCK_WORDS, '')
  const words = (part: string): number => part.match(/\p{L}{2,}/gu)?.length ?? 0
  return (
    /['"`][A-Za-z_]\w|\d\.\d+\.\d|[a-z](?:_[a-z]|[A-Z])/.test(own) ||
    (words(said) >= 3 && words(own) >= 2) ||
    // These scripts put no spaces between words.
    (own.match(/[\p{sc=Han}\p{sc=Katakana}\p{sc=Thai}]/gu)?.length ?? 0) >= 4
  )
}
