import { type Ran, ranIn } from '../../src/analysis/attempts/ran.ts'
import { symptomsOf } from '../../src/analysis/attempts/scan.ts'
import { Interpreter } from '../../src/analysis/interpreter.ts'
import { RepoPaths } from '../../src/analysis/paths.ts'
import { Memory } from '../../src/engine/memory.ts'
import type { StoredAttempt } from '../../src/evidence/attempts/record.ts'
import { USED_NOTHING } from '../../src/memories/offering.ts'
import { offerFor } from '../../src/memories/repairs/offer.ts'
import { CLI } from '../../tests/support/cli.ts'
import { median } from '../data.ts'
import type { Filled } from './memories.ts'
import { against, alternating, type Row, timed } from './row.ts'
import { timeSpawns } from './spawns.ts'

const FAILURES = 3000

/** From a failed run to the best repair that its probes let through, over failures as often as they were met. */
export async function repairLookup(large: Filled, small: Filled): Promise<Row> {
  let misses = 0
  const memories: Memory[] = []
  const timings = []
  for (const { repo, repairs } of [large, small]) {
    const memory = await Memory.open(repo, { patienceMs: 5000, note: console.error })
    memories.push(memory)
    const context = { memory, task: { steps: [] }, isWrong: () => false, hasTold: () => false }
    let next = 0
    timings.push(() => {
      const ran = failureOf(repairs[(7 * next++) % repairs.length], repo.root)
      return timed(async () => {
        if (!(await offerFor(context, ran, symptomsOf(ran)[0], USED_NOTHING))) misses++
      })
    })
  }
  const p99 = (times: number[]): number => times.sort((a, b) => a - b)[Math.floor(0.99 * times.length)]
  const [ours, theirs] = (await alternating(FAILURES, 200, ...timings)).map(p99)
  for (const memory of memories) memory.close()
  return {
    work: 'Repair look-up with probes, p99, 10,000 memories against 1,000',
    ratio: ours / theirs,
    target: 2,
    detail: against(ours, theirs),
    fault: misses > 0 ? `${misses} look-ups found nothing` : undefined,
  }
}

function failureOf({ failed, symptom }: StoredAttempt, cwd: string): Ran {
  const stack = symptom.files.map(file => `\n    at ${symptom.symbol} (${cwd}/${file}:3:9)`).join('')
  const step = new Interpreter(new RepoPaths(cwd)).interpret({
    ...{ type: 'step', kind: 'shell', dialect: 'bash', tool: 'bash', n: 1, callId: 'call', time: 0, persistent: false },
    cwd,
    command: failed.text,
    output: symptom.text + stack,
    end: { status: 'exited', code: 1 },
  })
  return ranIn(step)[0]
}

export function cliLookups({ repo, intents, files }: Filled): Row[] {
  // Without its ticket number, an intent is made of words that thousands of others have.
  const questions = Array.from({ length: 21 }, (_, n) => ['lookup', intents[97 * n].replace(/ \(.*/, '')])
  const places = (line: string): string[][] => files.slice(0, 21).map(path => ['why', path + line])
  const namesTask = (stdout: string): boolean => stdout.includes('(PROJ-')
  return [
    againstNode(repo.root, 'lookup', 3, questions, (stdout, [, query]) => stdout.includes(query)),
    againstNode(repo.root, 'why <file>', 3, places(''), namesTask),
    againstNode(repo.root, 'why <file>:<line>', 3, places(':3'), namesTask),
  ]
}

/** The tree and the store are as they were at the last `sync`. */
export function cliOverviews({ repo }: Filled): Row[] {
  timeSpawns([[process.execPath, CLI, 'sync', '--quiet']], repo.root)
  return ['status', 'list', 'sync', 'lessons', 'fact list'].map(command =>
    againstNode(repo.root, command, 4, Array(15).fill(command.split(' ')), stdout => stdout !== ''),
  )
}

/** Runs the CLI once with each list of arguments, in turn with an empty Node. */
function againstNode(
  cwd: string,
  name: string,
  target: number,
  calls: string[][],
  isAnswer: (stdout: string, args: string[]) => boolean,
): Row {
  const commands = calls.flatMap(args => [
    [process.execPath, CLI, ...args],
    [process.execPath, '-e', '0'],
  ])
  const runs = timeSpawns(commands, cwd)
  const [ours, theirs] = [0, 1].map(side => median(runs.filter((_, i) => i % 2 === side).map(({ ms }) => ms)))
  const misses = calls.filter((args, n) => !isAnswer(runs[2 * n].stdout, args)).length
  return {
    work: `tmem ${name} at 10,000 memories, against node -e 0`,
    ratio: ours / theirs,
    target,
    detail: against(ours, theirs),
    fault: misses > 0 ? `${misses} runs lacked their answer` : undefined,
  }
}
