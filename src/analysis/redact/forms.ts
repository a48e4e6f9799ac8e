/** The ways in which a value follows the name of a secret. */
import { FOREIGN_WORD } from './names.ts'

/**
 * How far the form alone shows that its value is the secret.
 * `assigned`: any literal is. `stated`: any word that does not describe it is. `near`: the value must look like one.
 * `far`: it must look like nothing else.
 */
export type Tie = 'assigned' | 'stated' | 'near' | 'far'

interface Form {
  tie: Tie
  /** What lies between the name and the value. */
  link: RegExp
  /** What the text before the name must end in. */
  lead?: RegExp
  isQuoted?: boolean
}

const GAP = String.raw`[ \t]{0,16}`
const QUOTE = String.raw`\\?["'\x60]`
const NEXT_LINE = String.raw`[ \t]{0,4}(?:\r?\n|\\n)[+-]?[ \t]{0,40}`
const SPACE = `(?:${NEXT_LINE}|${GAP})`
/** The end of a quoted, indexed or bold name. */
const CLOSE = String.raw`(?:${QUOTE})?(?:\[\d{0,4}\]|[\])]|\*\*)?`
const TYPE = String.raw`(?:(?:: ?| )[&*]?(?:'static )?[\w.[\]]{1,24}\??(?= = ))?`
const SIGN = String.raw`(?::=|=>|\?=|<-|=(?!=)|:(?![:?])|[：＝])`
/** What code puts around a string: `b"…"`, `SecretStr("…")`, `[]byte("…")`. */
const WRAP = String.raw`(?:(?:[bru@LN]|""|''(?=')|(?:new )?(?:\[\]byte|Some|String::from|Secret\w{0,8}(?:::new)?|Buffer\.from|(?:\w{1,16}\.)?String|(?:new )?TextEncoder\(\)\.encode|Encoding\.\w{1,8}\.GetBytes)\()(?=["']))?`
const OWNER = String.raw`(?: (?:for|of|on|to(?= the)|in|at)(?: [\w@./'-]{1,40}){1,4}?)?`
const HAN = String.raw`[\u4e00-\u9fff]`
/** The start of a value with a digit in it. */
const SIGNED = String.raw`["'\x60]?(?=[\w!@#$%^&+/=-][^\s"'\d]{0,24}\d|\d)[\w!@#$%^&*+/=-]{6}`

function form(tie: Tie, link: string, more: Pick<Form, 'lead' | 'isQuoted'> = {}): Form {
  return { tie, link: new RegExp(link, 'iy'), ...more }
}

const quoted = { isQuoted: true }

