import { hide, QUOTED, REDACTED } from './marker.ts'

/** The start of a word, which may follow an escaped line break. */
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt])|(?<=^-))`

/** Tokens that their own shape gives away, whole or cut short. */
const SHAPES = [
  /sk-(?:(?=[\w-]{0,64}[\dA-Z])[\w-]{16,}|[a-z]{20,})/,
  /[sr]k_(?:live|test)_\w{10,}/,
  /(?:gh[pousr]|github_pat)_[\w.-]{20,}/,
  /(?:npm|hf|gsk|whsec)_[A-Za-z\d]{24,}/,
  /(?:glpat-|pypi-Ag|xai-(?=\w{20})|ya29\.|GOCSPX-)[\w-]{16,}/,
  /(?:xox[a-z]|xapp)-[\w-]{10,}/,
  /(?:AKIA|ASIA)[A-Z\d]{16}\b/,
  /AIza[\w-]{30,}/,
  /eyJ[\w-]{8,}\.[\w-]{2,}(?:\.[\w-]*)?/,
]
const SHAPED = new RegExp(`${START}(?:${SHAPES.map(shape => shape.source).join('|')})`, 'gm')

const ARGUMENT = String.raw`${QUOTED}|[^\s"'\x60\\;&|]+`
const SAME_COMMAND = String.raw`\b(?:[^\n;&|]|(?<=\\\r?)\n){0,400}?\s`
const HEADER_VALUE = String.raw`\\?["']?\]?[ \t]{0,8}[:=][ \t]{0,8}\\?["']?`
const COOKIE = String.raw`[\w.-]{1,64}=(?:"[^\s;"]*"|[^\s;"'\\]*)`
const SECRET_OPTION = `--(?!no-)(?:[a-z]{1,16}-){0,3}(?:password|passwd|passphrase|pass|token|secret|api-?key|(?:secret|access)-key)`

/** Places that hold a secret: what comes before it, and the secret. */
const PLACES: [before: string, secret: string, flags?: string][] = [
  [`authorization${HEADER_VALUE}(?:bearer|basic|token|bot|apikey|negotiate) {1,8}`, String.raw`[\w.~+/=:-]+`, 'i'],
  [`authorization${HEADER_VALUE}`, String.raw`(?=[\w.~+/-]{0,32}\d)[\w.~+/=-]{12,}`, 'i'],
  [String.raw`\bbearer {1,8}`, String.raw`(?=[\w.~+/-]{0,32}\d|\w{24})[\w.~+/=-]{8,}`, 'i'],
  [String.raw`\bcookie\\?["']?: {0,8}\\?["']?`, `${COOKIE}(?:; ?${COOKIE})*`, 'i'],
  [String.raw`://[^\s:/@"'\[]{0,128}:`, String.raw`(?!\d{1,5}/)[^\s"'\\]{1,256}?(?=@[^\s@/"']{0,256}(?:[\s/"']|$))`],
  ['https?://', String.raw`(?=[\w-]{0,64}\d)[\w-]{20,256}(?=@)`],
  [
    String.raw`[?&](?:[\w-]{0,32}(?:token|secret|password|api_?key|signature)|sig|auth|pwd)=`,
    String.raw`[^\s&#"'\x60\\)]+`,
    'i',
  ],
  ['[?&](?:key|code)=', String.raw`[\w%.-]{16,}`],
  [String.raw`(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/`, String.raw`[\w/-]{16,}`],
  [String.raw`(?<![\w-])${SECRET_OPTION}(?:=| {1,8}(?![-<>]|(?:is|to|or|and|option|flag|argument)\b))`, ARGUMENT],
  [String.raw`\bmachine \S{1,128}\s{1,8}login \S{1,128}\s{1,8}password `, String.raw`\S+`],
  [String.raw`\b(?:IDENTIFIED BY|(?:WITH|ENCRYPTED) PASSWORD) `, String.raw`'[^'\n]*'?`, 'i'],
  [`(?:_authToken|aws_secret_access_key) `, String.raw`\w[\w/+=-]{7,}`],
  option('curl', String.raw`(?:-[a-zA-Z]{0,6}[uU] {0,8}|--(?:proxy-)?user[ =])\\?["']?[^\s:"']{0,128}:`),
  option('curl', `(?:-b|--cookie) (?=["']?[\\w.-]{1,64}=)`),
  option('(?:mysql|mariadb)[a-z-]{0,12}', '-p'),
  option('(?:(?:docker|podman|az|registry) login|mongo(?:sh|dump|restore)?)', '-p ?'),
  [String.raw`\bsshpass -p ?`, ARGUMENT],
  option('redis-cli', '-a '),
]

/** A short option that means a password only to the given program. */
function option(program: string, flag: string): [string, string] {
  return [String.raw`\s${flag}(?<=\b${program}${SAME_COMMAND}${flag})`, ARGUMENT]
}

const PLACED = PLACES.map(([before, secret, flags = '']) => new RegExp(`(${before})(${secret})`, `g${flags}`))

export function redactTokens(text: string): string {
  return PLACED.reduce(
    (rest, place) => rest.replace(place, (_, before: string, secret: string) => before + hide(secret)),
    text.replace(SHAPED, REDACTED),
  )
}
