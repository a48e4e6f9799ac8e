/** Tells a secret from the code and the prose that stand in the same places. */

const KEYWORD =
  /^(?:str|string|bytes|int|number|bool|boolean|any|unknown|text|true|false|yes|no|none|null|nil|undefined|await|lambda|new|required|optional|value|self|this|redacted)$/i
const EXPRESSION =
  /^(?:[-+*&!([{|/~]|[\w$]+(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)*(?:!|\?\.)?[([<]|[A-Za-z_$]+(?:(?:\??\.|::|->)[A-Za-z_$][\w$]*)+!?$)/
const NAMES_A_SECRET = /(?:pass|pwd|secret|token|key)[a-z]*\d?$/i
/** Technical words that hold digits. */
const TERM =
  /(?:aes|sha3?|md|rsa|[hrep]s|base|utf|u?int|float|[ex]d?|secp|argon|pbkdf|oauth|ipv|bip|pkcs|rfc|chacha|poly|curve|web|http|sqlite|aarch|amd|arm|x86_|[uifpvs])-?(?:25519|1305|[1-4]0\d\d|512|509|384|256[kr]1|256|128|64|58|39|36|32|20|16|12|[1-8])(?!\d)|e2e|i18n|k8s|auth0|2fa/gi
const PLACE = /^(?:[.~]{0,2}[/\\]|[a-z]+:\/\/|[A-Z]:\\)|\.[a-z]{1,10}(?::[\d:-]+)?$/
const MEASURE =
  /^(?:[~#v]?\d{1,3}(?:[.,:/-]\d{1,4})*\+?|\d{4}-\d\d-\d\d\S*|~?\d[\d.-]*(?:-[a-z]+|[smhdx]|ms|min|[kmg]i?b?|bits?|bytes?|chars?|days?))$/i
const UUID = /^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i
const VARIABLE = /^[A-Z][A-Z\d]*(?:_[A-Z\d]+)+$/

function isNamedThing(value: string): boolean {
  return PLACE.test(value) || MEASURE.test(value) || VARIABLE.test(value)
}

/** As a machine makes them: letters and digits that fall into short bits, where a name falls into words. */
export function looksRandom(value: string): boolean {
  if (!/^[\w+/=.~!@#$%^&*-]{8,}$/.test(value)) return false
  if (UUID.test(value)) return true
  const plain = value.length < 32 ? value.replace(TERM, 'term') : value
  const bits = plain.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? []
  const isJumbled =
    bits.length >= 4 && bits.join('').length < bits.length * 2.9 && /\d[A-Za-z]|[a-z]\d|[a-z][A-Z]{2}/.test(plain)
  if (isJumbled && /^[\w+/=-]{20,}$/.test(value) && /[a-z]/.test(value) && /[A-Z]/.test(value)) return true
  return !isNamedThing(value) && (isJumbled || /(?=[A-Za-z\d]{8})[A-Za-z]{0,8}\d+[A-Za-z]+\d/.test(plain))
}

/** Far from its name, a value must be unlike a commit's id, a file or a version as well. */
export function standsOut(value: string, isPassword: boolean): boolean {
  if (/[a-z]/.test(value) && /[A-Z]/.test(value) && looksRandom(value)) return true
  return isPassword && looksMadeUp(value) && /^[A-Za-z]{4,}\d{2,}$|^[A-Za-z]\w*[!@#$%^&*]\w*$/.test(value)
}

/** As a person makes them up: a word with digits or signs in it, or a row of digits. */
export function looksMadeUp(value: string): boolean {
  if (/^\d{4,}$/.test(value) || looksRandom(value)) return true
  if (value.length < 5 || /[\s()[\]{}<>|,]|::|=./.test(value) || isNamedThing(value)) return false
  return /[A-Za-z]/.test(value) && /\d|\w[!@#$%^&*]+\w/.test(value.replace(TERM, ''))
}

/** Whether quoted text only names or describes the secret, as a label, a message or a variable's name does. */
export function isAbout(name: string, value: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '')
  const isSentence = /^\S+ .*\b(?:password|secret|token|key)|^(?:password|secret|token|api key)s? \w+|密码|密钥/i.test(
    value,
  )
  return isSentence || letters(value) === letters(name) || (VARIABLE.test(value) && NAMES_A_SECRET.test(value))
}

/** A field or a variable such as `password` or `new_password1`. */
export function isSecretsName(value: string): boolean {
  return /^(?:[a-z]+_)*(?:password|passwd|secret|token|key)\d?$/.test(value)
}

/** Tells an unquoted literal, as in a shell, .env, YAML or INI file, from a piece of code or prose. */
export function isLiteral(name: string, operator: string, value: string, standsAlone: boolean): boolean {
  if (KEYWORD.test(value) || /^https?:|^[A-Z][a-z]+\d+Array/.test(value)) return false
  if (operator === '=' && name === name.toUpperCase()) return !/^[\w.]*[([]/.test(value)
  if (value.length >= 20 && looksRandom(value) && !value.includes('.')) return true
  if (EXPRESSION.test(value)) return false
  if (!/^[A-Za-z_$]+\d?!?$/.test(value))
    return looksMadeUp(value) || (standsAlone && !isNamedThing(value)) || /^\d+$/.test(value)
  // What is left may be a variable or a type. Code puts spaces around `=`, and more after the value.
  if (/\d/.test(value) && looksMadeUp(value)) return !NAMES_A_SECRET.test(value) || (standsAlone && operator !== ' = ')
  if (!standsAlone || isAbout(name, value)) return false
  if (/^[a-z]+$/.test(value)) return operator !== ' = ' || !NAMES_A_SECRET.test(value)
  return /pass|pwd|密[码碼]/i.test(name) && operator !== ' = ' && !NAMES_A_SECRET.test(value) && !/[_$]/.test(value)
}

const SAYS_A_STATE =
  /(?:ed|ing|ly|[ai]ble|ive|al|ous|ful|less|[ae]nt|ory|ary)$|^(?:wrong|right|(?:in)?correct|(?:in)?valid|empty|blank|weak|strong|short|long|bad|good|fine|ok|okay|(?:un|re)?set|(?:un)?safe|(?:in)?secure|same|(?:un)?known|hidden|shown|given|gone|lost|stale|old|not|t?here|below|above|what|that|it|now|in|on|off|kept|read|written|forgotten|chosen|taken|broken|random|public|private|plain(?:text)?|clear(?:text)?|case|too|also|still|bcrypt|scrypt)$/i

/** In "the password is swordfish" or "correct-horse-battery", but not in "the password is wrong" or "out-of-date". */
export function isPlainSecret(value: string): boolean {
  return /^[A-Za-z]{4,}(?:(?:-[A-Za-z]{3,}){2,})?$/.test(value) && !KEYWORD.test(value) && !SAYS_A_STATE.test(value)
}