export const FORMS: Form[] = [
  // ${PASSWORD:-x}
  form('assigned', ':?[-=]|:(?![?+\\d])', { lead: /\$\{[\w.]*$/ }),
  // password = x, "password": "x", **Password:** x
  form('assigned', String.raw`${CLOSE}${TYPE}${GAP}${SIGN}(?:\*\*)?${GAP}${WRAP}`),
  form('assigned', `${CLOSE}${TYPE}${GAP}[:=]${NEXT_LINE}`, quoted),
  form('assigned', `: [|>][-+]?${NEXT_LINE}`),
  form('near', `${GAP}[:：]${NEXT_LINE}(?:- )?(?=\\S{1,200}(?:\\r?\\n|$))`),
  // <password>x</password>, <entry key="password">x</entry>, <key>Password</key><string>x</string>
  form(
    'stated',
    String.raw`(?: [\w:]{1,24}="[^"\n]{0,64}"){0,3}>${SPACE}(?:<!\[CDATA\[)?(?=[^\s<]{1,200}\s{0,40}<\/|[^\s<]{1,200}\]\]>)`,
    { lead: /<(?:\w+:)?[\w.]*$/ },
  ),
  form('stated', String.raw`">(?=[^\s<]{1,200}</)`, { lead: /\b(?:name|key)="[\w.:]*$/ }),
  form('assigned', `(?:</(?:key|name)|"[^<>\\n]{0,40})>${SPACE}<(?:string|value)>`),
  // name: PASSWORD, then value: x
  form('assigned', `(?:${QUOTE})?,?${SPACE}(?:${QUOTE})?(?:Parameter)?value(?:${QUOTE})?${GAP}[:=]${GAP}`),
  form(
    'assigned',
    String.raw`" \{(?:\s{1,40}(?:type|description|sensitive)[^\n]{1,120}){0,3}\s{1,40}default${GAP}=${GAP}`,
    quoted,
  ),
  // env.PASSWORD || 'x', getenv("PASSWORD", "x"), define('PASSWORD', 'x')
  form(
    'assigned',
    String.raw`${CLOSE}(?:${SPACE}(?:\|\|=?|\?\?=?|\?:|or )${GAP}|\.(?:unwrap_or|orElse|getOrElse)\w{0,8}\((?:\|_?\| )?|,${GAP}default(?:Value)? ?[=:] ?)`,
    quoted,
  ),
  form('assigned', `${QUOTE},${SPACE}`, {
    ...quoted,
    lead: /(?:define|env\w*|environ\.get|setdefault|ENV\.fetch|[sg]etProperty|put)\(\s*["'][\w.:]*$/i,
  }),
  form('near', String.raw`(?:${QUOTE}\]?)?${QUOTE}(?:,${SPACE}|\)\)?\.(?:fill|type|send_?keys)\()`, quoted),
  // setPassword("x"), password == "x", #define PASSWORD "x"
  form('assigned', String.raw`\(${WRAP}`, { ...quoted, lead: /\.$/ }),
  form('assigned', String.raw`(?<=\b(?:set|with)\w{1,32})\(${WRAP}`, quoted),
  form('near', String.raw`${CLOSE}(?:${GAP}[!=]==?${GAP}|(?:\.equals|\)?\.toBe)?\(${WRAP})`, quoted),
  // ENV PASSWORD x, config set password x
  form('assigned', String.raw`[ \t]{1,16}(?=["']|\S{1,200}(?:[ \t]{0,8}(?:\r?\n|$|&&|;)))`, {
    lead: /(?:^|\n|[;&] )[+-]?[ \t]*(?:ENV|#define|setx|setenv|set -g?x) $|\bconfig(?:ure)? set [\w./:]*$/,
  }),
  // | password | x |
  form('near', String.raw`(?:\x60|\*\*)?${GAP}\|${GAP}`),
  // the password for staging is x, 数据库的密码是 x
  form('stated', String.raw`(?:\x60|\*\*)?${OWNER}(?:'s| is| was)(?: now| still| just)?:? `),
  form('stated', String.raw` ?(?:${HAN}{0,4}?(?:是|为|為|[改设設换換]成了?)|${HAN}{1,2}[:：=])[:： \t]{0,4}`),
  form(
    'near',
    String.raw`\x60?${OWNER}(?: (?:(?:should|will|must) be|(?:is |was |has been )?(?:changed|set|reset|rotated) to|to|as|are|ist|est?|[èé]|[-=]>|[-–—→])|,? (?:which|it) is|[,:])?[ \t]{1,4}(?:\*\*|\()?`,
  ),
  form('near', `(?: ?${HAN}{1,6}|(?<=${HAN}))[ ，（(]{0,2}`),
  form(
    'near',
    String.raw`(?<=${FOREIGN_WORD})(?:(?![.!?] |\[redacted)[^\n。]){0,60}?(?<![\w!@#$%^&+/.-])(?=${SIGNED})`,
  ),
  // Later in the same sentence or statement.
  form(
    'far',
    String.raw`(?:(?![.!?] |\[redacted|\$\{| --)[^\n。]){1,60}?(?:[:：=是为] ?|\b(?:is|was)(?: [a-z]{1,12})? |(?:\|\||\?\?|,) (?=["'])|[ (](?=\x60)| \(| \*\*)(?=${SIGNED})`,
  ),
]
