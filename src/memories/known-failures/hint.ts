import type { AnalysedStep } from '../../analysis/effects.ts'
import { type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import { clip } from '../../base/text.ts'
import { tryGit } from '../../git/git.ts'
import type { HintContext } from '../kind.ts'
import { LONGEST_LINE, type Wording } from '../wording.ts'
import { failuresSeen } from './learn.ts'
import { type KnownFailure, standingFailures } from './record.ts'

const MOST_TESTS = 5

export async function adviseOnStep(context: HintContext, step: AnalysedStep, timeline: PlacedEffect[]): Promise<void> {
  const { memory, task, hasTold, isWrong, say } = context
  const topicOf = ({ id }: KnownFailure): string => `${task.id} ${id}`
  for (const run of runsOf(timeline).filter(run => run.step === step && run.outcome === 'failed')) {
    const standing = standingFailures(memory.db)
    const latest = new Map(
      [...standing, ...failuresSeen(task, timeline.slice(0, run.at), standing)].map(red => [red.id, red]),
    )
    const isOwnProof = failuresSeen(task, timeline, []).some(red => red.failing && red.time === step.time)
    const known: KnownFailure[] = []
    for (const red of latest.values()) {
      if (!red.failing || !run.reading.failedTests.includes(red.test) || (isOwnProof && red.taskId === task.id))
        continue
      // What failed on another branch says nothing of this one.
      const ancestry = ['merge-base', '--is-ancestor', red.commit ?? '', 'HEAD']
      if (!memory.repo || !red.commit || (await tryGit(memory.repo, ancestry)) !== undefined) known.push(red)
    }
    const untold = known.filter(red => !hasTold(topicOf(red)) && !isWrong(red.id))
    if (untold.length === 0) continue
    say({
      wording: knownFailureWording(untold, known.length < run.reading.failedTests.length),
      why: 'A test failed that had failed before this task.',
      memories: untold.map(({ id }) => id),
      topics: untold.map(topicOf),
    })
  }
}

function knownFailureWording(tests: KnownFailure[], othersFailed: boolean): Wording {
  const lines = tests
    .slice(0, MOST_TESTS)
    .map(({ test, commit }) => `- ${clip(test, LONGEST_LINE)}${commit ? ` (at commit ${commit.slice(0, 10)})` : ''}`)
  const rest = tests.length > MOST_TESTS ? `So did ${tests.length - MOST_TESTS} more. ` : ''
  return {
    head: [`${tests.length === 1 ? 'This test' : 'These tests'} failed before this task's changes:`],
    body: lines,
    foot: [
      `${rest}${othersFailed ? 'The other failures are not on record. ' : ''}Seen in session ${tests[0]?.sessionId}.`,
    ],
  }
}
