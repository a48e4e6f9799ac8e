import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, type Edit, type PlacedEffect, runsOf } from '../../analysis/task/timeline.ts'
import type { KeptStep, Role } from '../../evidence/summaries/record.ts'
import { nameOf } from './checks.ts'
import { ciFailures } from './ci-failures.ts'
import { failuresMended } from './failures.ts'
import { fixOf } from './fixes.ts'
import { readBehind } from './reads.ts'
import { reproductionOf } from './reproductions.ts'
import { finalChecks } from './verified.ts'

type Place = Pick<PlacedEffect, 'step' | 'position'>

/** Works back from what lasted. A step with several roles takes the first of edit, repair, verify and read. */
export function slice(analysis: TaskAnalysis): KeptStep[] {
  const kept = new Map<number, KeptStep>()
  const keep = (role: Role, { step: { n }, position }: Place, text: string, file?: string): void => {
    const step = kept.get(position) ?? { n, position, role, text: '', files: [] }
    kept.set(position, step)
    if (step.role !== role) return
    if (file && !step.files.includes(file)) step.files.push(file)
    if (text && !step.text.includes(text)) step.text = step.text ? `${step.text}; ${text}` : text
  }
  for (const edit of analysis.netEdits.edits) {
    keep('edit', edit, edit.by === 'command' ? dependencyCommand(edit) : '', edit.path)
    for (const helper of helperWrites(edit, analysis)) keep('edit', helper, '', edit.path)
  }
  if (kept.size > 0) for (const run of runsOf(analysis.timeline).filter(isFixer)) keep('edit', run, run.command.text)
  const keepRepair = (place: Place, name: string, error: string | undefined, fix: KeptStep['fix']): void => {
    keep('repair', place, error ? `${name} → ${error}` : name)
    const step = kept.get(place.position)
    if (step?.role === 'repair') step.fix ??= fix
  }
  for (const run of failuresMended(analysis))
    keepRepair(run, nameOf(run), run.reading.errors[0]?.message, fixOf(run, analysis))
  const { before, shown, after } = reproductionOf(analysis) ?? {}
  if (before) keepRepair(before, nameOf(before), shown, fixOf(before, analysis))
  for (const { error, ...place } of ciFailures(analysis)) keep('repair', place, `CI → ${error.message}`)
  for (const run of finalChecks(analysis, after)) keep('verify', run, nameOf(run))
  for (const file of analysis.netEdits.files) {
    const read = readBehind(file, analysis)
    if (read) keep('read', read, '', file.path)
  }
  return [...kept.values()].sort((a, b) => a.position - b.position)
}

/** A formatter or the like, that rewrote files. */
function isFixer({ command, changedState, reading }: CheckRun): boolean {
  return command.purpose === 'fix' && (reading.rewroteFiles ?? changedState)
}

function dependencyCommand({ step, path }: Edit): string {
  const run = step.effects.find(effect => effect.is === 'run' && effect.command.manifest === path)
  return run?.is === 'run' ? run.command.text : ''
}

function helperWrites(edit: PlacedEffect & { helpers?: string[] }, { timeline }: TaskAnalysis): PlacedEffect[] {
  return (edit.helpers ?? []).flatMap(
    path =>
      timeline.findLast(
        effect => effect.at < edit.at && effect.is === 'change' && effect.path === path && effect.op !== 'update',
      ) ?? [],
  )
}
