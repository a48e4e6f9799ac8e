import { isScratchName } from '../../analysis/scripts.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import type { Adviser, Expectation } from '../kind.ts'
import { pairId, partnersOf } from './partners.ts'

export function partnersAdviser(): Adviser {
  /** Edited files whose partners have not been looked up. */
  let edited: string[] = []
  return {
    onPrompt() {
      edited = []
    },
    async onStep({ memory, task, hasTold, say }, step, timeline) {
      const changes = timeline.filter(effect => effect.is === 'change')
      const isFirstEdit = (path: string): boolean => changes.find(change => change.path === path)?.step === step
      const edits = changes.filter(
        ({ path, op, by }) => isFirstEdit(path) && op !== 'delete' && by !== 'command' && !isScratchName(path),
      )
      edited.push(...edits.map(edit => edit.path))
      const source = edited.length > 0 ? await memory.partners() : undefined
      // While the first build is under way, the files wait for a later step.
      if (!source) return
      const topicOf = (path: string): string => `${task.id} partner ${path}`
      const isKnown = (path: string): boolean => changes.some(change => change.path === path) || hasTold(topicOf(path))
      const pairs = partnersOf(memory.db, source, [...new Set(edited.splice(0))], isKnown)
      if (pairs.length === 0) return
      say({
        wording: {
          head: ['Files that usually change together with this edit, and that this task has not changed yet:'],
          body: pairs.map(({ from, path, evidence }) => `- ${path} (with ${from} in ${evidence})`),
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

function expectation(from: string, partner: string): Expectation {
  const uses = (effect: PlacedEffect): boolean =>
    (effect.is === 'read' || effect.is === 'change') && effect.path === partner
  return { memory: pairId(from, partner), resultOf: later => (later.some(uses) ? 'adopted' : 'ignored') }
}
