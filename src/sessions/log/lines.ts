import { LIMITS } from '../../base/limits.ts'
import { type Fields, fields, tryParse } from '../json.ts'
import { damaged, foreign, overLimit } from './faults.ts'

const NEWLINE = 0x0a

/** The bulk of a log: the model's stream and copies of its requests. Events with no `seq` must be counted. */
const UNNEEDED =
  /^\{"type":"(?!assistant\/message")(?:(?:assistant|request|system|step|agent)\/[\w/-]+|[a-z-]+-chunks)","seq0?":/
const TYPE_BYTES = 48

/** Whether the first line is meant as a DSH header, even if it is damaged. */
export function startsWithHeader(text: string): boolean {
  return /^\{.*"type"\s*:\s*"session"/s.test(text.split('\n', 1)[0] ?? '')
}

/** Takes JSON Lines in pieces of any size, and gives each line's object. */
export class LineReader {
  readonly #path: string
  readonly #skipsUnneeded: boolean
  #pending: Buffer[] = []
  #pendingBytes = 0
  #line = 1
  #sawHeader = false

  /** Skipping lines unparsed is safe only where a checksum would have shown their damage. */
  constructor(path: string, skipsUnneeded: boolean) {
    this.#path = path
    this.#skipsUnneeded = skipsUnneeded
  }

  *push(pieces: Iterable<Buffer>): Generator<Fields> {
    for (const piece of pieces) yield* this.#rowsIn(piece)
  }

  *#rowsIn(piece: Buffer): Generator<Fields> {
    let start = 0
    for (let end = piece.indexOf(NEWLINE); end >= 0; end = piece.indexOf(NEWLINE, start)) {
      this.#checkSize(end - start)
      if (!this.#canSkip(piece, start, end)) {
        const text = this.#takeLine(piece, start, end)
        if (text) yield this.#rowOf(text)
      }
      this.#line++
      start = end + 1
    }
    if (start === piece.length) return
    this.#checkSize(piece.length - start)
    this.#pending.push(piece.subarray(start))
    this.#pendingBytes += piece.length - start
  }

  /** A last line with no newline counts if it is whole. Otherwise it is a write that was cut short. */
  *end(): Generator<Fields> {
    const text = this.#takeLine(Buffer.alloc(0), 0, 0)
    if (text && (!this.#sawHeader || fields(tryParse(text)).type)) yield this.#rowOf(text)
  }

  #canSkip(piece: Buffer, start: number, end: number): boolean {
    if (!this.#skipsUnneeded || !this.#sawHeader || this.#pendingBytes > 0) return false
    return UNNEEDED.test(piece.toString('latin1', start, Math.min(end, start + TYPE_BYTES)))
  }

  /** Trimming also drops a byte order mark and a carriage return. */
  #takeLine(piece: Buffer, start: number, end: number): string {
    if (this.#pendingBytes === 0) return piece.toString('utf8', start, end).trim()
    const line = Buffer.concat([...this.#pending, piece.subarray(start, end)])
    this.#pending = []
    this.#pendingBytes = 0
    return line.toString().trim()
  }

  #rowOf(text: string): Fields {
    const value = tryParse(text)
    const row = fields(value)
    if (!this.#sawHeader && !startsWithHeader(text)) throw foreign(this.#path)
    if (value === undefined) throw this.#damaged('it is not valid JSON')
    if (typeof row.type !== 'string') throw this.#damaged('it is not a DSH event')
    if (this.#sawHeader && row.type === 'session') throw this.#damaged('a second session starts there')
    this.#sawHeader = true
    return row
  }

  #damaged(cause: string): Error {
    return damaged(this.#path, `line ${this.#line}`, cause)
  }

  #checkSize(bytes: number): void {
    if (this.#pendingBytes + bytes <= LIMITS.logLineBytes) return
    throw overLimit(this.#path, `line ${this.#line}`, LIMITS.logLineBytes)
  }
}
