/** Tells which tasks are one piece of work. That is judged on reading, so it holds for captured logs too. */

import { existsSync, realpathSync } from 'node:fs'
import { callsOff, resumes, shareKnown } from '../../analysis/task/prompts.ts'
import { rootOf } from '../../git/tree.ts'
import type { Db } from '../../store/db.ts'
import type { Fate, Fates } from './fates.ts'
import type { Summary } from './record.ts'
import { inOrder, latestSummaries } from './stored.ts'
import { didWork, wasInterrupted } from './whole.ts'

/** Work is traced back through so many of a worktree's tasks. */
export const MOST_TRACED = 100
/** So many of the latest pieces of work may be taken up by a new session. */
const MOST_TAKEN_UP = 10

export function worktreeOf(cwd: string): string {
  const root = rootOf(cwd)
  return existsSync(root) ? realpathSync.native(root) : root
}

/** The tasks up to this one that are one piece of work with it, oldest first. */
export function workOf(db: Db, task: Summary): Summary[] {
  const earlier = inOrder(db, latestSummaries(db, 'worktree', task.worktree, MOST_TRACED, task.time))
  return piecesOf([...earlier, task]).at(-1) ?? [task]
}

/** `tasks` are oldest first, and so are the pieces, by their last tasks. */
export function piecesOf(tasks: Summary[], fates: Fates = new Map()): Summary[][] {
  const pieces: Summary[][] = []
  for (const task of tasks) {
    const own = pieces.findLast(piece => piece.some(other => other.sessionId === task.sessionId))
    const piece = own && goesOn(own, task, fates) ? own : takenUp(pieces.slice(-MOST_TAKEN_UP), task, fates, !own)
    if (piece) pieces.splice(pieces.indexOf(piece), 1)
    pieces.push([...(piece ?? []), task])
  }
  return pieces
}

/** Within a session, all that is said belongs to the work at hand until that is committed or thrown away. */
function goesOn(piece: Summary[], task: Summary, fates: Fates): boolean {
  if (resumes(task.prompt) || isLeftOpen(piece, fates)) return true
  const changer = piece.findLast(({ files, commits }) => files.length + commits.length > 0)
  if (!changer) return isAbout(task.prompt, piece.slice(-1))
  const isOver = has(changer, 'committed', fates) || (has(changer, 'gone', fates) && !sharesFile(piece, task))
  return changer.commits.length === 0 && (!isOver || isAbout(task.prompt, piece))
}

function takenUp(pieces: Summary[][], task: Summary, fates: Fates, opensSession: boolean): Summary[] | undefined {
  const earlier = pieces.filter(piece => piece.some(didWork) || wasInterrupted(piece.at(-1)))
  const open = earlier.filter(piece => isLeftOpen(piece, fates))
  const isInTree = (piece: Summary[]): boolean => piece.some(other => has(other, 'uncommitted', fates))
  const byFile = open.findLast(piece => isInTree(piece) && sharesFile(piece, task))
  if (byFile || !opensSession) return byFile
  const here = open.filter(piece => isInTree(piece) || piece.at(-1)?.branch === task.branch)
  const bySubject = here.findLast(piece => isAbout(task.prompt, piece))
  if (bySubject || !resumes(task.prompt)) return bySubject
  // What was open then may have been committed since.
  return earlier.findLast(piece => sharesFile(piece, task)) ?? open.at(-1) ?? earlier.at(-1)
}

function sharesFile(piece: Summary[], { files }: Summary): boolean {
  return piece.some(task => task.files.some(({ path }) => files.some(file => file.path === path)))
}

function isLeftOpen(piece: Summary[], fates: Fates): boolean {
  const isInTree = piece.some(task => has(task, 'uncommitted', fates))
  return isInTree || wasInterrupted(piece.at(-1)) || todosOf(piece).length > 0
}

export function has(task: Summary, fate: Fate, fates: Fates): boolean {
  return [...(fates.get(task.id)?.values() ?? [])].includes(fate)
}

/** Whether a prompt's subject is mostly what these tasks were about. */
export function isAbout(prompt: string, tasks: Summary[], least = 0.6): boolean {
  const known = [...new Set([...tasks.slice(0, 1), ...tasks.slice(-3)])].flatMap(task => [
    ...[task.prompt.slice(0, 2000), ...task.followUps, task.conclusion.slice(0, 2000)],
    ...[...task.openTodos, ...task.files.map(file => file.path)],
  ])
  return shareKnown(prompt, known.join('\n')) >= least
}

/** The last todo list's open items, but for those called off. They lapse once a later task has changed files to its end. */
export function todosOf(tasks: Summary[]): string[] {
  const at = tasks.findLastIndex(task => task.hasTodos || (task.files.length > 0 && !wasInterrupted(task)))
  const [keeper, ...later] = at < 0 ? [] : tasks.slice(at)
  const said = [...(keeper?.followUps ?? []), ...later.flatMap(task => [task.prompt, ...task.followUps])]
  return keeper?.openTodos.filter(todo => !said.some(prompt => callsOff(prompt, todo))) ?? []
}
