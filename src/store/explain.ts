import { messageOf, TmemError } from '../base/errors.ts'
import { sqliteCode } from './db.ts'

const STORE_FAULTS: Record<number, string> = {
  5: 'The store is locked by another process. Try again when it is done.',
  8: 'The store is read-only. Check the permissions of tmem/ in Git’s folder.',
  10: 'The store could not be read or written (disk I/O error; the disk may be full). What was stored before is safe.',
  11: 'The store is corrupt. It will be set aside and rebuilt.',
  13: 'The disk is full, so nothing new was stored. What was stored before is safe.',
  14: 'The store cannot be opened. Check the permissions of tmem/ in Git’s folder.',
}

export function readOnlyError(): Error {
  return Object.assign(new Error(STORE_FAULTS[8]), { errcode: 8 })
}

/** Any fault as one line that names its cause. */
export function explain(error: unknown): string {
  if (error instanceof TmemError) return messageOf(error)
  return STORE_FAULTS[codeOf(error)] ?? `${messageOf(error).replace(/\.$/, '')}.`
}

/** For a sentence that says itself what came of it. Nothing for a fault that will not pass. */
export function causeOf(error: unknown): string | undefined {
  return { 5: 'another process has locked the store', 10: 'the disk may be full', 13: 'the disk is full' }[
    codeOf(error)
  ]
}

function codeOf(error: unknown): number {
  const isFull = /^(?:ENOSPC|EDQUOT|EFBIG)$/.test((error as NodeJS.ErrnoException | undefined)?.code ?? '')
  return isFull ? 13 : (sqliteCode(error) ?? 0)
}
