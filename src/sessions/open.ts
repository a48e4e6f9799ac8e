import { statSync } from 'node:fs'
import { TmemError } from '../base/errors.ts'
import { isSeedMarker } from './dsh/seed.ts'
import { type Fields, fields, string } from './json.ts'
import { damaged, empty, foreign, unreadable } from './log/faults.ts'
import { currentLog } from './log/folder.ts'
import { isZstd } from './log/frames.ts'
import { startsWithHeader } from './log/lines.ts'
import { headerOf, piecesOf, rowsOf } from './log/rows.ts'
import { Normaliser } from './normaliser.ts'
import { openTrajectory } from './trajectory/open.ts'
import type { SessionItem, SessionLog } from './types.ts'

const NEWEST_FORMAT = 4

/** Opens a DSH log, a session's folder or a trajectory. The file is open only while `items` is being iterated. */
export async function openLog(path: string): Promise<SessionLog> {
  const file = await fileAt(path).catch(error => {
    throw unreadable(path, error)
  })
  return (await isDshLog(file)) ? openDshLog(file) : openTrajectory(file)
}

async function fileAt(path: string): Promise<string> {
  const stats = statSync(path)
  if (stats.isFile()) return path
  if (!stats.isDirectory()) throw new TmemError(`${path} is not a regular file`)
  const log = await currentLog(path)
  if (!log) throw new TmemError(`${path} holds no session log`, "Name a log file, or one session's folder")
  return fileAt(log)
}

async function isDshLog(path: string): Promise<boolean> {
  for await (const head of piecesOf(path)) {
    if (isZstd(head)) return true
    const text = head.toString().trimStart()
    if (text && !text.startsWith('{')) throw foreign(path)
    return !text || path.endsWith('.jsonl') || startsWithHeader(text)
  }
  throw empty(path)
}

async function openDshLog(path: string): Promise<SessionLog> {
  const header = await headerOf(path)
  const { version } = header
  if (typeof version !== 'number' || !Number.isInteger(version) || version < 0) {
    throw damaged(path, 'line 1', 'its header has no format number')
  }
  if (version > NEWEST_FORMAT) {
    const problem = `${path} is in DSH's log format ${version}, and this tmem reads formats 0 to ${NEWEST_FORMAT}`
    throw new TmemError(problem, 'Upgrade tmem')
  }
  if (!string(header.id)) throw damaged(path, 'line 1', 'its header has no session id')

  async function* items(): AsyncGenerator<SessionItem> {
    const normaliser = new Normaliser(header, header.isSeeded ? await countSeedMarkers(path) : undefined)
    let [reply, lastReply] = ['', '']
    for await (const rows of rowsOf(path)) {
      for (const row of rows) {
        if (row.type === 'tool/call') reply = replyOf(row)
        for (const item of row.type === 'session' ? [] : normaliser.push(row)) {
          yield item.type === 'step' && reply && reply === lastReply ? { ...item, joinsReply: true } : item
          if (item.type === 'step') lastReply = reply
        }
      }
    }
    yield* normaliser.finish()
  }
  return { header: new Normaliser(header).header, items: { [Symbol.asyncIterator]: items } }
}

function replyOf(call: Fields): string {
  const { turn, step } = fields(call.data)
  return step === undefined ? '' : `${turn} ${step}`
}

/** At least one: a fork's log that stops before its marker holds nothing of its own. */
async function countSeedMarkers(path: string): Promise<number> {
  let count = 0
  try {
    for await (const rows of rowsOf(path)) for (const row of rows) if (isSeedMarker(row)) count++
  } catch (error) {
    // The reading that follows reports damage, after the items that come before it.
    if (!(error instanceof TmemError)) throw error
  }
  return Math.max(1, count)
}
