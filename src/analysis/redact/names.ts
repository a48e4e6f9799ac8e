/** The words for a password, a key or a token, and the names that end in them. */

const WORD = 'pass(?:words?|wd|phrase|code)?|pwd?|psk|secret|token|cred(?:ential)?s?|auth|key|_pat'
const CHINESE_WORD = '密[码碼钥鑰匙]|口令|[秘私金][钥鑰]|令牌|[凭憑][证据證]|授权码'
/** What may follow the word in a name that still means the secret itself: `PASSWORD_PROD`, but not `PASSWORD_FILE`. */
const SUFFIX = String.raw`(?:[_-]?(?:\d{1,2}|base(?:64)?|value|str(?:ing)?|hex|plain|prod(?:uction)?|staging|dev|test|live|old|new|confirm(?:ation)?))?`
export const NAME_END = new RegExp(`(?:${WORD})${SUFFIX}(?![a-z\\d_])|${CHINESE_WORD}`, 'gi')

/** Names that mean a secret whatever the value. A plain `token`, `pass` or `key` is as often a lexer's, a test's or a map's. */
const SURE_NAME = new RegExp(
  `(?:password|passwd|passphrase|passcode|secret|(?:api|access|secret|private|signing|encryption|master|licen[cs]e)[ _-]?key|(?:api|access|auth|refresh|bearer)[ _-]?token|(?:db|user|admin|root|smtp|require|store)[_-]?p(?:ass|wd?)|masterauth)${SUFFIX}$|${CHINESE_WORD}`,
  'i',
)
const SURE_VARIABLE = /(?:(?:^|_)TOKEN|_PASS|_PWD?|_PSK|SSHPASS|CLI_AUTH)$|^(?:[Pp]wd|PWD)$/
const PASSWORD = /pass(?:word|wd|phrase|code)|(?:\b|_)(?:pass|pwd?)$|密[码碼]|口令/i
const KIND = /\b(?:api|access|secret|private|auth|public|primary|foreign|cache|sort) $/i
const OTHER_WORD =
  /^(?:by|com|sur|tres)pass$|(?:primary|foreign|sort|cache|pub(?:lic)?|storage|idempotency|routing|partition)[ _-]?key|^(?:OLDPWD|NOPASSWD)$|(?:mon|hoc|tur|don)key$/i

export interface Name {
  text: string
  /** The text before it. */
  lead: string
  isSure: boolean
  isPassword: boolean
}

/** The whole name that ends in the word between `from` and `to`, unless it means something else. */
export function nameAt(text: string, from: number, to: number): Name | undefined {
  const before = text.slice(Math.max(0, from - 100), from)
  let start = before.length
  while (/[\w-]/.test(before.charAt(start - 1))) start--
  if (start === before.length) start -= KIND.exec(before.slice(-9))?.[0].length ?? 0
  // A diff's minus is no part of it.
  if (/^-\w/.test(before.slice(start, start + 2).padEnd(2, 'x'))) start++
  const name = before.slice(start) + text.slice(from, to)
  const lead = before.slice(0, start)
  if (OTHER_WORD.test(name) || lead.endsWith('/etc/')) return undefined
  const isSure = SURE_NAME.test(name) || SURE_VARIABLE.test(name)
  return { text: name, lead, isSure, isPassword: PASSWORD.test(name) && name !== 'PASS' }
}
