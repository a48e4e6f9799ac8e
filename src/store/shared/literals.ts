import { parsePatchText } from '../../analysis/patch.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import { readInTree } from '../../git/tree.ts'
import { languageOf } from '../../symbols/languages.ts'

/** People take a secret out of a file, and Git's history keeps it. So a literal that has gone counts as not shown. */

const WORD = /[\p{L}\p{N}][\p{L}\p{N}_!@#$%^&*+-]{3,}/gu
const TEXT_IN_CODE = /(["'`])(?:\\.|(?!\1).){0,4096}\1?|(?:\/[/*]|#|^\s*\*).*|\w+/g

/** The words of a line that could be a secret: in source code, those in quotes or comments and those with a digit. */
export function literalsOf(path: string, line: string): string[] {
  const texts = languageOf(path) ? (line.match(TEXT_IN_CODE) ?? []).filter(text => /[\W\d]/.test(text)) : [line]
  return texts.flatMap(wordsOf)
}

export function wordsOf(text: string): string[] {
  return text.match(WORD) ?? []
}

/** The literals that the uncommitted changes take out of their files. */
export async function leavingLiterals(repo: Repo, head: string): Promise<Set<string>> {
  const patch = await tryGit(repo, ['diff-index', '--patch', '--unified=0', head, '--'], { timeoutMs: 60_000 })
  const leaving = parsePatchText(patch ?? '').flatMap(({ path, hunks }) => {
    const removed = hunks.flatMap(({ oldText }) => oldText.split('\n').flatMap(line => literalsOf(path, line)))
    const left = new Set(removed.length > 0 ? wordsOf(readInTree(repo, path) ?? '') : [])
    return removed.filter(word => !left.has(word))
  })
  return new Set(leaving)
}
