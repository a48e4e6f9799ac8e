/** Where programs take a password. */
import { QUOTED } from './marker.ts'
import { anyCase, madeUp, type Place, place, STRING } from './place.ts'
import { looksMadeUp } from './values.ts'

const ARGUMENT = String.raw`${QUOTED}|[^\s"'\x60\\;&|]+`
const WORD = String.raw`[^\s;&|]{1,128} {1,8}`
const SAME_COMMAND = String.raw`\b(?:[^\n;&|]|(?<=\\\r?)\n){0,400}?\s`
const SECRET_OPTION = '(?:password|passwd|passphrase|pass|pwd|token|secret|api-?key|(?:secret|access)-key)'
const NO_VALUE = String.raw`(?![-<>]|(?:is|to|or|and|option|flag|argument)\b)`

/** A short option that means a password only to the given programs. */
function option(programs: string, flag: string, cues = programs.replaceAll('\\b', '')): Place {
  return place(cues, String.raw`\s${flag}(?<=\b(?:${programs})[\w-]{0,12}${SAME_COMMAND}${flag})`, ARGUMENT)
}

export const COMMANDS = [
  place(
    '-pass|-pwd|-token|-secret|-key|-apikey',
    String.raw`(?<![\w-])--(?!no-)(?:[a-z]{1,16}-){0,3}${SECRET_OPTION}(?:=| {1,8}${NO_VALUE})`,
    ARGUMENT,
  ),
  place('pass', String.raw` -\w{0,12}(?:storepass|keypass|[Pp]assword) {1,8}${NO_VALUE}(?!\()`, ARGUMENT),
  place('pass', ` -pass(?:in|out|word)? ["']?pass:`, String.raw`[^\s"']+`),
  option('curl', String.raw`(?:-[a-zA-Z]{0,6}[uU] {0,8}|--(?:proxy-)?user[ =])\\?["']?[^\s:"']{0,128}:`),
  option('curl', `(?:-b|--cookie) (?=["']?[\\w.-]{1,64}=)`),
  place(' -a |--auth', String.raw` (?:-a|--auth)[ =]["']?[\w.@-]{1,64}:`, String.raw`[^\s"']+`, madeUp),
  option('mysql|mariadb|7z|unrar', '-p'),
  option(
    String.raw`(?:docker|podman|az|oc|cf|registry) login|mongo(?:sh|dump|restore|import|export)?\b`,
    '-p ?',
    'login|mongo',
  ),
  option('cqlsh|cypher-shell', '-p ?'),
  option('sqlcmd|bcp|isql|osql|mosquitto_|ipmitool|unzip|zip\\b', '-P ?'),
  option('redis-cli|valkey-cli', '(?:-a|AUTH|auth) '),
  option('ldap|security add-', '-w '),
  option('ssh-keygen', '-[NP] '),
  option('openssl', '-[kK] '),
  option('smbclient|rpcclient', String.raw`-U ?["']?[^\s%]{1,64}%`),
  option('lftp', String.raw`-u [^\s,]{1,64},`),
  option('signtool', '/p '),
  option('secret set', '(?:-b|--body) '),
  // Any program that is given a user as well.
  place(
    ' -u ',
    String.raw` -[pPw] ?(?<= (?:-[uU]|--user(?:name)?) ${WORD}(?:${WORD}){0,4}?-[pPw] ?|-[uU] [^\s;&|]{1,64} -[pPw] ?)`,
    ARGUMENT,
    { isSecret: value => !/^[\d:.]+(?:\/\w+)?$/.test(value) && looksMadeUp(value) },
  ),
  place('sshpass', String.raw`\bsshpass -p ?`, ARGUMENT),
  place('htpasswd', String.raw`\bhtpasswd (?:-\w{0,4}n\w{0,4} |-\w{0,4}b\w{0,4} ${WORD})${WORD}`, ARGUMENT),
  place(
    'rabbitmqctl|net user',
    String.raw`\b(?:rabbitmqctl (?:add_user|change_password)|net user) ${WORD}(?!/)`,
    ARGUMENT,
  ),
  place('vault login', String.raw`\bvault login (?!-)`, ARGUMENT, madeUp),
  place('securestring', 'ConvertTo-SecureString (?:-String )?', STRING, { anyCase }),
  place(
    '-stdin|sudo -s|chpasswd|-with-token',
    String.raw`\b(?:echo|printf) (?:-n )?`,
    String.raw`(?:${STRING}|[^\s|]{1,128})(?= ?\|[^\n|;&]{0,200}(?:--password-stdin|sudo -S|chpasswd|--with-token))`,
  ),
  place('machine ', String.raw`\bmachine \S{1,128}\s{1,8}login \S{1,128}\s{1,8}password `, String.raw`\S+`),
  place(
    'identified |password',
    String.raw`\b(?:IDENTIFIED (?:WITH \w{1,32} )?BY|(?:WITH|ENCRYPTED|LOGIN|(?:USER|ROLE) \w{1,64}) PASSWORD) `,
    String.raw`'[^'\n]*'?|"[^"\s]+"`,
    { anyCase },
  ),
]
