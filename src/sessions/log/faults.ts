import { messageOf, TmemError } from '../../base/errors.ts'

export function damaged(path: string, place: string, cause: string): TmemError {
  return new TmemError(`${path} is damaged at ${place}: ${cause}`)
}

export function overLimit(path: string, what: string, limitBytes: number): TmemError {
  return new TmemError(`${path} is too large to read: ${what} is over the limit of ${limitBytes / 2 ** 20} MB`)
}

export function foreign(path: string): TmemError {
  return new TmemError(`${path} is not a DSH session log, nor a mini-swe-agent or SWE-agent trajectory`)
}

export function empty(path: string): TmemError {
  return new TmemError(`${path} is empty`)
}

export function unreadable(path: string, error: unknown): TmemError {
  if (error instanceof TmemError) return error
  const { code } = error as NodeJS.ErrnoException
  const cause = code === 'ENOENT' || code === 'ENOTDIR' ? 'does not exist' : `cannot be read: ${messageOf(error)}`
  return new TmemError(`${path} ${cause}`, undefined, { cause: error })
}
