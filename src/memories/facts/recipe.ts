import { posix } from 'node:path'
import type { Between } from '../../analysis/attempts/attempt.ts'
import { changesDependencies } from '../../analysis/command/packages.ts'
import { commandsIn } from '../../analysis/command/plan.ts'
import { costsOf, latestSetupLessons } from '../../evidence/attempts/lessons.ts'
import { latestSetups } from '../../evidence/setups/record.ts'
import { fieldsOf, type Repo, tryGit } from '../../git/git.ts'
import { existsInTree } from '../../git/tree.ts'
import type { Db } from '../../store/db.ts'
import type { Sources } from '../kind.ts'
import { mayRun, USED_NOTHING } from '../offering.ts'
import { code } from '../wording.ts'

/** One command of the set-up, with the memory that shows its need. */
export interface Ingredient extends Pick<Between, 'text' | 'folder' | 'wrote'> {
  id: string
  taskId: string
  time: number
  /** Whether a tree that is set up may lack it too: it starts a service, or more than one session lacked it. */
  mayRecur: boolean
}

export interface Recipe {
  ingredients: Ingredient[]
  text: string
}

const MOST_INGREDIENTS = 5
/** Install, generate, migrate, start. What fits none generates. An activation is part of each line that needs it. */
const PHASES = [
  /\b(?:install|sync|ci|restore|venv|deps|bootstrap)\b/,
  /\b(?:gen\w*|build)\b/,
  /migrat|\b(?:upgrade|seed|db)\b/,
  /\b(?:up|start)\b/,
]
/** What an install leaves in the tree. */
const PRODUCTS: [RegExp, string[]][] = [
  [/^(?:install$|(?:p?npm|yarn|bun) (?:.* )?(?:install|i|ci)$)/, ['node_modules', '.pnp.cjs']],
  [/^uv (?:.* )?(?:sync|venv)$/, ['.venv']],
  [/^composer install$/, ['vendor']],
]

/** The set-up that this tree lacks. With no repository, only the host's word says that a worktree is new. */
export async function recipeFor(
  memory: Sources,
  isWrong: (id: string) => boolean,
  isInHostWorktree: boolean,
): Promise<Recipe | undefined> {
  const { db, repo } = memory
  const tree = memory.tree()
  const all: Ingredient[] = []
  for (const one of ingredientsIn(db, isWrong)) if (await mayRun(one, USED_NOTHING, tree)) all.push(one)
  if (all.length === 0) return undefined
  const states = all.map(one => repo && isDone(one, repo))
  const isNew =
    states.includes(false) || (!states.includes(true) && (repo ? await hasNothingIgnored(repo) : isInHostWorktree))
  const ingredients = inOrder(all.filter((one, i) => !states[i] && (isNew || one.mayRecur)).slice(0, MOST_INGREDIENTS))
  if (ingredients.length === 0) return undefined
  const steps = ingredients.map(({ text, folder }) => `${code(text, 200)}${folder && ` in ${folder}`}`).join(', then ')
  const text = isNew
    ? `This tree is not set up yet. Before a check passed, such a tree needed ${steps}.`
    : `Checks here have failed until this had run: ${steps}.`
  return { ingredients, text }
}

/** What checks lacked, and what new worktrees began with. The newest first, and each command once. */
function ingredientsIn(db: Db, isWrong: (id: string) => boolean): Ingredient[] {
  const needed = latestSetupLessons(db)
    .filter(({ failed }) => !failed.place && failed.program !== 'git')
    .flatMap(({ id, taskId, time, remedy, symptom }) => {
      const sessions = new Set(costsOf(db, symptom.key).map(({ sessionId }) => sessionId))
      const mayRecur = symptom.sort === 'outage' || sessions.size > 1
      const lasting = (remedy.is === 'setup' ? remedy.lines : []).filter(
        ({ text, folder }) => !commandsIn(text, folder).some(changesDependencies),
      )
      return lasting.map(line => ({ ...line, id, taskId, time, mayRecur }))
    })
  const begun = latestSetups(db)
    .filter(({ isOfGenerator }) => !isOfGenerator)
    .slice(0, 3)
    .flatMap(({ id, taskId, time, commands }) =>
      commands.map(({ command: text, folder, wrote }) => ({
        text,
        folder,
        wrote,
        id,
        taskId,
        time,
        mayRecur: false,
      })),
    )
  const nameOf = ({ text, folder }: Ingredient): string => {
    const command = commandsIn(text, folder).at(-1)
    return `${command?.folder} ${command?.runner
      .split(' ', 2)
      .join(' ')
      .replace(/ (?:i|ci)$/, ' install')}`
  }
  return [
    ...Map.groupBy(
      [...needed, ...begun].filter(({ id }) => !isWrong(id)),
      nameOf,
    ).values(),
  ].flatMap(own => own.slice(0, 1))
}

/** By phase, but those that one task ran keep that task's order. */
function inOrder(ingredients: Ingredient[]): Ingredient[] {
  const phaseOf = ({ text }: Ingredient): number => {
    const phase = PHASES.findLastIndex(pattern => pattern.test(text))
    return phase < 0 ? 1 : phase
  }
  const asRun = Map.groupBy(
    ingredients.toSorted((a, b) => a.time - b.time),
    ({ taskId }) => taskId,
  )
  return ingredients
    .toSorted((a, b) => phaseOf(a) - phaseOf(b))
    .flatMap(({ taskId }) => asRun.get(taskId)?.shift() ?? [])
}

/** Nothing where it is not known what the command leaves in the tree. */
function isDone({ text, folder, wrote = [] }: Ingredient, repo: Repo): boolean | undefined {
  const products = commandsIn(text, folder).flatMap(({ runner, workFolder }) =>
    (PRODUCTS.find(([pattern]) => pattern.test(runner))?.[1] ?? []).flatMap(product => [
      posix.join(workFolder, product),
      product,
    ]),
  )
  if (products.length > 0) return products.some(path => existsInTree(repo, path))
  return wrote.length > 0 ? wrote.every(path => existsInTree(repo, path)) : undefined
}

async function hasNothingIgnored(repo: Repo): Promise<boolean> {
  const ignored = await tryGit(repo, ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'])
  return ignored !== undefined && fieldsOf(ignored).every(path => path.startsWith('.tmem/'))
}
