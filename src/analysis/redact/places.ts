/** Places in headers, addresses, commands and calls that hold a secret without naming it. */
import { COMMANDS } from './command-places.ts'
import { hide } from './marker.ts'
import { anyCase, madeUp, place, STRING } from './place.ts'
import { looksMadeUp, looksRandom, standsOut } from './values.ts'

const HEADER_VALUE = String.raw`\\?["']?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\?["']?`
const COOKIE = String.raw`[\w.-]{1,64}=(?:"[^\s;"]*"|[^\s;"'\\]*)`
/** The colon after a user, in an address with no scheme. */
const AFTER_USER = String.raw`:(?<=(?:^|[\s"'\x60=(])[\w.-]{1,64}:)`
const PROSE_VALUE = String.raw`[\w!@#$%^&*+=.-]{3,128}[\w!@#$%^&+=]`
const HOOK = [
  String.raw`hooks\.slack\.com/services/|discord\.com/api/webhooks/|(?:hc-ping\.com|/with/key|pagerduty\.com/integration)/`,
  String.raw`https?://(?:[\w.:/-]{0,128}[./])?(?:web)?hooks?(?:\.[\w.-]{1,64})?/(?:services/)?`,
  String.raw`webhook[^\n.]{0,32}?https?://[\w.:-]{1,128}/`,
].join('|')
/** What Markdown and prose put around a word. */
const MARK = String.raw`(?:\*\*|["'\x60]){0,2}`
const USER = String.raw`${MARK}[\w.@+-]{1,64}${MARK}`

const HEADERS = [
  place(
    'authorization',
    `authorization${HEADER_VALUE}(?:bearer|basic|token|bot|apikey|negotiate) {1,8}`,
    String.raw`[\w.~+/=:#-]+`,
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
  // As Go's MySQL driver takes it, and before a port.
  place('@', AFTER_USER, String.raw`(?!//)[^\s"'\\]{1,128}?(?=@(?:(?:tcp|unix)\(|/\w|\([\w.]{1,64}:))`),
  place('@', AFTER_USER, String.raw`[^\s"'\\/@]{1,128}(?=@[\w.-]{1,64}:\d{2,5}\b)`, madeUp),
  place(
    'sqlplus|pdp|oracle:',
    String.raw`(?:\b(?:sqlplus|expdp|impdp) (?:-\w )?|oracle:\w{3,4}:)["']?\w{1,64}/`,
    String.raw`[^\s@"']+`,
  ),
  place(
    'token=|secret=|password=|key=|signature=|sig=|auth=|pwd=',
    String.raw`[?&](?:[\w-]{0,32}(?:token|secret|password|api_?key|signature)|sig|auth|pwd)=`,
    String.raw`[^\s&"'\x60\\)]+`,
    { anyCase },
  ),
  place('key=|code=', '[?&](?:key|code)=', String.raw`[\w%.-]{16,}`),
  // Whoever knows a webhook's address can post to it.
  place(
    'hook.|hook/|hooks.|hooks/|webhook|hc-ping|/with/key|/integration/',
    HOOK,
    String.raw`[\w@=/-]{6,512}(?![\w@=/-]|\.\w)`,
    { anyCase, isSecret: path => path.split('/').some(name => looksMadeUp(name) || /^\w{20,}$/.test(name)) },
  ),
  place('/bot', String.raw`/bot\d{5,12}:`, String.raw`[\w-]{8,}`),
]

const CALLS_AND_PROSE = [
  // The last of a user and a password.
  place(
    'auth(|auth=|auth =|login(|log_in(|signin(|sign_in(|authenticate(|credential(|credentials(|connect(|connection(',
    String.raw`(?:auth ?= ?|Auth|[lL]og_?[iI]n|[sS]ign_?[iI]n|authenticate|Credentials?|[cC]onnect(?:ion)?)\((?:[^,()\n]{1,128}, ?){1,2}`,
    STRING,
    madeUp,
  ),
  place(
    'login|log in|sign in|cred|account|password|账号|帐号|密码|登录',
    String.raw`(?:\b(?:log ?in|sign in)(?: with| as| is)?|\bcred(?:ential)?s(?: are)?|\baccount|user(?:name)? ?(?:/|and) ?password(?: are| is)?|[账帐]号|密码|登录)[是为]?${MARK}[:：]?${MARK} ?${USER}(?: ?/ ?|:| and )${MARK}`,
    PROSE_VALUE,
    { anyCase, ...madeUp },
  ),
  // as bob with x, user bob / x
  place(' with | using | / ', String.raw`\b(?:as|user(?:name)?:?) ${USER},? (?:with|using|/) ${MARK}`, PROSE_VALUE, {
    sign: / (?:with|using|\/) (?=\S{0,64}\d)/,
    isSecret: value => standsOut(value, true),
  }),
  // bob@example.com / x
  place('@', String.raw`@[\w-]{1,64}\.[a-z.]{2,32}${MARK} (?:with|using|[/|:]) ${MARK}`, PROSE_VALUE, madeUp),
  place(
    'bcrypt.|jwt.',
    String.raw`\b(?:bcrypt\.(?:hash|compare)\w{0,4}\(b?|jwt\.(?:sign|verify|encode|decode)\([^()\n]{1,128}?, ?)`,
    STRING,
    madeUp,
  ),
  place('登录|登錄', String.raw`用 ?[\w.@-]{1,64} ?[/:] ?`, `${PROSE_VALUE}(?= ?登[录錄])`, madeUp),
  // The value comes first.
  place(
    'password|key|token|密码|密钥|令牌',
    String.raw`(?<![\w!@#$%^&*+=./-])`,
    String.raw`${PROSE_VALUE}(?=["'\x60]? (?:as|is|for) (?:(?:the|my|our|your) )?(?:\w{1,16} )?(?:password|key|token)\b|["'\x60”]? ?(?:作为|就?是|当)[\u4e00-\u9fff]{0,6}(?:密码|密钥|令牌))`,
    {
      anyCase,
      sign: /(?:password|key|token)\b(?<= (?:as|is|for) (?:\w{1,16} ){0,2}\w{3,8})|密码|密钥|令牌/i,
      isSecret: value => looksRandom(value) || (looksMadeUp(value) && /^[a-z]+[!@#$%^&*]*\d+[!@#$%^&*]*$/i.test(value)),
    },
  ),
]

const PLACES = [...HEADERS, ...ADDRESSES, ...COMMANDS, ...CALLS_AND_PROSE]
export const PLACE_CUES = PLACES.flatMap(({ cues }) => cues)

/** `found` holds the cues that are in the text. */
export function redactPlaces(text: string, found: ReadonlySet<string>): string {
  return PLACES.reduce((rest, { cues, sign, pattern, isSecret }) => {
    if (!cues.some(cue => found.has(cue)) || sign?.test(rest) === false) return rest
    return rest.replace(pattern, (whole, before: string, secret: string) =>
      !isSecret || isSecret(secret.replace(/^["']|["']$/g, '')) ? before + hide(secret) : whole,
    )
  }, text)
}
