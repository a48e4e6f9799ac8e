import { posix } from 'node:path'
import type { Symptom } from '../../analysis/attempts/symptoms.ts'
import { isSameFile } from '../../analysis/paths.ts'
import type { Standing } from '../../evidence/attempts/standing.ts'
import { fieldsOf, type Repo, tryGit } from '../../git/git.ts'

/** Whether the session has edited the code in which it fails, or, where no error shows it the same, what it is named after. */
export function mayBeOwnDoing(
  { sort, text, files, cause }: Symptom,
  { latest }: Standing,
  edited: Set<string>,
): boolean {
  const paths = [...edited]
  if (paths.some(path => files.some(file => isSameFile(path, file)))) return true
  if (sort !== 'test' || (cause && latest.symptom.cause && !/assert|expect/i.test(cause.text))) return false
  const plain = (name: string): string => name.toLowerCase().replace(/^test_?|[._-]?(?:test|spec)s?$|[^a-z\d]/g, '')
  const subjects = new Set([...text.split(/[.\\/:#\s(]/), posix.parse(files[0] ?? '').name].map(plain))
  return paths.some(path => subjects.has(plain(posix.parse(path).name)))
}

/** Whether the last three sessions that met it spent no step on it. It is told again once one does. */
export function isPassedOver({ sightings }: Standing): boolean {
  const sessions = [...Map.groupBy(sightings, ({ sessionId }) => sessionId).values()]
  return (
    sessions.length >= 3 &&
    sessions
      .slice(-3)
      .flat()
      .every(({ steps }) => steps <= 1)
  )
}

/** Whether it was seen on code that this tree has, and not only under work that is uncommitted or on another branch. */
export async function isOfThisTree({ suspects, sightings }: Standing, repo: Repo | undefined): Promise<boolean> {
  if (!repo) return suspects.length === 0
  const [{ time, end }] = sightings
  const commit = end.is === 'left' ? end.commit : undefined
  if (suspects.length > 0) {
    const range = commit ? [`${commit}..HEAD`] : [`--since=@${Math.floor(time / 1000)}`, 'HEAD']
    const log = await tryGit(repo, ['log', '-z', '--format=', '--name-only', ...range, '--', ...suspects])
    return new Set(suspects).isSubsetOf(new Set(fieldsOf(log ?? '')))
  }
  const commits = new Set(sightings.map(({ end }) => (end.is === 'left' ? end.commit : undefined)))
  for (const one of commits) if (!one || !(await isOnOtherBranch(repo, one))) return true
  return false
}

/** A commit that no branch has was squashed or rebased, and may well be in this one. */
async function isOnOtherBranch(repo: Repo, commit: string): Promise<boolean> {
  if ((await tryGit(repo, ['merge-base', '--is-ancestor', commit, 'HEAD'])) !== undefined) return false
  return !!(await tryGit(repo, ['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/heads']))
}
