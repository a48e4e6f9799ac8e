import { rmSync } from 'node:fs'
import { Memory } from '../engine/memory.ts'
import { findRepo } from '../git/git.ts'
import { pathsUnder } from '../git/repo-paths.ts'
import { rootOf } from '../git/tree.ts'
import { isChosen } from '../store/choices.ts'
import { isCorruption } from '../store/db.ts'
import { setAside } from '../store/open.ts'
import { standInFor } from '../store/stand-in.ts'
import type { Io } from './io.ts'

const PATIENCE_MS = 20_000

/** Runs `work` on this repository's memory. If the database proves corrupt, it runs again on a rebuilt one. */
export async function withMemory<Result>(
  io: Io,
  work: (memory: Memory) => Result | Promise<Result>,
  isRetry = false,
): Promise<Result> {
  const repo = await findRepo(io.cwd)
  const standIn = standInFor(repo)
  let memory: Memory | undefined
  try {
    memory = await Memory.open(repo, { patienceMs: PATIENCE_MS, note: io.note, standIn })
    await memory.refresh()
    if (!standIn && isChosen(memory.db, 'setting', 'rebuild'))
      await (await import('../app/capture.ts')).rebuild(memory, { fail: io.note })
    return await work(memory)
  } catch (error) {
    if (!memory || isRetry || !isCorruption(error)) throw error
    io.note(setAside(memory.store))
    return await withMemory(io, work, true)
  } finally {
    memory?.close()
    if (standIn) rmSync(standIn.folder, { recursive: true, force: true })
  }
}

/** A path as the user typed it, as the repository names it. */
export function repoPathOf({ cwd }: Io, { repo }: Memory, path: string): string {
  return pathsUnder(repo.root, rootOf(cwd)).of(cwd, path)
}
