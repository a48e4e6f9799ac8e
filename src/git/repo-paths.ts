import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { RepoPaths } from '../analysis/paths.ts'

/** Names files from `root`. On Windows they get the case that they have on disk, which is the one that Git shows. */
export function pathsUnder(root: string, ...otherRoots: string[]): RepoPaths {
  return new RepoPaths(root, ...otherRoots).spelledAs(folder => {
    try {
      return readdirSync(join(root, folder))
    } catch {
      return []
    }
  })
}
