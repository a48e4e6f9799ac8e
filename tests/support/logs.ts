/** Writes DSH session logs, in any format, from a short script. */

import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { constants, zstdCompressSync } from 'node:zlib'

export const prompt = text => ({ act: 'prompt', text })
/** The model's words, in a reply that calls no tool. */
export const says = text => ({ act: 'says', text })
export const hint = text => ({ act: 'hint', text })
export const turnEnd = (kind = 'completed') => ({ act: 'turn-end', kind })
/** A message that the host injects, in blocks. */
export const injected = (source, ...texts) => ({ act: 'injected', source, texts })
/** A summary that drops everything the model has seen so far. */
export const compaction = () => ({ act: 'compaction' })
/** Any other event, as it is. */
export const event = (type, data = {}, more = {}) => ({ act: 'event', type, data, more })
/** Any tool call. `result` may hold `isError`, `error`, `meta`, `callId`, and the live hook's `value`. */
export const call = (name, args, text = '', result = {}) => ({ act: 'call', name, args, text, ...result })

export function bash(command, output = '', exit = 0) {
  const body = output || '(no output)'
  const text = exit === 0 ? body : `${body}${body.endsWith('\n') ? '' : '\n'}[exit code: ${exit}]`
  const streams = { stdout: { text: output, truncated: false }, stderr: { text: '', truncated: false } }
  const value = { kind: 'foreground', exitCode: exit, signal: null, timedOut: false, aborted: false, ...streams }
  return call('bash', { command, description: 'Run a command' }, text, { value })
}

export function read(path, text = '') {
  const lines = text.split('\n').map((line, i) => `${i + 1}: ${line}`)
  return call('read', { file_path: path }, fileText(path, lines.join('\n')))
}

export function edit(path, oldText, newText) {
  const args = { file_path: path, old_string: oldText, new_string: newText }
  const meta = { diffs: [{ path, oldText, newText }] }
  return call('edit', args, `The file ${path} has been updated successfully.`, { meta })
}

/** Creates the file, or overwrites it when its earlier content is given. */
export function write(path, content, before = null) {
  const isNew = before === null
  return call('write', { file_path: path, content }, fileText(path, isNew ? 'Created file' : 'Updated file'), {
    meta: { diffs: isNew ? [] : [{ path, oldText: before, newText: content }] },
    value: { path, operation: isNew ? 'create' : 'update', before, after: content },
  })
}

const fileText = (path, text) => `<path>${path}</path>\n<type>file</type>\n<content>\n${text}\n</content>`

/**
 * The header and events of a session; `options.header` adds fields to the header. `hooks` maps the
 * `seq` of each `tool/result` to the `{ exec, result }` that `tools/post-execute` gets just before it.
 */
export function eventsOf(options, script) {
  const { id = 'session-1', cwd = '/srv/project', format = 4, startedAt = 1_790_000_000_000 } = options
  const seeding = format >= 2 ? { isSeeded: false } : {}
  const header = { type: 'session', version: format, id, createdAt: startedAt, cwd, ...seeding, ...options.header }
  const events = []
  const hooks = new Map()
  let visible = []
  let turn = 0
  let inTurn = false
  let calls = 0

  function add(type, data, more = {}) {
    const seq = events.length
    events.push({ type, seq, time: startedAt + 1000 * (seq + 1), data, ...more })
    if (more.surfaceOp) visible.push(seq)
  }
  function say(texts, source, surfaceOp = 'append') {
    const content = [texts].flat().map(text => ({ type: 'text', text }))
    const message = { id: `${id}-message-${events.length}`, role: 'user', content, source }
    add('user/message', message, { surfaceOp })
  }
  function run({ name, args, text, isError = false, error, meta, value, callId = `call-${calls + 1}` }) {
    const place = { turn, step: ++calls }
    add('tool/call', { ...place, callId, name, arguments: JSON.stringify(args) })
    const content = [{ type: 'text', text }]
    const body = { toolCallId: callId, isError, content }
    const shape =
      format >= 4 ? { role: 'tool', ...body } : { role: 'user', content: [{ type: 'tool-result', ...body }] }
    const message = { id: `${id}-message-${events.length}`, source: { kind: 'tool', callId }, ...shape }
    const result = isError
      ? { isError, content, error: { message: text, info: error } }
      : { isError, content, meta, value }
    hooks.set(events.length, { exec: { callId, rootCallId: callId, name, arguments: args }, result })
    add('tool/result', { ...place, message, ...(meta && { meta }), ...(error && { error }) }, { surfaceOp: 'append' })
  }
  function compact() {
    const shadowedSeqs = visible
    const [start, end] = [visible[0], visible.at(-1)]
    const compactionId = `compaction-${events.length}`
    visible = []
    add('compaction/start', { compactionId, turn })
    add('compaction/summary', { compactionId, summary: [], shadowedRange: { start, end }, shadowedSeqs })
    const source = format >= 4 ? { kind: 'compact-checkpoint' } : { kind: 'plugin', plugin: 'compact' }
    say('A summary.', source, { op: 'replace', ...(format >= 3 ? { startSeq: start, endSeq: end } : { start, end }) })
    add('compaction/end', { compactionId, turn })
  }

  for (const line of script) {
    if (!inTurn && line.act !== 'event') add('turn/start', { turn: ++turn })
    if (line.act !== 'event') inTurn = line.act !== 'turn-end'
    if (line.act === 'prompt') say(line.text, { kind: 'user' })
    if (line.act === 'injected') say(line.texts, line.source)
    if (line.act === 'hint') say(line.text, format >= 4 ? { kind: 'plugin:tmem' } : { kind: 'plugin', plugin: 'tmem' })
    if (line.act === 'says') {
      const message = {
        id: `${id}-message-${events.length}`,
        role: 'assistant',
        content: [{ type: 'text', text: line.text }],
      }
      add('assistant/message', { turn, step: calls + 1, message }, { surfaceOp: 'append' })
    }
    if (line.act === 'call') run(line)
    if (line.act === 'compaction') compact()
    if (line.act === 'event') add(line.type, line.data, line.more)
    if (line.act === 'turn-end') add('turn/end', { turn, reason: { kind: line.kind } })
  }
  return { header, events, hooks }
}

/** One checksummed frame, as DSH writes them. */
export function frame(text) {
  return zstdCompressSync(text, { params: { [constants.ZSTD_c_checksumFlag]: 1 } })
}

/** Writes `<dir>/<id>/<log name>` and returns its path. */
export function writeLog(dir, options, script) {
  const { header, events } = eventsOf(options, script)
  const lines = [header, ...events].map(row => `${JSON.stringify(row)}\n`)
  const folder = join(dir, header.id)
  const path = join(folder, `session${header.version ? `.v${header.version}` : ''}.jsonl${options.zstd ? '.zstd' : ''}`)
  mkdirSync(folder, { recursive: true })
  writeFileSync(path, options.zstd ? Buffer.concat(lines.map(frame)) : lines.join(''))
  return path
}

/** Writes the log where a DSH with this home would, so that discovery finds it. */
export function writeHomeLog(home, options, script) {
  const key = options.cwd
    .replace(/[/\\:]+/g, '-')
    .replace(/[^\w.-]/g, unit => `~${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}`)
  return writeLog(join(home, 'sessions', `--${key.replace(/^-+/, '')}--`), options, script)
}
