import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
} from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { writeIfChanged } from '../store/files.ts'

/** Changes to files that stand or fall together. They are undone in reverse, and so pass through no new state. */
class Edits {
  readonly undoings: (() => void)[] = []
  readonly leftovers: string[] = []

  /** Has `make` make something beside `path`, and returns where. */
  draft(path: string, make: (draft: string) => void): string {
    const folder = dirname(path)
    if (!existsSync(folder)) {
      mkdirSync(folder)
      this.undoings.push(() => erase(folder))
    }
    const draft = this.#beside(path, 'new')
    make(draft)
    return draft
  }

  replace(path: string, draft: string): void {
    this.remove(path)
    renameSync(draft, path)
    this.undoings.push(() => renameSync(path, draft))
  }

  remove(path: string): void {
    if (!lstatSync(path, { throwIfNoEntry: false })) return
    const old = this.#beside(path, 'old')
    renameSync(path, old)
    this.undoings.push(() => renameSync(old, path))
  }

  /** Keeps the file's mode, and a link that leads to it. */
  rewrite(path: string, text: string): void {
    const file = realpathSync(path)
    const [before, { mode }] = [readFileSync(file, 'utf8'), statSync(file)]
    const write = (content: string): void => {
      if (writeIfChanged(file, content)) chmodSync(file, mode)
    }
    write(text)
    this.undoings.push(() => write(before))
  }

  #beside(path: string, role: string): string {
    const other = join(dirname(path), `.${basename(path)}.${process.pid}.${role}`)
    this.leftovers.push(other)
    return other
  }
}

/** Where `work` fails, all that it changed is put back. */
export async function allOrNothing(work: (edits: Edits) => Promise<void> | void): Promise<void> {
  const edits = new Edits()
  try {
    await work(edits)
  } catch (error) {
    for (const undo of edits.undoings.toReversed()) undo()
    edits.leftovers.forEach(erase)
    throw error
  }
  edits.leftovers.forEach(erase)
}

/** Removes the drafts and old copies of `path` that a killed process left. */
export function sweep(path: string): void {
  const folder = dirname(path)
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    const [, of, pid] = /^\.(.+)\.(\d+)\.(?:new|old)$/.exec(name) ?? []
    if (of === basename(path) && !isAlive(Number(pid))) erase(join(folder, name))
  }
}

/** A link goes, and what it leads to stays. */
function erase(path: string): void {
  rmSync(path, { recursive: true, force: true })
}

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}
