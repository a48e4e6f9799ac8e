import type { Fact, Playbook, Repair } from '../../memories/summaries/record.ts'
import { digest } from '../../base/text.ts'
import type { Pin } from '../../memories/facts/known.ts'

export const SHARED_FORMAT = 1
export const SHARED_FOLDER = '.tmem/shared'
export const RECORD_NAME = /^[0-9a-f]{16}\.json$/

export type SharedItem =
  | { kind: 'playbook'; data: Playbook }
  | { kind: 'repair'; data: Repair }
  | { kind: 'fact'; data: Fact }
  | { kind: 'pin'; data: Pin }

/** `clone` is random. It keeps two clones that read the same log from adding a file of the same name. */
export type SharedRecord = { format: number; clone: string } & SharedItem

/**
 * A withdrawn record is overwritten with these bytes, never deleted: Git would take a delete beside a similar add
 * for a rename, and two clones that withdraw the same record make the same change.
 */
export const TOMBSTONE = `{ "format": ${SHARED_FORMAT}, "kind": "tombstone" }\n`

/** By content, not by bytes, so that line endings and formatters, also those that sort keys, change nothing. */
export function nameOf(record: unknown): string {
  const sorted = (_key: string, value: unknown): unknown =>
    value && typeof value === 'object' && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value
  return `${digest(JSON.stringify(record, sorted))}.json`
}

export function taskOf({ kind, data }: SharedItem): string {
  return kind === 'playbook' ? data.id : kind === 'pin' ? '' : data.taskId
}
