import { baseName } from '../../analysis/paths.ts'
import { fieldsOf, git, type Repo } from '../../git/git.ts'
import { pathsNamed } from '../../store/anchors.ts'
import type { Db } from '../../store/db.ts'

export interface Mentions {
  /** The files that earlier tasks changed and the text names, each with whether the name can only mean that file. */
  known: Map<string, boolean>
  /** How many other files the text seems to name. */
  others: number
}

/** Plain paths, also in the middle of Chinese text; then names in any script; then quoted names, which may hold spaces. */
const NAME_FORMS = [/[\w@./\\-]+/g, /[^\s`'"“”‘’(),，。：]+/g, /(?<=[`'"])[^`'"\n]{1,200}(?=[`'"])/g]
const LONGEST_NAME = 300

export async function mentionsIn(db: Db, text: string, repo?: Repo): Promise<Mentions> {
  const names = NAME_FORMS.flatMap(form => text.match(form) ?? [])
    .filter(word => word.length < LONGEST_NAME)
    .map(word =>
      word
        .replaceAll('\\', '/')
        .replace(/^(?:@|\.\/)/, '')
        .replace(/(?::\d+)*[.:?!]*$/, ''),
    )
    .filter(word => /\.\w+$|\/|file$/.test(word))
  const known = new Map<string, boolean>()
  const others = new Set<string>()
  for (const name of new Set(names)) {
    const paths = pathsNamed(db, baseName(name)).filter(path => `/${path}`.endsWith(`/${name}`))
    if (paths.length === 0 && /^[\w./-]{2,}\.[a-z]{1,4}$/.test(name)) others.add(baseName(name))
    const isWholePath = name.includes('/') && paths.includes(name)
    const isUnique = isWholePath || (paths.length === 1 && (!repo || (await countNamesakes(repo, name)) <= 1))
    for (const path of isWholePath ? [name] : paths) known.set(path, isUnique || !!known.get(path))
  }
  return { known, others: others.size }
}

/** How many files in the repository end in a name. */
async function countNamesakes(repo: Repo, name: string): Promise<number> {
  return fieldsOf(await git(repo, ['ls-files', '-z'])).filter(file => file === name || file.endsWith(`/${name}`)).length
}
