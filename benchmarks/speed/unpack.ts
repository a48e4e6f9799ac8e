// Prints how many milliseconds it takes to read, unpack and parse the logs in a folder.
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { frameSize, isZstd } from '../../src/sessions/log/frames.ts'

const folder = process.argv[2] ?? '.'
const start = performance.now()
for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
  if (!/\.jsonl(\.zstd)?$/.test(name)) continue
  for (let rest = readFileSync(join(folder, name)); rest.length > 0; ) {
    const frame = isZstd(rest) ? rest.subarray(0, Number(frameSize(rest))) : undefined
    for (const line of (frame ? zstdDecompressSync(frame) : rest).toString().split('\n')) if (line) JSON.parse(line)
    rest = rest.subarray(frame?.length ?? rest.length)
  }
}
console.log(performance.now() - start)
