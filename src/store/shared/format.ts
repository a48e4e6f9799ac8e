import * as v from 'valibot'
import { digest } from '../../base/text.ts'
import { id } from '../fields.ts'
import { asJson } from '../files.ts'
import { type Entry, type RecordType, upgraded, versionOf } from '../record-type.ts'

export const SHARED_FORMAT = 2
export const SHARED_FOLDER = '.tmem/shared'
export const RECORD_NAME = /^[0-9a-f]{16}\.json$/

const FILE = v.object({
  format: v.pipe(v.number(), v.integer(), v.minValue(1)),
  /** Random. It keeps two clones that read the same log from adding a file of the same name. */
  clone: id,
  kind: v.string(),
  version: v.optional(v.pipe(v.number(), v.integer(), v.minValue(1)), 1),
  data: v.unknown(),
})

export type SharedRecord = v.InferOutput<typeof FILE>

/**
 * A withdrawn record is overwritten with these bytes, never deleted: Git would take a delete beside a similar add
 * for a rename, and two clones that withdraw the same record make the same change, whatever their releases.
 */
export const TOMBSTONE = '{ "format": 1, "kind": "tombstone" }\n'

/** A marker withdraws a record that lies on another branch. */
export function markerOf(name: string): string {
  return name.replace(/\.json$/, '.withdrawn')
}

/** As Prettier would write it by default, so that a project's format check passes. */
export function textOf(record: SharedRecord): string {
  return asJson(record).replace(/^(.*\[)\n((?: +["\d-].*\n)+)( +\],?)$/gm, (spread, head, items: string, tail) => {
    const line = items.trim().replace(/\n +/g, ' ')
    if (`${head}${line}${tail.trim()}`.length <= 80) return `${head}${line}${tail.trim()}`
    if (line.includes('"')) return spread
    // Numbers fill their lines.
    const indent = ' '.repeat(items.search(/\S/))
    const rows = line.match(new RegExp(`\\S.{0,${79 - indent.length}}(?= |$)`, 'g')) ?? []
    return [head, ...rows.map(row => indent + row), tail].join('\n')
  })
}

/** By content, not by bytes, so that line endings and formatters, also those that sort keys, change nothing. */
export function nameOf(record: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value
  return `${digest(JSON.stringify(record, sorted))}.json`
}

export function sharedRecordOf({ type, record }: Entry, clone: string): SharedRecord {
  return { format: SHARED_FORMAT, clone, kind: type.name, version: versionOf(type), data: record }
}

/** What a file holds, in today's version, or what is wrong with it. Nothing for a kind that only a later tmem knows. */
export function entryOf(types: RecordType[], value: unknown, name: string): Entry | string | undefined {
  const damaged = ({ issues }: { issues: [v.GenericIssue, ...v.GenericIssue[]] }, prefix = ''): string =>
    `it is damaged (${prefix}${v.getDotPath(issues[0]) ?? 'its top level'} is not valid)`
  const file = v.safeParse(FILE, value, { abortEarly: true })
  if (!file.success) return damaged(file)
  const { kind, version, data } = file.output
  const type = types.find(type => type.name === kind && type.share)
  const altered = nameOf(value) === name ? undefined : 'it is damaged (its content does not match its name)'
  if (!type || version > versionOf(type)) return altered
  let current: unknown
  try {
    current = upgraded(type, version, data)
  } catch {
    return 'it is damaged (data is not valid)'
  }
  const record = v.safeParse(type.schema, current, { abortEarly: true })
  if (!record.success) return damaged(record, 'data.')
  return altered ?? { type, record: record.output }
}
