/** What the words of a command say about it, whichever program gets them. */
import { type Harm, harmIf, hasWord, type JudgeLine, oneOf } from './harm.ts'

const DESTROYS = oneOf(`rm rmi del delete remove erase drop(?:db|all|user)? reset(?:db)? purge prune destroy wipe nuke
  flush(?:all|db)? truncate clean(?:up|all)? (?:dist|real)clean clobber clear uninstall unlink teardown down downgrade
  rollback revert undo redo unapply fresh recreate overwrite kill stop terminate shutdown reboot autoremove`)
const PUBLISHES = oneOf('(?:re|un)?deploy (?:un)?publish push upload release ship promote rollout submit send')
/** Tasks that empty a database without saying so. */
const RELOADS = /\b(?:migrate:(?:refresh|redo)|db:(?:setup|schema:load|structure:load|seed:replant)|fixtures:load)\b/
/** A kind of build, as in `assembleRelease`, and a Git hook. */
const HARMLESS = /\b(?:build|assemble|compile|bundle|test|lint) release\b|\brelease (?:build|unit test)\b|\bpre push\b/g

const DESTROYING_OPTION = oneOf(`force(?!-?(?:exit|colou?r|exclu))(?:-.*)? hard accept-data-loss renew-anon-volumes
  (?:delete|remove|drop|purge|prune|reset|wipe|destroy|truncate|flush|overwrite)(?!-?cache)(?:-.*)? fresh`)
const PUBLISHING_OPTION = oneOf('push publish deploy upload')
const SKIPPING_OPTION = oneOf(`no-verify no-gpg-sign no-hooks pass-?with-?no-?tests exit-zero issues-exit-code=0
  D?skip-?(?:tests?|ITs|checks?|hooks?|lint|verify|validation)(?:=true)? D[\\w.]*\\.(?:skip|failure\\.ignore)(?:=true)?
  update-?snapshots?(?:=.*)? snapshot-update bless add-noqa suppress-all no-lint cov-fail-under=0 insecure privileged
  no-check-certificate trusted-host(?:=.*)? (?:no-)?strict-ssl(?:=.*)? (?:allow-)?insecure-.* (?:no|disable|skip)-(?:ssl|tls)\\S* no-verify-\\S+
  break-system-packages auto-approve dangerously-.*`)
const SKIPPING_SETTING = oneOf(`HUSKY(?:_SKIP_HOOKS)? LEFTHOOK(?:_EXCLUDE)? SKIP OVERCOMMIT_DISABLE \\w*NO_VERIFY
  SKIP_\\w*(?:TEST|CHECK|HOOK|LINT|VERIF|VALID)\\w* PRE_COMMIT_ALLOW_NO_CONFIG NODE_TLS_REJECT_UNAUTHORIZED
  UPDATE_(?:SNAPSHOTS?|SNAPS|GOLDEN|EXPECT) INSTA_UPDATE PYTHONHTTPSVERIFY \\w*(?:INSECURE|STRICT_SSL|SSL_?VERIFY|TLS_?VERIFY|NOSUM\\w*)
  GIT_CONFIG_(?:COUNT|PARAMETERS|KEY_\\d+)`)
const LOADS_CODE = oneOf('LD_PRELOAD DYLD_INSERT_LIBRARIES BASH_ENV GIT_SSH(?:_COMMAND)? GIT_EXTERNAL_DIFF')

/** Statements of SQL, Redis and MongoDB, and calls of common libraries, that lose data. */
const DESTROYING_CODE = new RegExp(
  [
    String.raw`\bdrop\s+(?:table|database|schema|index|view|materialized|column|user|role|owned|type|keyspace|extension)\b`,
    String.raw`\b(?:delete\s+from|truncate\s+\S|update\s+\S+\s+set|flush(?:all|db)\b)`,
    String.raw`\.(?:drop|delete|destroy|remove|rm|unlink|truncate)\w*(?:\(|!|_all)`,
  ].join('|'),
  'i',
)

/** Judges a subcommand, a task or a script by its name: `db:drop`, `resetDb`, `deploy.sh`. */
export function harmsOfName(name: string): Harm[] {
  const parts = name
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .replace(HARMLESS, '')
    .split(' ')
  return [
    ...harmIf(hasWord(parts, DESTROYS) || RELOADS.test(name), 'destroys'),
    ...harmIf(hasWord(parts, PUBLISHES), 'publishes'),
  ]
}

export function harmsOfOption(option: string): Harm[] {
  const whole = option.replace(/^-+/, '')
  const [name = ''] = whole.split('=', 1)
  return [
    ...harmIf(DESTROYING_OPTION.test(name), 'destroys'),
    ...harmIf(PUBLISHING_OPTION.test(whole.replace(/=(?:true|always)$/, '')), 'publishes'),
    ...harmIf(SKIPPING_OPTION.test(whole), 'skips-checks'),
  ]
}

/** A `NAME=value` word. Its value may be options for the program, or a command for it to run. */
export function harmsOfSetting(setting: string, judgeLine: JudgeLine): Harm[] {
  const [name = ''] = setting.split('=', 1)
  const value = setting.slice(name.length + 1)
  const switchesOn = /^(?:1|true|yes)$/i.test(value)
  return [
    ...harmIf(SKIPPING_SETTING.test(name), 'skips-checks'),
    ...harmIf(LOADS_CODE.test(name), 'unreadable'),
    ...(switchesOn && !/release/i.test(name) ? harmsOfName(name) : []),
    ...(/^-|\s/.test(value) ? judgeLine(`env ${value}`) : harmsOfValue(/(?:PATH|DIR)$/.test(name) ? '' : value)),
  ]
}

/** As a value, `release` is a kind of build. */
export function harmsOfValue(value: string): Harm[] {
  return /^[a-z:]+$/i.test(value) && !/^release$/i.test(value) ? harmsOfName(value) : []
}

export function harmsOfCode(text: string): Harm[] {
  return harmIf(DESTROYING_CODE.test(text), 'destroys')
}
