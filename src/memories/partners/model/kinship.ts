import { posix } from 'node:path'

const SAME_SUBJECT = 1
const SAME_FOLDER = 0.5

/** What another path's name alone says for a pair with this file, counted in shared commits. */
export function kinship(file: string): (other: string) => number {
  const subject = subjectOf(file)
  const folders = foldersOf(file)
  return other => (subjectOf(other) === subject ? SAME_SUBJECT : 0) + SAME_FOLDER * nearness(folders, foldersOf(other))
}

/** The name that a file has in common with its test, its header or its style sheet. */
function subjectOf(path: string): string {
  return posix
    .parse(path)
    .name.replace(/^test_|[._-](?:test|spec)s?$|(?<=.)(?:Test|Spec)s?$/, '')
    .toLowerCase()
}

function foldersOf(path: string): string[] {
  return path.split('/').slice(0, -1)
}

/** The share of folder names in common, at any depth so that mirrored trees are near. The root counts as one. */
function nearness(ours: string[], theirs: string[]): number {
  return (1 + ours.filter(folder => theirs.includes(folder)).length) / (1 + Math.max(ours.length, theirs.length))
}
