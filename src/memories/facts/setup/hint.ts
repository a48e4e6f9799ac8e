import { posix } from 'node:path'
import { commandsIn } from '../../../analysis/command/plan.ts'
import { isSafeToOffer } from '../../../analysis/command/safety.ts'
import { runsOf } from '../../../analysis/task/timeline.ts'
import { fieldsOf, type Repo, tryGit } from '../../../git/git.ts'
import { existsInTree, isLinkedWorktree } from '../../../git/tree.ts'
import type { Expectation, HintContext } from '../../kind.ts'
import type { Tree } from '../../tree.ts'
import { code } from '../../wording.ts'
import type { Setup } from './record.ts'

/** What an install leaves in the tree. */
const PRODUCTS: [RegExp, string[]][] = [
  [/^(?:install$|(?:p?npm|yarn|bun) (?:.* )?(?:install|i|ci)$)/, ['node_modules', '.pnp.cjs']],
  [/^uv (?:.* )?(?:sync|venv)$/, ['.venv']],
  [/^composer install$/, ['vendor']],
]

/** In a worktree that nobody has set up yet, what such a tree last needed. With no repository, the host's word counts. */
export async function setupLackedBy(
  { memory, isWrong, hasTold }: HintContext,
  isInHostWorktree: boolean,
): Promise<{ id: string; line: string; expectation: Expectation } | undefined> {
  const { db, repo } = memory
  if (repo ? !isLinkedWorktree(repo.root) : !isInHostWorktree) return undefined
  const setups = db
    .records<Setup>('SELECT data FROM known_setups ORDER BY time DESC LIMIT 20')
    .filter(({ id }) => !isWrong(id))
  const proofs = Map.groupBy(setups, ({ id }) => id)
  const standing = ({ id, inWorktree }: Setup): number =>
    (inWorktree ? setups.length : 0) + (proofs.get(id)?.length ?? 0)
  const tree = memory.tree()
  for (const setup of setups.toSorted((a, b) => standing(b) - standing(a))) {
    if (!(await canRun(setup, tree))) continue
    const { id, commands } = setup
    const steps = commands.map(({ command, folder }) => `${code(command, 300)}${folder && ` in ${folder}`}`)
    const line = `This worktree is not set up yet. Before a check passed, such a tree needed ${steps.join(', then ')}.`
    if (hasTold(line) || (repo && !(await lacks(repo, setup)))) return undefined
    const resultOf: Expectation['resultOf'] = later =>
      runsOf(later).some(run => commands.some(({ command }) => command === run.command.text)) ? 'adopted' : 'unknown'
    return { id, line, expectation: { memory: id, resultOf } }
  }
  return undefined
}

async function canRun({ commands }: Setup, tree: Tree | undefined): Promise<boolean> {
  for (const { command, folder } of commands)
    if (!isSafeToOffer(command) || (tree && !(await tree.canRun(command, folder)))) return false
  return true
}

/** An install shows by its folder. Of other set-up, all that is known is that Git ignores what it makes. */
async function lacks(repo: Repo, { commands }: Setup): Promise<boolean> {
  const installs = commands
    .flatMap(({ command, folder }) => commandsIn(command, folder))
    .flatMap(({ runner, workFolder }) => {
      const products = PRODUCTS.find(([pattern]) => pattern.test(runner))?.[1]
      return products ? [products.flatMap(product => [posix.join(workFolder, product), product])] : []
    })
  if (installs.length > 0) return installs.some(paths => !paths.some(path => existsInTree(repo, path)))
  const ignored = await tryGit(repo, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'])
  return ignored !== undefined && fieldsOf(ignored).every(path => path.startsWith('.tmem/'))
}
