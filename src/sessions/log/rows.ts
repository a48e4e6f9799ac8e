import { closeSync, openSync, readSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'
import type { Fields } from '../json.ts'
import { empty, unreadable } from './faults.ts'
import { FrameReader, isZstd } from './frames.ts'
import { LineReader } from './lines.ts'

/** The first read is small, since often only the header is wanted. */
const FIRST_PIECE_BYTES = 4096
const PIECE_BYTES = 256 * 1024

/** It reads on this thread, which costs a fraction of a trip to Node's pool, and lets other work run between pieces. */
export async function* piecesOf(path: string): AsyncGenerator<Buffer> {
  try {
    const file = openSync(path, 'r')
    try {
      for (let size = FIRST_PIECE_BYTES; ; size = PIECE_BYTES) {
        const buffer = Buffer.allocUnsafe(size)
        const bytesRead = readSync(file, buffer, 0, size, null)
        if (bytesRead === 0) return
        yield buffer.subarray(0, bytesRead)
        await setImmediate()
      }
    } finally {
      closeSync(file)
    }
  } catch (error) {
    throw unreadable(path, error)
  }
}

/** A DSH log's rows, header first. They come in lazy batches, one a read, so that a line costs no promise. */
export async function* rowsOf(path: string): AsyncGenerator<Iterable<Fields>> {
  let frames: FrameReader | undefined
  let lines: LineReader | undefined
  for await (const piece of piecesOf(path)) {
    if (!lines && isZstd(piece)) frames = new FrameReader(path)
    lines ??= new LineReader(path, !!frames)
    yield lines.push(frames?.push(piece) ?? [piece])
  }
  if (lines) yield* [lines.push(frames?.end() ?? []), lines.end()]
}

export async function headerOf(path: string): Promise<Fields> {
  for await (const rows of rowsOf(path)) for (const row of rows) return row
  throw empty(path)
}
