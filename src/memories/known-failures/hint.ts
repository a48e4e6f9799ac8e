import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import type { OutputReading } from '../../analysis/output/types.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import { type Repo, tryGit } from '../../git/git.ts'
import type { Adviser, HintContext } from '../kind.ts'
import { type Failure, failuresIn, namesAny, passingRefusalIn } from './failures.ts'
import { exitCodeOf } from './flaky.ts'
import { hasFlakyTests, lastWordOn } from './known.ts'
import type { KnownFailure } from './record.ts'
import { knownFailureWording } from './wording.ts'

/** A test that has not been seen to flake for this long has probably been mended. */
const FLAKY_FOR_MS = 90 * 24 * 3600 * 1000

export function knownFailuresAdviser(): Adviser {
  /** What the session changed by hand, in this task or an earlier one. */
  const edited = new Set<string>()
  return {
    async onPrompt(context, prompt) {
      if (!prompt.includes('\n') || !hasFlakyTests(context.memory.db)) return
      const reading = readOutput(prompt)
      await tell(context, reading, failuresIn(reading), edited, ({ state }) => state === 'flaky')
    },
    async onStep(context, step) {
      const { effects, shell } = step
      for (const { effects } of context.task.steps)
        for (const effect of effects) if (effect.is === 'change' && effect.by !== 'command') edited.add(effect.path)
      const runs = effects.flatMap(effect => (effect.is === 'run' && !effect.scratch ? [effect] : []))
      for (const { reading, outcome } of runs) {
        const failures = failuresIn(reading).filter(({ sort }) => sort !== 'test' || outcome !== 'passed')
        await tell(context, reading, failures, edited)
      }
      if (!shell) return
      if (runs.length === 0 && fetchesLog(step)) await tell(context, shell.reading, failuresIn(shell.reading), edited)
      const refusal = exitCodeOf(step) ? passingRefusalIn(shell.reading) : undefined
      if (refusal) await tell(context, shell.reading, [refusal], edited)
    },
  }
}

async function tell(
  { memory, task, hasTold, isWrong, say }: HintContext,
  reading: OutputReading,
  failures: Failure[],
  edited: Set<string>,
  isWanted: (known: KnownFailure) => boolean = () => true,
): Promise<void> {
  // One test that fails in code which the session changed may have the same name and error as before, and a new cause.
  const isInOwnCode = reading.failedTests.length === 1 && !!reading.errors[0]?.files.some(file => edited.has(file))
  const old: KnownFailure[] = []
  const applies = new Map<string | undefined, boolean>()
  for (const failure of failures) {
    const known = lastWordOn(memory.db, failure, task.sessionId)
    if (!known || !isWanted(known) || isWrong(known.id) || namesAny(known, edited)) continue
    if (known.state === 'flaky' && task.lastTime - known.time > FLAKY_FOR_MS) continue
    const hasNewCause = !!known.cause && !!failure.cause && known.cause !== failure.cause
    if (known.sort === 'test' && (isInOwnCode || hasNewCause)) continue
    const commit = known.sessions > 1 ? undefined : known.commit
    if (!applies.has(commit))
      applies.set(commit, !(memory.repo && commit && (await isOnOtherBranch(memory.repo, commit))))
    const name = failure.sort === 'test' ? failure.name : known.name
    if (applies.get(commit)) old.push({ ...known, name, count: Math.min(known.count, failure.count) })
  }
  if (old.every(({ id }) => hasTold(id))) return
  const files = old.flatMap(({ file }) => file || [])
  const looksInto = (effect: PlacedEffect): boolean =>
    effect.is === 'tree' ? effect.op === 'stash' : effect.is === 'read' && files.includes(effect.path)
  say({
    wording: knownFailureWording(old, failures, reading),
    why: 'A run showed failures that an earlier session had seen too.',
    memories: old.map(({ id }) => id),
    topics: old.map(({ id }) => id),
    // The hint is followed when the task leaves those failures alone.
    expectations: old.slice(0, 1).map(({ id }) => ({
      memory: id,
      resultOf: (later, steps) =>
        later.some(looksInto) || steps.flatMap(pathsChangedBy).some(path => files.includes(path))
          ? 'ignored'
          : 'adopted',
    })),
  })
}

function fetchesLog({ shell }: AnalysedStep): boolean {
  return (
    !!shell?.programs.some(({ words, start }) => /^(?:gh|glab|curl)$/.test(words[start] ?? '')) &&
    /fail|error/i.test(shell.output)
  )
}

/** What failed on another branch says nothing of this one. A commit that no branch has was squashed or rebased. */
async function isOnOtherBranch(repo: Repo, commit: string): Promise<boolean> {
  if ((await tryGit(repo, ['merge-base', '--is-ancestor', commit, 'HEAD'])) !== undefined) return false
  return !!(await tryGit(repo, ['for-each-ref', '--count=1', `--contains=${commit}`, 'refs/heads']))
}
