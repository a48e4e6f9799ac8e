import { checkKey, covers, isProjectCheck } from '../../analysis/command/command.ts'
import { bare, bareLines } from '../../analysis/patch.ts'
import { isProse, isTestPath } from '../../analysis/paths.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import type { EditedFile } from '../../analysis/task/net-edits.ts'
import { type CheckRun, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import { nameOf } from './checks.ts'
import { fixOf } from './fixes.ts'
import type { KeptStep, Role } from './record.ts'

/** Works back from what lasted. A step with several roles takes the first of edit, repair, verify and read. */
export function slice(analysis: TaskAnalysis): KeptStep[] {
  const kept = new Map<number, KeptStep>()
  const keep = (role: Role, { step: { n }, position }: PlacedEffect, text: string, file?: string): void => {
    const step = kept.get(position) ?? { n, position, role, text: '', files: [] }
    kept.set(position, step)
    if (step.role !== role) return
    if (file && !step.files.includes(file)) step.files.push(file)
    if (text && !step.text.includes(text)) step.text = step.text ? `${step.text}; ${text}` : text
  }
  for (const edit of analysis.netEdits.edits) {
    keep('edit', edit, '', edit.path)
    for (const helper of helperWrites(edit, analysis)) keep('edit', helper, '', edit.path)
  }
  for (const run of fixerRuns(analysis)) keep('edit', run, run.command.text)
  for (const run of failuresMended(analysis)) {
    const error = run.outcome === 'failed' ? run.reading.errors[0]?.message : undefined
    keep('repair', run, error ? `${nameOf(run)} → ${error}` : nameOf(run))
    const step = kept.get(run.position)
    if (step?.role === 'repair') step.fix ??= fixOf(run, analysis)
  }
  for (const run of finalChecks(analysis)) keep('verify', run, nameOf(run))
  for (const file of analysis.netEdits.files) {
    const read = readBehind(file, analysis)
    if (read) keep('read', read, '', file.path)
  }
  return [...kept.values()].sort((a, b) => a.position - b.position)
}

/** The last passing run of each check that came after the work. */
function finalChecks({ timeline, netEdits }: TaskAnalysis): CheckRun[] {
  const first = netEdits.edits[0]?.at
  if (first === undefined) return []
  const lastOfCode = netEdits.edits.findLast(({ path }) => !isProse(path) && !isTestPath(path))?.at ?? first
  const runs = runsOf(timeline).filter(run => run.at > first && !run.stashed && run.outcome !== 'none')
  const latest = [...new Map(runs.map(run => [checkKey(run.command), run])).values()].filter(
    run => run.outcome === 'passed',
  )
  const checks = latest.filter(run => {
    if (isProjectCheck(run.command)) return true
    return isReproduction(run) && run.at > lastOfCode && run.reading.verdict !== 'failed' && !run.alarming
  })
  const hooks = latest.filter(run => run.command.purpose === 'commit')
  return checks.length > 0 ? checks : hooks
}

function failuresMended(analysis: TaskAnalysis): CheckRun[] {
  const { recoveries, substitutions, netEdits, timeline } = analysis
  const fixers = fixerRuns(analysis)
  const changedBetween = (from: PlacedEffect, to: PlacedEffect): boolean =>
    [...netEdits.edits, ...fixers].some(edit => edit.at > from.at && edit.at < to.at) ||
    runsOf(timeline).some(run => run.command.purpose === 'setup' && run.at > from.at && run.at < to.at && !from.stashed)
  const real = recoveries
    .filter(({ failure, cleared }) => isProjectCheck(failure.command) && changedBetween(failure, cleared))
    .map(({ failure }) => failure)
  const wrongWays = substitutions.map(({ failure }) => failure)
  const firstOfEach = (runs: CheckRun[]): CheckRun[] =>
    runs.filter((run, i) => !runs.slice(0, i).some(earlier => isSameFailure(earlier, run)))
  return [...firstOfEach(real), ...firstOfEach(wrongWays), ...reproductions(analysis)]
}

function isSameFailure(earlier: CheckRun, later: CheckRun): boolean {
  const [a, b] = [earlier.reading.errors[0], later.reading.errors[0]]
  if (a?.missing && a.missing === b?.missing) return true
  const isVague = a?.category === 'wrapper' || b?.category === 'wrapper'
  return (
    covers(earlier.command, later.command) && (a?.key === b?.key || (isVague && later.position - earlier.position <= 2))
  )
}

/** A reproduction often prints the fault and exits 0. What marks it is that the work changes its output. */
function reproductions({ timeline, netEdits }: TaskAnalysis): CheckRun[] {
  const first = netEdits.edits.find(({ path }) => !isTestPath(path))?.at ?? -1
  const scripts = runsOf(timeline).filter(run => isReproduction(run) && run.outcome !== 'none' && !run.stashed)
  return [...Map.groupBy(scripts, run => run.command.runner).values()]
    .flatMap(runs => {
      const before = runs.filter(run => run.at < first)
      const [last, after] = [before.at(-1), runs.findLast(run => run.at > first)]
      if (!last || after?.outcome !== 'passed' || after.outputDigest === last.outputDigest) return []
      const isMistake = (run: CheckRun): boolean =>
        run.outcome === 'failed' && run.reading.errors[0]?.key !== last.reading.errors[0]?.key
      return before.find(run => !isMistake(run)) ?? []
    })
    .slice(0, 1)
}

function isReproduction({ command }: CheckRun): boolean {
  return command.purpose === 'script' && command.inline === undefined
}

function fixerRuns({ timeline, netEdits }: TaskAnalysis): CheckRun[] {
  const rewrote = ({ command, outcome, reading }: CheckRun): boolean =>
    command.purpose === 'fix' && (reading.rewroteFiles ?? outcome === 'passed')
  return netEdits.edits.length > 0 ? runsOf(timeline).filter(rewrote) : []
}

function helperWrites(edit: PlacedEffect & { helpers?: string[] }, { timeline }: TaskAnalysis): PlacedEffect[] {
  return (edit.helpers ?? []).flatMap(
    path =>
      timeline.findLast(
        effect => effect.at < edit.at && effect.is === 'change' && effect.path === path && effect.op !== 'update',
      ) ?? [],
  )
}

/** The last read before the first edit, and of those rather one that shows the code which then changed. */
function readBehind(
  { path, op, edits: [first], hunks }: EditedFile,
  { timeline }: TaskAnalysis,
): PlacedEffect | undefined {
  if (!first || op === 'create') return undefined
  const reads = timeline
    .slice(0, first.at)
    .filter(effect => effect.is === 'read')
    .filter(read => read.path === path)
  if (reads.length < 2) return reads[0]
  const oldLines = (first.by === 'tool' ? first.hunks : hunks)
    .flatMap(hunk => bareLines(hunk.oldText))
    .filter(line => line.length > 12)
    .slice(0, 20)
  const shows = (text: string): boolean => oldLines.some(line => text.includes(line))
  return reads.findLast(read => shows(bare(read.shown))) ?? reads.at(-1)
}
