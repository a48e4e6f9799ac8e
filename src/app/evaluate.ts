import { dirname, resolve } from 'node:path'
import { isProjectCheck } from '../analysis/command/command.ts'
import { tasksIn } from '../engine/feed-log.ts'
import { learn } from '../engine/learn.ts'
import { REPAIR } from '../evidence/attempts/record.ts'
import { summaryIn } from '../evidence/summaries/record.ts'
import { recordsIn } from '../store/record-type.ts'
import { summaryLines } from './find/render.ts'

/** One log, before and after slicing. */
export interface Measured {
  log: string
  tasks: number
  steps: number
  kept: Set<number>
  /** What "edits plus the last check" would keep. */
  baseline: Set<number>
  /** Of prompts, calls and results. */
  chars: number
  summaryChars: number
  repairs: number
  ms: number
}

export interface Labelled {
  /** The end of a log's path. */
  key: string
  steps: Set<number>
}

export type Score = Record<'precision' | 'recall' | 'f1' | 'meanSteps', number>

const CHARS_A_TOKEN = 4

export async function measure(log: string): Promise<Measured> {
  const measured: Measured = {
    log,
    tasks: 0,
    steps: 0,
    kept: new Set(),
    baseline: new Set(),
    chars: 0,
    summaryChars: 0,
    repairs: 0,
    ms: 0,
  }
  let lastCheck: number | undefined
  for await (const task of tasksIn(log)) {
    const started = performance.now()
    const { entries } = await learn(task)
    const [summary, repairs] = [summaryIn(entries), recordsIn(entries, REPAIR)]
    measured.ms += performance.now() - started
    measured.tasks++
    measured.steps += task.steps.length
    measured.chars += task.size
    measured.summaryChars += summaryLines(summary).join('\n').length
    measured.repairs += repairs.length
    for (const { n } of summary.steps) measured.kept.add(n)
    for (const { n, effects } of task.steps) {
      if (effects.some(effect => effect.is === 'change' && effect.op !== 'delete')) measured.baseline.add(n)
      if (
        effects.some(
          effect => effect.is === 'run' && (isProjectCheck(effect.command) || effect.command.purpose === 'script'),
        )
      )
        lastCheck = n
    }
  }
  if (lastCheck) measured.baseline.add(lastCheck)
  return measured
}

export function totalsOf(
  all: Measured[],
): Record<
  | 'logs'
  | 'tasks'
  | 'stepsBefore'
  | 'stepsAfter'
  | 'tokensBefore'
  | 'tokensAfter'
  | 'medianShare'
  | 'repairs'
  | 'msPerSlice',
  number
> {
  const total = (of: (one: Measured) => number): number => sum(all.map(of))
  const shares = all.map(({ chars, summaryChars }) => summaryChars / Math.max(1, chars)).sort((a, b) => a - b)
  const tasks = total(one => one.tasks)
  return {
    logs: all.length,
    tasks,
    stepsBefore: total(one => one.steps),
    stepsAfter: total(one => one.kept.size),
    tokensBefore: Math.round(total(one => one.chars) / CHARS_A_TOKEN),
    tokensAfter: Math.round(total(one => one.summaryChars) / CHARS_A_TOKEN),
    medianShare: shares[Math.floor(shares.length / 2)] ?? 0,
    repairs: total(one => one.repairs),
    msPerSlice: total(one => one.ms) / Math.max(1, tasks),
  }
}

/** Means over the logs that have labels. */
export function scoresOf(
  all: Measured[],
  labels: Labelled[],
): { logs: number } & Record<'tmem' | 'baseline' | 'labels', Score> {
  const slashed = (path: string): string => `/${path.replaceAll('\\', '/').replace(/^\.?\//, '')}`
  const pairs = all.flatMap(measured => {
    // A log may have been named by its session's folder.
    const isIt = (key: string): boolean => slashed(resolve(measured.log)).endsWith(slashed(key))
    const gold = labels.find(({ key }) => isIt(key) || isIt(dirname(key)))?.steps
    return gold ? [{ ...measured, gold }] : []
  })
  const score = (choice: 'kept' | 'baseline' | 'gold'): Score => {
    const mean = (of: (both: number, kept: number, gold: number) => number): number =>
      sum(pairs.map(pair => of(pair[choice].intersection(pair.gold).size, pair[choice].size, pair.gold.size))) /
      pairs.length
    return {
      precision: mean((both, kept) => (kept ? both / kept : 1)),
      recall: mean((both, _, gold) => (gold ? both / gold : 1)),
      f1: mean((both, kept, gold) => (kept + gold ? (2 * both) / (kept + gold) : 1)),
      meanSteps: mean((_, kept) => kept),
    }
  }
  return { logs: pairs.length, tmem: score('kept'), baseline: score('baseline'), labels: score('gold') }
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0)
}
