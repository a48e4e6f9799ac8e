import { setTimeout as sleep } from 'node:timers/promises'
import { pathsChangedBy } from '../analysis/effects.ts'
import { readOutput } from '../analysis/output/read.ts'
import { learn } from '../engine/engine.ts'
import type { Task } from '../analysis/task/tasks.ts'
import type { Repo } from '../git/git.ts'
import { outlineOf } from '../symbols/index.ts'
import { type Language, languageOf } from '../symbols/languages.ts'
import { readInTree } from '../git/tree.ts'

const COMMAND_START_MS = 30
/** V8 compiles a pattern once for plain text and once for wide, each when it has been used before. */
const SAMPLES = ['a\nb', '✔\n✖']

const rehearsed = new Set<Language | undefined>()

/**
 * A process's first learning compiles the rules, and its first file of a language loads a parser. Each is done once,
 * while the host waits for a command after an edit, and not as the turn ends, when headless DSH is waiting to exit.
 */
export function rehearse(task: Task | undefined, repo: Repo): Promise<void> | undefined {
  if (!task) return undefined
  const fresh = new Map(task.steps.flatMap(pathsChangedBy).map(path => [languageOf(path), path]))
  for (const language of rehearsed) fresh.delete(language)
  if (fresh.size === 0) return undefined
  const isFirst = rehearsed.size === 0
  for (const language of fresh.keys()) rehearsed.add(language)
  return sleep(COMMAND_START_MS).then(async () => {
    if (isFirst) {
      for (const sample of SAMPLES) readOutput(sample)
      await learn(task)
    }
    for (const path of fresh.values()) await outlineOf(path, readInTree(repo, path) ?? '')
  })
}
