import { rmSync } from 'node:fs'
import { Memory } from '../engine/memory.ts'
import { findRepo } from '../git/git.ts'
import { pathsUnder } from '../git/repo-paths.ts'
import { rootOf } from '../git/tree.ts'
import { isChosen } from '../store/choices.ts'
import { isCorruption } from '../store/db.ts'
import { setAside } from '../store/open.ts'
import { standInFor } from '../store/stand-in.ts'
import type { Cli, MemoryCli } from './io.ts'

const PATIENCE_MS = 20_000

/** Runs `work` on this repository's memory. If the database proves corrupt, it runs again on a rebuilt one. */
export async function withMemory<Result>(
  cli: Cli,
  work: (cli: MemoryCli) => Result | Promise<Result>,
  isRetry = false,
): Promise<Result> {
  const repo = await findRepo(cli.cwd)
  const standIn = standInFor(repo)
  let memory: Memory | undefined
  try {
    memory = await Memory.open(repo, { patienceMs: PATIENCE_MS, note: cli.note, standIn })
    await memory.refresh()
    if (!standIn && isChosen(memory.db, 'setting', 'rebuild'))
      await (await import('../app/capture.ts')).rebuild(memory, { fail: cli.note })
    return await work({ ...cli, memory, pathOf: typed => pathsUnder(repo.root, rootOf(cli.cwd)).of(cli.cwd, typed) })
  } catch (error) {
    if (!memory || isRetry || !isCorruption(error)) throw error
    cli.note(setAside(memory.store))
    return await withMemory(cli, work, true)
  } finally {
    memory?.close()
    if (standIn) rmSync(standIn.folder, { recursive: true, force: true })
  }
}
