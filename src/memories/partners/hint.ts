import type { AnalysedStep } from '../../analysis/effects.ts'
import { isProse, isTestPath } from '../../analysis/paths.ts'
import { isScratchName } from '../../analysis/scripts.ts'
import type { Edit, PlacedEffect } from '../../analysis/task/timeline.ts'
import { phrase } from '../../base/phrases.ts'
import type { Adviser, Sources } from '../kind.ts'
import { isFolder } from './model/score.ts'
import { type Pair, pairId, pairsOf, surestOf } from './partners.ts'

/** The model often edits a file and its partner in one reply, so a reply is judged whole. */
export function partnersAdviser(): Adviser {
  const judged = new WeakSet<AnalysedStep>()
  const found = new Map<string, Pair[]>()

  /** Finds the partners of each file's first edit. While the first build is under way, they wait for a later reply. */
  async function findPartners(memory: Sources, changes: Edit[]): Promise<Edit[]> {
    const firstEdits = [...new Map(changes.toReversed().map(change => [change.path, change])).values()].reverse()
    const edits = firstEdits.filter(
      ({ step, path, op, by }) => !judged.has(step) && op !== 'delete' && by !== 'command' && !isScratchName(path),
    )
    const source = edits.length > 0 ? await memory.partners() : undefined
    if (!source) return []
    for (const { path } of edits) if (!found.has(path)) found.set(path, pairsOf(memory.db, source, path))
    return edits
  }

  return {
    // The turn waits for `onReply`, but not for this.
    async onStep({ memory }, step, timeline) {
      if (step.effects.some(effect => effect.is === 'change')) await findPartners(memory, changesIn(timeline))
    },
    async onReply({ memory, task, hasTold, say }, timeline) {
      const changes = changesIn(timeline)
      const edits = await findPartners(memory, changes)
      const candidates = edits.flatMap(({ path }) => found.get(path) ?? [])
      found.clear()
      for (const { step } of edits) judged.add(step)
      const topicOf = (path: string): string => `${task.id} partner ${path}`
      // Who writes a test first knows that its source comes next.
      const isTestFirst = changes.every(({ path }) => isTestPath(path) || isProse(path) || isScratchName(path))
      const isNeedless = ({ path, from }: Pair): boolean =>
        changes.some(change => isChangeOf(change, path)) ||
        hasTold(topicOf(path)) ||
        (isTestFirst && isTestPath(from) && !isTestPath(path))
      const pairs = surestOf(candidates.filter(pair => !isNeedless(pair)))
      if (pairs.length === 0) return
      say({
        wording: {
          head: ['Files that usually change together with this edit, and that this task has not changed yet:'],
          body: pairs.map(
            ({ from, path, evidence }) =>
              `- ${isFolder(path) ? 'a new file in ' : ''}${path} (with ${from} in ${evidence})`,
          ),
        },
        why: phrase('whyEdited', { files: [...new Set(pairs.map(({ from }) => from))].join(', ') }),
        memories: pairs.map(({ from, path }) => pairId(from, path)),
        topics: pairs.map(({ path }) => topicOf(path)),
        files: pairs.map(({ path }) => path),
        // A partner that was read and left alone needed no change.
        expectations: pairs.map(({ from, path }) => ({
          memory: pairId(from, path),
          resultOf: later => (changesIn(later).some(change => isChangeOf(change, path)) ? 'adopted' : 'ignored'),
        })),
      })
    },
  }
}

function changesIn(timeline: PlacedEffect[]): Edit[] {
  return timeline.filter(effect => effect.is === 'change')
}

function isChangeOf({ path }: Pick<Edit, 'path'>, partner: string): boolean {
  return isFolder(partner) ? path.startsWith(partner) : path === partner
}
