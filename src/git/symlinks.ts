import { existsSync, realpathSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import { isWithin } from '../analysis/paths.ts'
import { type Repo, tryGit } from './git.ts'

/** A path that goes through a symbolic link, and where in the repository that leads. */
export type Link = [path: string, target: string]

/** The links that Git tracks, and those on the way to these paths. */
export async function linksIn(repo: Repo, paths: string[]): Promise<Link[]> {
  const listing = (await tryGit(repo, ['ls-files', '--stage', '-z'])) ?? ''
  const tracked = Array.from(listing.matchAll(/(?<![^\0])120000 [^\t]+\t([^\0]+)/g), ([, path = '']) => path)
  return linksAt(repo, [...tracked, ...paths])
}

export function linksAt({ root }: Repo, paths: string[]): Link[] {
  return paths.flatMap((path): Link[] => {
    if (!existsSync(join(root, path))) return []
    const target = relative(root, realpathSync.native(join(root, path))).replaceAll(sep, '/')
    return target === path || target === '' || isWithin(target, '..') ? [] : [[path, target]]
  })
}

/** All the names of one file. It does no I/O. */
export function namesOf(path: string, links: Link[]): string[] {
  const moved = (name: string, from: string, to: string): string[] =>
    isWithin(name, from) ? [to + name.slice(from.length)] : []
  const [real = path] = links.flatMap(([link, target]) => moved(path, link, target))
  return [...new Set([path, real, ...links.flatMap(([link, target]) => moved(real, target, link))])]
}
