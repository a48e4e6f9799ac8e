import { dirname, resolve } from 'node:path'
import { isProjectCheck } from '../analysis/command/command.ts'
import { tasksIn } from '../engine/feed-log.ts'
import { learn } from '../engine/learn.ts'
import { REPAIR } from '../evidence/attempts/record.ts'
import { summaryIn } from '../evidence/summaries/record.ts'
import { recordsIn } from '../store/record-type.ts'
import { summaryLines } from './find/render.ts'

export interface Measured {
  log: string
  tasks: MeasuredTask[]
  /** The steps that the summaries keep, and those that "edits plus the last check" would. */
  kept: Set<number>
  baseline: Set<number>
}

/** Before and after slicing. `chars` are of prompts, calls and results. */
type MeasuredTask = Record<'steps' | 'chars' | 'summaryChars' | 'repairs' | 'ms', number>

export interface Labelled {
  /** The end of a log's path. */
  key: string
  steps: Set<number>
}

type Score = Record<'precision' | 'recall' | 'f1' | 'meanSteps', number>

const CHARS_A_TOKEN = 4

export async function measure(log: string): Promise<Measured> {
  const measured: Measured = { log, tasks: [], kept: new Set(), baseline: new Set() }
  let lastCheck: number | undefined
  for await (const task of tasksIn(log)) {
    const started = performance.now()
    const { entries } = await learn(task)
    const ms = performance.now() - started
    const summary = summaryIn(entries)
    const [summaryChars, repairs] = [summaryLines(summary).join('\n').length, recordsIn(entries, REPAIR).length]
    measured.tasks.push({ steps: task.steps.length, chars: task.size, summaryChars, repairs, ms })
    for (const { n } of summary.steps) measured.kept.add(n)
    for (const { n, effects } of task.steps) {
      if (effects.some(effect => effect.is === 'change' && effect.op !== 'delete')) measured.baseline.add(n)
      const commands = effects.flatMap(effect => (effect.is === 'run' ? [effect.command] : []))
      if (commands.some(command => isProjectCheck(command) || command.purpose === 'script')) lastCheck = n
    }
  }
  if (lastCheck) measured.baseline.add(lastCheck)
  return measured
}

export function totalsOf(all: Measured[]) {
  const tasks = all.flatMap(log => log.tasks)
  const total = (field: keyof MeasuredTask, some = tasks): number => sum(some.map(task => task[field]))
  const shares = all.map(log => total('summaryChars', log.tasks) / Math.max(1, total('chars', log.tasks)))
  return {
    logs: all.length,
    tasks: tasks.length,
    stepsBefore: total('steps'),
    stepsAfter: sum(all.map(log => log.kept.size)),
    tokensBefore: Math.round(total('chars') / CHARS_A_TOKEN),
    tokensAfter: Math.round(total('summaryChars') / CHARS_A_TOKEN),
    medianShare: shares.sort((a, b) => a - b)[Math.floor(shares.length / 2)] ?? 0,
    repairs: total('repairs'),
    msPerSlice: total('ms') / Math.max(1, tasks.length),
  }
}

/** Means over the logs that have labels. */
export function scoresOf(all: Measured[], labels: Labelled[]) {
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
