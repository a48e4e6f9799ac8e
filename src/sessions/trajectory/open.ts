import { readFile, stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { LIMITS } from '../../base/limits.ts'
import { digest } from '../../base/text.ts'
import { type Fields, fields, string } from '../json.ts'
import { damaged, foreign, overLimit, unreadable } from '../log/faults.ts'
import type { SessionItem, SessionLog } from '../types.ts'
import { miniRun } from './mini.ts'
import type { Run } from './run.ts'
import { sweAgentRun } from './swe-agent.ts'

const ROLES = new Set(['system', 'user', 'assistant', 'tool', 'exit'])

/** A mini-swe-agent or SWE-agent run. Each is one JSON document, so it is read whole. */
export async function openTrajectory(path: string): Promise<SessionLog> {
  const document = await readDocument(path).catch(error => {
    throw unreadable(path, error)
  })
  const { task, root, steps, closing } = runOf(path, document)
  const patch = string(fields(document.info).submission).replace(/^\s+/, '')
  const name = string(document.instance_id) || basename(path).replace(/(?:\.traj)?(?:\.json)?$/, '')
  // Two runs of one task are two sessions, while a reformatted copy is the same one.
  const id = `${name}-${digest(task, JSON.stringify(steps)).slice(0, 8)}`

  async function* items(): AsyncGenerator<SessionItem> {
    yield { type: 'prompt', id: 'task', text: task.replaceAll('\r\n', '\n').trim(), time: 0 }
    yield* steps
    if (closing.trim()) yield { type: 'message', is: 'closing', text: closing }
    // A terminal turns every line end of a patch into CRLF, even those of its own headers.
    if (patch) yield { type: 'final-diff', patch: /^.*\r\n/.test(patch) ? patch.replaceAll('\r\n', '\n') : patch }
    yield { type: 'turn-end', ending: undefined }
  }
  return { header: { id, cwd: root, startedAt: 0, isSubagent: false }, items: { [Symbol.asyncIterator]: items } }
}

async function readDocument(path: string): Promise<Fields> {
  if ((await stat(path)).size > LIMITS.trajectoryBytes) throw overLimit(path, 'the trajectory', LIMITS.trajectoryBytes)
  const text = new TextDecoder().decode(await readFile(path))
  try {
    return fields(JSON.parse(text))
  } catch (error) {
    if (!/"(?:messages|trajectory)"\s*:/.test(text)) throw foreign(path)
    throw damaged(path, placeOf(error, text), 'it is not valid JSON')
  }
}

/** The parser gives a position, or says that the text stops short, or quotes the spot. */
function placeOf(error: unknown, text: string): string {
  const message = String(error)
  const quoted = /^SyntaxError: Unexpected token '.', (?:\.\.\.)?"(.*)"(?:\.\.\.)? is not valid JSON$/s.exec(
    message,
  )?.[1]
  const position = quoted ? text.indexOf(quoted) : Number(/position (\d+)/.exec(message)?.[1] ?? text.length)
  return `${quoted ? 'about ' : ''}byte ${Buffer.byteLength(text.slice(0, position))}`
}

function runOf(path: string, document: Fields): Run {
  if (Array.isArray(document.trajectory)) return sweAgentRun(document)
  const { messages, info, trajectory_format: format } = document
  if (!Array.isArray(messages) || !(info || format)) throw foreign(path)
  const odd = messages.findIndex(message => !ROLES.has(string(fields(message).role)))
  if (odd >= 0) throw damaged(path, `message ${odd + 1}`, `its role is none of ${[...ROLES].join(', ')}`)
  return miniRun(messages)
}
