import type { Command } from '../../analysis/command/command.ts'
import { type AnalysedStep, pathsChangedBy } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import type { OutputReading } from '../../analysis/output/types.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import type { Adviser, HintContext } from '../kind.ts'
import { Edited } from './edited.ts'
import { type Failure, failuresIn, failuresOf, passingRefusalIn, withoutParents } from './failures.ts'
import { exitCodeOf } from './flaky.ts'
import { hasFlakyTests } from './known.ts'
import { oldAmong, oldBehindCount } from './match.ts'
import type { KnownFailure } from './record.ts'
import { knownFailureWording } from './wording.ts'

export function knownFailuresAdviser(): Adviser {
  const edited = new Edited()
  return {
    async onPrompt(context, prompt) {
      if (!prompt.includes('\n') || !hasFlakyTests(context.memory.db)) return
      const reading = readOutput(prompt)
      const shown = withoutParents(failuresIn(reading))
      const old = await oldAmong(context, shown, reading, edited)
      tell(
        context,
        reading,
        old.filter(({ state }) => state === 'flaky'),
        shown,
      )
    },
    async onStep(context, step) {
      const { effects, shell } = step
      edited.note(context.task.steps)
      const review = async (reading: OutputReading, found: Failure[], command?: Command): Promise<void> => {
        const shown = withoutParents(found)
        const old = await oldAmong(context, shown, reading, edited)
        if (old.length > 0) tell(context, reading, old, shown)
        else if (command && shown.length === 0)
          tell(context, reading, await oldBehindCount(context, command, reading, edited), [])
      }
      const runs = effects.flatMap(effect => (effect.is === 'run' && !effect.scratch ? [effect] : []))
      for (const run of runs) {
        const isMended = context.given.some(({ kind }) => kind === 'repair')
        const shown = failuresOf(run).filter(({ sort }) =>
          sort === 'test' ? run.outcome !== 'passed' : sort !== 'stop' || !isMended,
        )
        await review(run.reading, shown, run.command)
      }
      if (!shell) return
      if (runs.length === 0 && fetchesLog(step)) await review(shell.reading, failuresIn(shell.reading))
      const refusal = exitCodeOf(step) ? passingRefusalIn(shell.reading) : undefined
      if (refusal) await review(shell.reading, [refusal])
    },
  }
}

function tell(context: HintContext, reading: OutputReading, old: KnownFailure[], shown: Failure[]): void {
  const { hasTold, say } = context
  if (old.every(({ id }) => hasTold(id))) return
  const files = old.flatMap(({ file }) => file || [])
  const looksInto = (effect: PlacedEffect): boolean =>
    effect.is === 'tree' ? effect.op === 'stash' : effect.is === 'read' && files.includes(effect.path)
  say({
    wording: knownFailureWording(old, shown, reading),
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
