import { BULK, historyOf, touchedBy } from './history.ts'
import { type Commit, WINDOW } from './log.ts'
import { Model } from './model.ts'

interface Quality {
  /** The share of hinted partners that the commit did change. */
  precision: number
  /** The share of edits, in commits of several files, that were given a right hint. */
  coverage: number
  hints: number
}

export interface Evaluation {
  commits: number
  edits: number
  tmem: Quality
  rules: Quality
}

type Predict = (file: string) => string[]

const HINTS = 3
/** Larger commits are not the kind of work that hints are for. */
const MOST_FILES = 20
const RULE_SUPPORT = 3
const RULE_CONFIDENCE = 0.5

/**
 * Predicts each edit of the last `tested` commits from earlier commits alone, learning anew after every `stride`.
 * Takes commits oldest first.
 */
export function backtest(commits: Commit[], tested: number, stride: number): Evaluation {
  const trials: { changed: string[]; tmem: string[]; rules: string[] }[] = []
  for (let at = commits.length - tested; at < commits.length; at += stride) {
    const past = commits.slice(Math.max(0, at - WINDOW), at)
    const present = presentAfter(past)
    const model = new Model(historyOf(past))
    const rules = rulesOf(past, present)
    for (const commit of commits.slice(at, at + stride)) {
      if (commit.changes.length > MOST_FILES) continue
      for (const [status, file] of commit.changes) {
        if (status !== 'M') continue
        const tmem = model.partners(file, path => present.has(path)).map(({ path }) => path)
        trials.push({ changed: touchedBy(commit), tmem: tmem.slice(0, HINTS), rules: rules(file).slice(0, HINTS) })
      }
    }
  }
  const coverable = trials.filter(({ changed }) => changed.length > 1).length
  const quality = (who: 'tmem' | 'rules'): Quality => {
    const hints = trials.flatMap(trial => trial[who]).length
    const right = trials.map(trial => trial[who].filter(path => trial.changed.includes(path)))
    const covered = right.filter(paths => paths.length > 0).length
    return { precision: right.flat().length / (hints || 1), coverage: covered / (coverable || 1), hints }
  }
  return { commits: tested, edits: trials.length, tmem: quality('tmem'), rules: quality('rules') }
}

function presentAfter(commits: Commit[]): Set<string> {
  const present = new Set<string>()
  for (const { changes } of commits) {
    for (const [status, from, to = from] of changes) {
      present.delete(from)
      if (status !== 'D') present.add(to)
    }
  }
  return present
}

/** Plain association rules: every commit weighs the same, and a path is a file. */
function rulesOf(commits: Commit[], present: Set<string>): Predict {
  const setsOf = new Map<string, string[][]>()
  for (const commit of commits) {
    if (commit.changes.length > BULK) continue
    const files = touchedBy(commit)
    for (const file of files) if (!setsOf.get(file)?.push(files)) setsOf.set(file, [files])
  }
  return file => {
    const sets = setsOf.get(file) ?? []
    const least = Math.max(RULE_SUPPORT, RULE_CONFIDENCE * sets.length)
    return [...Map.groupBy(sets.flat(), path => path)]
      .filter(([path, { length }]) => path !== file && present.has(path) && length >= least)
      .sort(([, a], [, b]) => b.length - a.length)
      .map(([path]) => path)
  }
}
