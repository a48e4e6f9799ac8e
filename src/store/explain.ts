import { messageOf, TmemError } from '../base/errors.ts'
import { english, type Phrase, phrase, type Sentence } from '../base/phrases.ts'
import { sqliteCode } from './db.ts'

const STORE_FAULTS: Record<number, Phrase> = {
  5: phrase('locked'),
  8: phrase('readOnly'),
  10: phrase('diskFault'),
  11: phrase('corrupt'),
  13: phrase('diskFull'),
  14: phrase('unopened'),
}

export function readOnlyError(): Error {
  return Object.assign(new Error(english(phrase('readOnly'))), { errcode: 8 })
}

/** Any fault as one line that names its cause. */
export function explain(error: unknown): string {
  return english(sentenceOf(error))
}

export function sentenceOf(error: unknown): Sentence {
  if (error instanceof TmemError) return error.phrase ?? messageOf(error)
  return STORE_FAULTS[codeOf(error)] ?? `${messageOf(error).replace(/\.$/, '')}.`
}

/** For a sentence that says itself what came of it. Nothing for a fault that will not pass. */
export function causeOf(error: unknown): string | undefined {
  return { 5: 'another process has locked the store', 10: 'the disk may be full', 13: 'the disk is full' }[
    codeOf(error)
  ]
}

function codeOf(error: unknown): number {
  const isFull = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes((error as NodeJS.ErrnoException | undefined)?.code ?? '')
  return isFull ? 13 : (sqliteCode(error) ?? 0)
}
