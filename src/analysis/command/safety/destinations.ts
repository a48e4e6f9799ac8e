import { baseName, isTestPath } from '../../paths.ts'
import { programsIn } from '../plan.ts'
import { programName } from '../tools.ts'

/** A value that stays on this machine: one of its addresses, a port, a path, or a name for local work. */
const IS_HERE =
  /^(?:\S*(?:\/\/|@))?(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[?::1\]?)(?![\w.-])|^(?:\d*|[/.~$].*|(?:sqlite|memory|file|unix)[\w+]*:.*|local|dev|development|test|testing|debug|release|ci|default|true|false|off|none)$/i
const ADDRESS =
  /^(?:[a-z][\w+:.-]*:\/\/|[\w.-]+@[\w.-]*[a-z]:|(?:\d{1,3}\.){3}\d|[a-z][\w.-]*:\d{4,5}$|[\w.@-]+\.(?:com|net|org|io|dev|app|co|cn|cloud|internal|local|lan|corp|example)(?::\d+)?$)|(?:host|server|data source)=(?!localhost|127\.)/i
const NAMES_A_DESTINATION =
  /(?:host(?:name)?|server(?:-name)?|addr(?:ess)?|endpoint|profile|account(?:_id)?|context|cluster|subscription(?:_id)?|tenant(?:_id)?|namespace|registry|mirror|proxy|index[-_]url|kubeconfig|cloud_project|role[-_]arn)$/i
const STAGE = /(?<![a-z])(?:(?:pre)?prod(?:uction)?|prd|staging|stage|stg|uat|qa|live|remote)(?![a-z])/i
/** Their `-h` or `-H` is a host. */
const CLIENTS = new Set(['psql', 'pg_dump', 'createdb', 'mysql', 'mongosh', 'redis-cli', 'docker'])

/** The hosts, accounts, profiles, registries and stages that a line names. This machine's own ports are none. */
export function destinationsIn(line: string): string[] {
  return programsIn(line).flatMap(({ env, words, start }) => {
    const name = programName(words[start] ?? '')
    const all = [...env.map(setting => setting.replace(/["']/g, '')), ...words]
    return all.filter((word, i) => {
      const before = all[i - 1] ?? ''
      const [, key = before.startsWith('-') ? before : '', value = word] = /^(-*[\w.-]+)=(.*)$/s.exec(word) ?? []
      const isNamed =
        NAMES_A_DESTINATION.test(key) ||
        (CLIENTS.has(name) && /^-[hH]$/.test(key)) ||
        (name === 'kubectl' && key === '-n')
      if (!IS_HERE.test(value) && (ADDRESS.test(value) || (isNamed && !value.startsWith('-')))) return true
      return !isTestPath(word) && !/\s/.test(value) && word !== name && STAGE.test(baseName(word))
    })
  })
}
