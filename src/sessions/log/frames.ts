/** A compressed log is many zstd frames end to end, and some versions of Node decode only the first. */

import { constants, zstdDecompressSync } from 'node:zlib'
import { messageOf } from '../../base/errors.ts'
import { LIMITS } from '../../base/limits.ts'
import { damaged, overLimit } from './faults.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const MOST_BLOCK_BYTES = 128 * 1024

export function isZstd(bytes: Buffer): boolean {
  return bytes.length > 0 && MAGIC.every((byte, i) => i >= bytes.length || bytes[i] === byte)
}

/** Where a frame's header states the size of its content. The field may be empty, and it ends the header. */
function sizeField(descriptor: number): { start: number; end: number } {
  const singleSegment = (descriptor >> 5) & 1
  const dictionaryBytes = (1 << (descriptor & 3)) >> 1
  const start = 5 + (1 - singleSegment) + dictionaryBytes
  return { start, end: start + (descriptor >> 6 ? 1 << (descriptor >> 6) : singleSegment) }
}

/** Room for the whole content where the header tells its size, which saves a copy of it. */
function outputBytes(frame: Buffer): number {
  const { start, end } = sizeField(frame[4] ?? 0)
  if (start === end || end > frame.length) return constants.Z_DEFAULT_CHUNK
  // A two-byte size counts from 256, and the decoder wants room to spare before it stops.
  return Math.min(frame.readUIntLE(start, Math.min(end - start, 6)), LIMITS.unpackedFrameBytes) + 257
}

/** The size of the frame that `bytes` starts with, by its block headers (RFC 8878). The magic can occur inside data. */
export function frameSize(bytes: Buffer): number | 'cut' | 'invalid' {
  if (!isZstd(bytes)) return 'invalid'
  const descriptor = bytes[4]
  if (descriptor === undefined) return 'cut'
  let end = sizeField(descriptor).end
  for (let last = 0; !last; ) {
    if (end + 3 > bytes.length) return 'cut'
    const header = bytes.readUIntLE(end, 3)
    const type = (header >> 1) & 3
    if (type === 3 || header >> 3 > MOST_BLOCK_BYTES) return 'invalid'
    end += 3 + (type === 1 ? 1 : header >> 3)
    last = header & 1
  }
  if (descriptor & 4) end += 4
  return end > bytes.length ? 'cut' : end
}

/** Takes a file's bytes in pieces of any size, and gives each frame's content. */
export class FrameReader {
  readonly #path: string
  #pending: Buffer[] = []
  #pendingBytes = 0
  #offset = 0
  /** A cut frame is walked again only when it has doubled, which keeps the work linear. */
  #retryAt = 0

  constructor(path: string) {
    this.#path = path
  }

  *push(piece: Buffer): Generator<Buffer> {
    this.#pending.push(piece)
    this.#pendingBytes += piece.length
    if (this.#pendingBytes >= this.#retryAt) yield* this.#wholeFrames()
  }

  /** The last frame may be unfinished, because its writer is still at work or was killed. */
  *end(): Generator<Buffer> {
    yield* this.#wholeFrames()
    const [torn] = this.#pending
    if (!torn?.[0]) return
    if (holdsLaterFrame(torn)) throw damaged(this.#path, `byte ${this.#offset}`, 'a zstd frame runs into the next')
    yield this.#unpack(torn, constants.ZSTD_e_flush)
  }

  *#wholeFrames(): Generator<Buffer> {
    let rest = Buffer.concat(this.#pending)
    this.#pending = []
    while (rest.length > 0) {
      const size = frameSize(rest)
      // A power cut can leave zeros where the last writes were to go.
      if (size === 'cut' || rest.every(byte => byte === 0)) break
      if (size === 'invalid') throw damaged(this.#path, `byte ${this.#offset}`, 'no valid zstd frame starts there')
      yield this.#unpack(rest.subarray(0, size), constants.ZSTD_e_end)
      rest = rest.subarray(size)
      this.#offset += size
    }
    if (rest.length > LIMITS.unpackedFrameBytes) throw this.#overLimit()
    this.#pending = [rest]
    this.#pendingBytes = rest.length
    this.#retryAt = Math.min(2 * rest.length, LIMITS.unpackedFrameBytes + 1)
  }

  #unpack(frame: Buffer, finishFlush: number): Buffer {
    try {
      const chunkSize = outputBytes(frame)
      return zstdDecompressSync(frame, { finishFlush, chunkSize, maxOutputLength: LIMITS.unpackedFrameBytes })
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE') throw this.#overLimit()
      throw damaged(this.#path, `byte ${this.#offset}`, `its zstd frame does not unpack (${messageOf(error)})`)
    }
  }

  #overLimit(): Error {
    return overLimit(this.#path, `the zstd frame at byte ${this.#offset}, once unpacked,`, LIMITS.unpackedFrameBytes)
  }
}

/** A damaged block size makes a frame look torn, but nothing follows a tail that is really torn. */
function holdsLaterFrame(torn: Buffer): boolean {
  const last = torn.lastIndexOf(MAGIC)
  return last > 0 && frameSize(torn.subarray(last)) === torn.length - last
}
