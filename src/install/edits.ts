import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, realpathSync, renameSync, rmSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { writeIfChanged } from '../store/files.ts'

/** With a process's id, the folder for its drafts and for what it removes. */
const STAGING = '.dsh-tmem.'

interface Edits {
  staging: string
  /** Puts a draft, or nothing, in the place of whatever is there. */
  replace(path: string, draft?: string): void
  /** Keeps the file's mode, and a link that leads to it. */
  rewrite(path: string, text: string): void
}

/** Where `work` fails, its edits are undone in reverse, and so pass through no new state. */
export async function allOrNothing(folder: string, work: (edits: Edits) => Promise<void> | void): Promise<void> {
  const staging = join(folder, STAGING + process.pid)
  const undoings: (() => void)[] = []
  const move = (from: string, to: string): void => {
    const made = mkdirSync(dirname(to), { recursive: true })
    if (made) undoings.push(() => erase(made))
    renameSync(from, to)
    undoings.push(() => renameSync(to, from))
  }
  const replace: Edits['replace'] = (path, draft) => {
    if (lstatSync(path, { throwIfNoEntry: false })) move(path, join(staging, `old-${undoings.length}`))
    if (draft) move(draft, path)
  }
  const rewrite: Edits['rewrite'] = (path, text) => {
    const file = realpathSync(path)
    const [before, { mode }] = [readFileSync(file, 'utf8'), lstatSync(file)]
    const write = (content: string): unknown => writeIfChanged(file, content) && chmodSync(file, mode)
    write(text)
    undoings.push(() => write(before))
  }
  mkdirSync(staging)
  try {
    await work({ staging, replace, rewrite })
  } catch (error) {
    for (const undo of undoings.toReversed()) undo()
    erase(staging)
    throw error
  }
  erase(staging)
}

/** Removes what a killed process left. */
export function sweep(folder: string): void {
  for (const name of readdirSync(folder).filter(name => name.startsWith(STAGING)))
    if (!isAnother(Number(name.slice(STAGING.length)))) erase(join(folder, name))
}

/** A link goes, and what it leads to stays. */
function erase(path: string): void {
  rmSync(path, { recursive: true, force: true })
}

function isAnother(pid: number): boolean {
  try {
    return pid !== process.pid && process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}
