/** The words for a password, a key or a token, and the names that end in them. */
import { WordFinder } from './word-finder.ts'

const WORD = 'pass(?:words?|wd|phrase|code)?|pwd?|psk|secret|token|cred(?:ential)?s?|auth|key|_pat'
const CHINESE_WORD = '密码|密碼|密钥|密鑰|密匙|口令|秘钥|秘鑰|私钥|私鑰|金钥|金鑰|令牌|凭证|凭据|憑證|憑據|授权码'
/** "Password" in other languages. Their grammar is not read: a value is sought in the rest of the sentence. */
export const FOREIGN_WORD = [
  'passwort|passord|kennwort|wachtwoord|lösenord|adgangskode|salasana|mot de passe|mot_de_passe|contraseña|contrasena',
  'senha|parola|hasło|haslo|heslo|jelszó|şifre|kata sandi|mật khẩu|пароль|пароля|паролем|κωδικός|パスワード|비밀번호',
  '암호|รหัสผ่าน|पासवर्ड|סיסמה|كلمة المرور|كلمة السر|رمز عبور',
].join('|')
/** What may follow the word in a name that still means the secret itself: `PASSWORD_PROD`, but not `PASSWORD_FILE`. */
const SUFFIX = String.raw`(?:[_-]?(?:\d{1,2}|base(?:64)?|value|str(?:ing)?|hex|plain|prod(?:uction)?|staging|dev|test|live|old|new|root|admin|user|db|app|local|ci|qa|confirm(?:ation)?))?`
const NAME_END = new RegExp(`(?:${WORD})${SUFFIX}(?![a-z\\d_])|${CHINESE_WORD}|${FOREIGN_WORD}`, 'iy')
export const NAME_CUES = `pass|pw|psk|secret|token|cred|auth|key|_pat|${CHINESE_WORD}|${FOREIGN_WORD}`.split('|')
const STARTS = new WordFinder(NAME_CUES)

/** Names that mean a secret whatever the value. A plain `token`, `pass` or `key` is as often a lexer's, a test's or a map's. */
const SURE_NAME = new RegExp(
  `(?:password|passwd|passphrase|passcode|secret|(?:api|access|secret|private|signing|encryption|master|licen[cs]e)[ _-]?key|(?:api|access|auth|refresh|bearer)[ _-]?token|(?:db|user|admin|root|smtp|require|store)[_-]?p(?:ass|wd?)|masterauth)${SUFFIX}$|${CHINESE_WORD}|${FOREIGN_WORD}`,
  'i',
)
const SURE_VARIABLE = /(?:(?:^|_)TOKEN|_PASS|_PWD?|_PSK|SSHPASS|CLI_AUTH)$|^(?:[Pp]wd|PWD)$/
const PASSWORD = new RegExp(`pass(?:word|wd|phrase|code)|(?:\\b|_)(?:pass|pwd?)$|密[码碼]|口令|${FOREIGN_WORD}`, 'i')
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

/** Where each word that may end a secret's name starts and ends. */
export function nameEndsIn(text: string): [number, number][] {
  const ends: [number, number][] = []
  for (const { at } of STARTS.in(text)) {
    NAME_END.lastIndex = at
    if (at >= (ends.at(-1)?.[1] ?? 0) && NAME_END.test(text)) ends.push([at, NAME_END.lastIndex])
  }
  return ends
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
