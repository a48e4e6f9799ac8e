import { randomUUID } from 'node:crypto'
import { type Fields, fields } from './json.ts'

export interface HintMessage {
  id: string
  role: 'user'
  content: { type: 'text'; text: string }[]
  source: { kind: 'plugin'; plugin: 'tmem' } | { kind: 'plugin:tmem' }
}

/** Format 4 refuses the older source, and the newer one makes an older session impossible to upgrade. */
export function hintMessage(formatVersion: number, text: string): HintMessage {
  return {
    id: randomUUID(),
    role: 'user',
    content: [{ type: 'text', text }],
    source: formatVersion >= 4 ? { kind: 'plugin:tmem' } : { kind: 'plugin', plugin: 'tmem' },
  }
}

export function isFromPlugin(source: Fields, name: string): boolean {
  return source.kind === 'plugin' ? source.plugin === name : source.kind === `plugin:${name}`
}

export function isJobNotice(message: unknown): boolean {
  const source = fields(fields(message).source)
  return source.kind === 'tool-jobs' || isFromPlugin(source, 'tool-jobs')
}
