/** Places in headers, addresses, commands and calls that hold a secret without naming it. */
import { COMMANDS } from './command-places.ts'
import { hide } from './marker.ts'
import { anyCase, madeUp, type Place, place, STRING } from './place.ts'
import { looksMadeUp, looksRandom } from './values.ts'

const HEADER_VALUE = String.raw`\\?["']?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\?["']?`
const COOKIE = String.raw`[\w.-]{1,64}=(?:"[^\s;"]*"|[^\s;"'\\]*)`
const PROSE_VALUE = String.raw`[\w!@#$%^&*+=.-]{3,128}[\w!@#$%^&*+=]`

const HEADERS = [
  place(
    'authorization',
    `authorization${HEADER_VALUE}(?:bearer|basic|token|bot|apikey|negotiate) {1,8}`,
    String.raw`[\w.~+/=:-]+`,
    { anyCase },
  ),
  place('authorization', `authorization${HEADER_VALUE}`, String.raw`(?=[\w.~+/-]{0,32}\d)[\w.~+/=-]{12,}`, { anyCase }),
  place('bearer', String.raw`\bbearer {1,8}`, String.raw`(?=[\w.~+/-]{0,32}\d|\w{24})[\w.~+/=-]{8,}`, { anyCase }),
  place('cookie', String.raw`\bcookie\\?["']?: {0,8}\\?["']?`, `${COOKIE}(?:; ?${COOKIE})*`, { anyCase }),
]

const ADDRESSES = [
  place(
    '://',
    String.raw`://[^\s:/@"'\[]{0,128}:`,
    String.raw`(?!\d{1,5}/)[^\s"'\\]{1,256}?(?=@[^\s@/"']{0,256}(?:[\s/"']|$))`,
  ),
  place('://', 'https?://', String.raw`(?=[\w-]{0,64}\d)[\w-]{20,256}(?=@)`),
  // Go's MySQL driver, and addresses with no scheme.
  place(
    '@(?:tcp|unix)?[(/]',
    String.raw`:(?<=(?:^|[\s"'\x60=(])[\w.-]{1,64}:)`,
    String.raw`(?!//)[^\s"'\\]{1,128}?(?=@(?:(?:tcp|unix)\(|/\w|\([\w.]{1,64}:))`,
  ),
  place(
    String.raw`@[\w.-]{1,64}:\d`,
    String.raw`:(?<=(?:^|[\s"'\x60=(])[\w.-]{1,64}:)`,
    String.raw`[^\s"'\\/@]{1,128}(?=@[\w.-]{1,64}:\d{2,5}\b)`,
    madeUp,
  ),
  place(
    'sqlplus|pdp|oracle:',
    String.raw`(?:\b(?:sqlplus|expdp|impdp) (?:-\w )?|oracle:\w{3,4}:)["']?\w{1,64}/`,
    String.raw`[^\s@"']+`,
  ),
  place(
    '[?&][\\w-]{1,48}=',
    String.raw`[?&](?:[\w-]{0,32}(?:token|secret|password|api_?key|signature)|sig|auth|pwd)=`,
    String.raw`[^\s&"'\x60\\)]+`,
    { anyCase },
  ),
  place('[?&][\\w-]{1,48}=', '[?&](?:key|code)=', String.raw`[\w%.-]{16,}`),
  place('hooks[./]', String.raw`(?:hooks\.slack\.com/services|discord\.com/api/webhooks)/`, String.raw`[\w/-]{16,}`),
]

const CALLS_AND_PROSE = [
  // The last of a user and a password.
  place(
    '(?:auth ?=? ?|log_?in|sign_?in|authenticate|credentials?|connect(?:ion)?)\\(',
    String.raw`(?:auth ?= ?|Auth|[lL]og_?[iI]n|[sS]ign_?[iI]n|authenticate|Credentials?|[cC]onnect(?:ion)?)\((?:[^,()\n]{1,128}, ?){1,2}`,
    STRING,
    madeUp,
  ),
  place(
    'log ?in|sign in|cred|account|password (?:are|is)|/ ?password|and password|[账帐]号|密码|登录',
    String.raw`(?:\b(?:log ?in|sign in)(?: with| as| is)?|\bcred(?:ential)?s(?: are)?|\baccount|user(?:name)? ?(?:/|and) ?password(?: are| is)?|[账帐]号|密码|登录)[是为]?[:：]? ?\x60?[\w.@-]{1,64}\x60?(?: ?/ ?|:| and )\x60?`,
    PROSE_VALUE,
    { anyCase, ...madeUp },
  ),
  place(
    String.raw`bcrypt\.|jwt\.`,
    String.raw`\b(?:bcrypt\.(?:hash|compare)\w{0,4}\(b?|jwt\.(?:sign|verify|encode|decode)\([^()\n]{1,128}?, ?)`,
    STRING,
    madeUp,
  ),
  place('登[录錄]', String.raw`用 ?[\w.@-]{1,64} ?[/:] ?`, `${PROSE_VALUE}(?= ?登[录錄])`, madeUp),
  // The value comes first.
  place(
    '(?:as|is|for) (?:the|my|our|your)? ?(?:\\w+ )?(?:password|key|token)|[为是当].{0,6}(?:密码|密钥|令牌)',
    String.raw`(?<![\w!@#$%^&*+=./-])`,
    String.raw`${PROSE_VALUE}(?=["'\x60]? (?:as|is|for) (?:(?:the|my|our|your) )?(?:\w{1,16} )?(?:password|key|token)\b|["'\x60”]? ?(?:作为|就?是|当)[\u4e00-\u9fff]{0,6}(?:密码|密钥|令牌))`,
    {
      anyCase,
      isSecret: value => looksRandom(value) || (looksMadeUp(value) && /^[a-z]+[!@#$%^&*]*\d+[!@#$%^&*]*$/i.test(value)),
    },
  ),
]

const PLACES = [...HEADERS, ...ADDRESSES, ...COMMANDS, ...CALLS_AND_PROSE]
const CUE_CHARS = 100
let compiled: { anyCue: RegExp; places: (Place & { cued: RegExp; pattern: RegExp })[] } | undefined

export function redactPlaces(text: string): string {
  compiled ??= {
    anyCue: new RegExp([...new Set(PLACES.map(({ cue }) => cue))].join('|'), 'gi'),
    places: PLACES.map(entry => ({
      ...entry,
      cued: new RegExp(entry.cue, 'i'),
      pattern: new RegExp(`(${entry.before})(${entry.secret})`, entry.anyCase ? 'gi' : 'g'),
    })),
  }
  let cues = ''
  // One cue may hide the start of another, so each is taken with the text after it.
  for (let cue = compiled.anyCue.exec(text); cue; cue = compiled.anyCue.exec(text)) {
    cues += `${text.slice(cue.index, cue.index + CUE_CHARS)}\n`
  }
  if (cues === '') return text
  return compiled.places.reduce((rest, { cued, pattern, isSecret }) => {
    if (!cued.test(cues)) return rest
    return rest.replace(pattern, (whole, before: string, secret: string) =>
      !isSecret || isSecret(secret.replace(/^["']|["']$/g, '')) ? before + hide(secret) : whole,
    )
  }, text)
}
