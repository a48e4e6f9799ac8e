/** Which files a step has lately written by name, in any process: an empty file for each, whose time tells when. */

import { existsSync, mkdirSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { digest } from '../base/text.ts'
import { statsOf } from './stamps.ts'

/** No command runs as long as this. */
const KEPT_MS = 12 * 3600 * 1000

export class Claims {
  readonly #folder: string
  readonly #root: string

  constructor(folder: string, root: string) {
    this.#folder = folder
    this.#root = root
  }

  add(paths: string[]): void {
    if (paths.length > 0) mkdirSync(this.#folder, { recursive: true })
    for (const claim of paths.map(path => this.#claimOf(path))) {
      writeFileSync(claim, '')
      // The clock that stamps files is too coarse.
      utimesSync(claim, new Date(), new Date())
    }
  }

  hasSince(path: string, time: number): boolean {
    return Math.round(statsOf(this.#claimOf(path))?.mtimeMs ?? 0) > time
  }

  dropOld(): void {
    for (const name of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const claim = join(this.#folder, name)
      if (Date.now() - (statsOf(claim)?.mtimeMs ?? 0) > KEPT_MS) rmSync(claim, { force: true })
    }
  }

  #claimOf(path: string): string {
    return join(this.#folder, digest(this.#root, path))
  }
}
