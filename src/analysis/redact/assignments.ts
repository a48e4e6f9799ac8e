import { hide, QUOTED } from './marker.ts'

const SECRET_WORD =
  'password|passwd|passphrase|pwd|pass|secret|token|credentials?|auth|(?:api|access|secret|private|signing|encryption|master|account|license)[_-]?key(?:_base)?|_key|_pat'
const TYPE = String.raw`(?:: ?&?\w{1,16}(?= = ))?`
const BARE = String.raw`[^\s"'\x60\\=>][^\s"'\x60\\]*`
const ASSIGNMENT = new RegExp(
  String.raw`(?:${SECRET_WORD})(?<=([\w-]{1,64}))(\\?["']?\]?${TYPE}[ \t]{0,16}(?::=|=>|=|:(?!:)|：)[ \t]{0,16})(${QUOTED}|${BARE})`,
  'gi',
)

/** Names that mean a secret whatever the value. A plain `token`, `pass` or `key` is as often a lexer's, a test's or a map's. */
const SURE_NAME =
  /(?:password|passwd|passphrase|secret|(?:api|access|secret|private)[_-]?key|(?:api|access|auth|refresh|bearer)[_-]?token)$/i
const SURE_VARIABLE = /(?:(?:^|_)TOKEN|_PASS|_PWD)$/
const OTHER_WORD = /(?:[a-z]pass|(?:primary|foreign|sort|cache|public|storage)_key|^(?:OLD)?PWD)$/

const KEYWORD =
  /^(?:str|string|bytes|int|number|bool|boolean|any|unknown|text|true|false|yes|no|none|null|nil|undefined|await|new|required|optional|value|self|this)$/i
const EXPRESSION =
  /^(?:[-+*&!([{|/~]|[\w$]+(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*[([<]|[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)+!?$)/
const IDENTIFIER = /^[A-Za-z_$]+$/
const NAMES_A_SECRET = /(?:pass|pwd|secret|token|key)[a-z]*\d?$/i

function looksRandom(value: string): boolean {
  return (
    /^[\w+/=.~-]{12,}$/.test(value) && /\d[A-Za-z]|[A-Za-z]\d\d/.test(value) && !/^[a-z_.-]+\d*[a-z_.-]*$/.test(value)
  )
}

/** Tells an unquoted literal, as in a shell, .env, YAML or INI file, from a piece of code or prose. */
function isLiteral(name: string, operator: string, value: string, endsLine: boolean): boolean {
  if (KEYWORD.test(value)) return false
  if (operator === '=' && name === name.toUpperCase()) return !/^[\w.]*[([]/.test(value)
  if (EXPRESSION.test(value)) return false
  if (!IDENTIFIER.test(value)) return !(/^[a-z_]+\d$/.test(value) && NAMES_A_SECRET.test(value) && operator !== '=')
  return /^[a-z]+$/.test(value) && !NAMES_A_SECRET.test(value) && endsLine
}

/** `NAME=value`, `name: value` and `"name": "value"`, where the name is a secret's. */
export function redactAssignments(text: string): string {
  return text.replace(ASSIGNMENT, (whole: string, name: string, operator: string, found: string, at: number) => {
    if (OTHER_WORD.test(name)) return whole
    const sure = SURE_NAME.test(name) || SURE_VARIABLE.test(name)
    const before = whole.slice(0, -found.length)
    if (/^\\?["']/.test(found)) {
      // In `input("Password: ")` the quote closes a string and opens none.
      if (/^\\?["'](?:[\s),;]|$)/.test(found)) return whole
      return sure || looksRandom(found.replace(/["'\\]/g, '')) ? before + hide(found) : whole
    }
    const value = withoutClosers(found)
    const next = text[at + whole.length] ?? '\n'
    const ends = value === found && (operator === '=' || next !== ' ')
    const secret = (sure || looksRandom(value)) && isLiteral(name, operator, value, ends)
    return secret ? before + hide(value) + found.slice(value.length) : whole
  })
}

function withoutClosers(value: string): string {
  let end = value.length
  while (end > 0 && ',;)}:.'.includes(value.charAt(end - 1))) end--
  return value.slice(0, end)
}
