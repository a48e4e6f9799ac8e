import type { AnalysedStep } from '../../analysis/effects.ts'
import { isProse, isTestPath } from '../../analysis/paths.ts'
import { isScratchName } from '../../analysis/scripts.ts'
import type { Edit, PlacedEffect } from '../../analysis/task/timeline.ts'
import type { Adviser, Expectation } from '../kind.ts'
import { isFolder, pairId, partnersOf } from './partners.ts'

/** The model often edits a file and its partner in one reply, so a reply is judged whole. */
export function partnersAdviser(): Adviser {
  const judged = new WeakSet<AnalysedStep>()
  return {
    async onReply({ memory, task, hasTold, say }, timeline) {
      const changes = timeline.filter(effect => effect.is === 'change')
      const firstEdits = [...new Map(changes.toReversed().map(change => [change.path, change])).values()].reverse()
      const edits = firstEdits.filter(
        ({ step, path, op, by }) => !judged.has(step) && op !== 'delete' && by !== 'command' && !isScratchName(path),
      )
      // While the first build is under way, the files wait for a later reply.
      const source = edits.length > 0 ? await memory.partners() : undefined
      if (!source) return
      for (const { step } of edits) judged.add(step)
      const topicOf = (path: string): string => `${task.id} partner ${path}`
      // Who writes a test first knows that its source comes next.
      const isTestFirst = changes.every(({ path }) => isTestPath(path) || isProse(path) || isScratchName(path))
      const isNeedless = (path: string, from: string): boolean =>
        changes.some(change => isChangeOf(change, path)) ||
        hasTold(topicOf(path)) ||
        (isTestFirst && isTestPath(from) && !isTestPath(path))
      const files = edits.map(edit => edit.path)
      const pairs = partnersOf(memory.db, source, files, isNeedless)
      if (pairs.length === 0) return
      say({
        wording: {
          head: ['Files that usually change together with this edit, and that this task has not changed yet:'],
          body: pairs.map(
            ({ from, path, evidence }) =>
              `- ${isFolder(path) ? 'a new file in ' : ''}${path} (with ${from} in ${evidence})`,
          ),
        },
        why: `The task edited ${[...new Set(pairs.map(({ from }) => from))].join(', ')}.`,
        memories: pairs.map(({ from, path }) => pairId(from, path)),
        topics: pairs.map(({ path }) => topicOf(path)),
        files: pairs.map(({ path }) => path),
        expectations: pairs.map(({ from, path }) => expectation(from, path)),
      })
    },
  }
}

function isChangeOf({ path }: Pick<Edit, 'path'>, partner: string): boolean {
  return isFolder(partner) ? path.startsWith(partner) : path === partner
}

function expectation(from: string, partner: string): Expectation {
  const uses = (effect: PlacedEffect): boolean =>
    (effect.is === 'read' || effect.is === 'change') && isChangeOf(effect, partner)
  return { memory: pairId(from, partner), resultOf: later => (later.some(uses) ? 'adopted' : 'ignored') }
}
