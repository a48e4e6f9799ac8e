import { constants, zstdCompressSync } from 'node:zlib'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { LIMITS } from '../../src/base/limits.ts'
import { FrameReader, frameSize } from '../../src/sessions/log/frames.ts'
import { frame } from '../support/logs.ts'
import { cut } from './support.ts'

const MAGIC = Buffer.from([0x28, 0xb5, 0x2f, 0xfd])
const SEEDED = { seed: 1, numRuns: 100 }

const content = fc.oneof(
  fc.uint8Array({ maxLength: 400, size: 'max' }).map(bytes => Buffer.concat([bytes, MAGIC, bytes.toReversed()])),
  fc.tuple(fc.string({ minLength: 1 }), fc.nat(300_000)).map(([text, size]) => Buffer.alloc(size, text)),
)
const packed = fc.tuple(content, fc.nat(1), fc.nat(1)).map(([plain, checksum, size]) => {
  const params = { [constants.ZSTD_c_checksumFlag]: checksum, [constants.ZSTD_c_contentSizeFlag]: size }
  return { plain, bytes: zstdCompressSync(plain, { params }) }
})

function unpack(pieces) {
  const reader = new FrameReader('log')
  return [...pieces.flatMap(piece => [...reader.push(piece)]), ...reader.end()]
}

test('a frame’s size is found whatever it holds, and every shorter part is cut', async () => {
  await fc.assert(
    fc.property(packed, fc.nat(), ({ bytes }, place) => {
      expect(frameSize(Buffer.concat([bytes, MAGIC]))).toBe(bytes.length)
      expect(frameSize(bytes.subarray(0, 1 + (place % (bytes.length - 1))))).toBe('cut')
    }),
    SEEDED,
  )
})

test('frames come out one by one, however the file is cut into reads', async () => {
  await fc.assert(
    fc.property(fc.array(packed, { maxLength: 5 }), fc.array(fc.nat()), (frames, places) => {
      const contents = unpack(cut(Buffer.concat(frames.map(({ bytes }) => bytes)), places))
      expect(contents.map((bytes, i) => bytes.equals(frames[i].plain))).toEqual(frames.map(() => true))
    }),
    SEEDED,
  )
})

test('no flipped bit before the last frame loses content in silence', () => {
  const texts = ['first line\n', 'second line, second line, second line\n', 'third\n']
  const frames = texts.map(frame)
  for (let bit = 0; bit < 8 * (frames[0].length + frames[1].length); bit++) {
    const bytes = Buffer.concat(frames)
    bytes[bit >> 3] ^= 1 << (bit & 7)
    let outcome: string
    try {
      outcome = unpack([bytes]).join('')
    } catch (error) {
      outcome = error.message
    }
    if (outcome !== texts.join('')) expect(outcome).toMatch(/^log is damaged at byte \d+/)
  }
})

/** A frame of full blocks that never says how much it holds. Type 0 is raw, and type 1 repeats one byte. */
const START = Buffer.from([...MAGIC, 0, 0x58])
function block(type, last = 0) {
  const bytes = Buffer.alloc(3 + (type === 1 ? 1 : 1 << 17))
  bytes.writeUIntLE((1 << 20) | (type << 1) | last, 0, 3)
  return bytes
}

test.each([1, 0])('8 GB in a tiny frame is refused (finished: %i)', last => {
  const bomb = Buffer.concat([START, ...Array(1 << 16).fill(block(1)), block(1, last)])
  expect(() => unpack([bomb])).toThrow(/frame at byte 0, once unpacked, is over the limit of 64 MB/)
})

test('a frame that never ends is refused as soon as it passes the limit', () => {
  const reader = new FrameReader('log')
  const raw = block(0)
  let fed = 0
  expect(() => {
    for (let piece = START; fed < 2 * LIMITS.unpackedFrameBytes; piece = raw) {
      fed += piece.length
      Array.from(reader.push(piece))
    }
  }).toThrow(/over the limit/)
  expect(fed).toBeLessThan(LIMITS.unpackedFrameBytes + 2 * raw.length)
})
