import { TmemError } from '../base/errors.ts'
import { fieldsOf, git, type Repo, startGit } from './git.ts'

const TIMEOUT_MS = 5000
/** For each path Git names the source, line and pattern that decide, and then the path. */
const FIELDS = 4

/** Asks Git which paths it ignores. One process answers until `close`, as a long capture asks thousands of times. */
export class IgnoredPaths {
  readonly #repo: Repo
  #git: (ReturnType<typeof startGit> & { output: AsyncIterator<string> }) | undefined
  #trackedAnyway: Promise<Set<string>> | undefined

  constructor(repo: Repo) {
    this.#repo = repo
  }

  /** One question at a time. No path may lead through a link. */
  async among(paths: string[]): Promise<string[]> {
    if (paths.length === 0) return []
    const fields = await this.#ask(paths)
    const matched = paths.filter((_, i) => /^[^!]/.test(fields[FIELDS * i + 2] ?? ''))
    if (matched.length === 0) return []
    this.#trackedAnyway ??= git(this.#repo, ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']).then(
      output => new Set(fieldsOf(output)),
    )
    const tracked = await this.#trackedAnyway
    return matched.filter(path => !tracked.has(path))
  }

  close(): void {
    this.#git?.stop()
    this.#git = undefined
    this.#trackedAnyway = undefined
  }

  async #ask(paths: string[]): Promise<string[]> {
    if (!this.#git) {
      // With the index, Git would refuse a path in a submodule, and read the whole index for each path.
      const args = ['check-ignore', '--no-index', '--stdin', '-z', '--verbose', '--non-matching']
      const started = startGit(this.#repo, args, null, { GIT_FLUSH: '1', GIT_LITERAL_PATHSPECS: '0' })
      this.#git = { ...started, output: started.child.stdout.setEncoding('utf8')[Symbol.asyncIterator]() }
    }
    const { child, stop, output } = this.#git
    const timer = setTimeout(() => stop(new TmemError('git check-ignore did not answer')), TIMEOUT_MS)
    try {
      child.stdin.write(paths.map(path => `./${path}\0`).join(''))
      const fields = ['']
      while (fields.length <= FIELDS * paths.length) {
        const { done, value } = await output.next()
        if (done) throw new TmemError(`git check-ignore failed in ${this.#repo.root}`)
        fields.push(...`${fields.pop()}${value}`.split('\0'))
      }
      return fields
    } catch (error) {
      this.close()
      throw error
    } finally {
      clearTimeout(timer)
    }
  }
}
