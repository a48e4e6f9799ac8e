import { type Command, isProjectCheck } from '../../analysis/command/command.ts'
import { narrowingOptions } from '../../analysis/command/modes.ts'
import type { AnalysedStep, Run } from '../../analysis/effects.ts'
import type { Diagnostic, OutputReading } from '../../analysis/output/types.ts'
import { baseName, isSameFile, isWithin } from '../../analysis/paths.ts'
import type { PlacedEffect } from '../../analysis/task/timeline.ts'
import { exitedWell } from '../../sessions/exits.ts'

/**
 * What a later run shows of a finding, if anything. `foundBy` are the runs that showed it: none for a finding from CI
 * or from a prompt.
 */
export function fateOf(finding: Diagnostic, foundBy: Run[], run: PlacedEffect<Run>): 'standing' | 'gone' | undefined {
  const isThere = ({ rule, file }: Diagnostic): boolean =>
    rule === finding.rule && (!file || isSameFile(file, finding.file))
  if (run.reading.diagnostics.some(isThere)) return 'standing'
  return !run.scratch && looksAt(run, finding, foundBy) && showsAll(run, finding) ? 'gone' : undefined
}

export function checksShowing(finding: Diagnostic, step: AnalysedStep | undefined): Run[] {
  const runs = step?.effects.filter(effect => effect.is === 'run') ?? []
  return runs.filter(run => run.reading.diagnostics.includes(finding))
}

/** Whether a run is one that would report the finding. */
function looksAt({ command, reading }: PlacedEffect<Run>, finding: Diagnostic, foundBy: Run[]): boolean {
  const isSameCheck = foundBy.some(first => first.command.runner === command.runner)
  const isOfThatSort = (finding.isStyle ? ['lint'] : ['types', 'build']).includes(command.purpose)
  // An agent may rerun by itself the tool that a task started.
  const isSameTool =
    reading.diagnostics.some(({ tool }) => tool === finding.tool) ||
    (isOfThatSort && command.runner.includes(finding.tool))
  // A hook or CI may run any check, so the agent can only try one of the same sort.
  const standsIn = isOfThatSort && !foundBy.some(first => isProjectCheck(first.command))
  const narrows = narrowingOptions(command).length > 0
  const isAsWide = !narrows || foundBy.some(first => `${first.command.options}` === `${command.options}`)
  return (isSameCheck || isSameTool || standsIn) && reaches(command, finding.file, foundBy) && isAsWide
}

function reaches({ scope, workFolder, workspace }: Command, file: string, foundBy: Run[]): boolean {
  const isAsBefore = ({ command }: Run): boolean =>
    `${command.scope}` === `${scope}` && command.workFolder === workFolder && command.workspace === workspace
  if (foundBy.some(isAsBefore)) return true
  if (scope.length === 0)
    return isWithin(file, workFolder) && (!workspace || workFolder !== '' || file.includes(`/${baseName(workspace)}/`))
  return scope.some(path => isWithin(file, path.replace(/^\.$|\/?\*.*/, '')) || isSameFile(file, path))
}

/** Whether the finding would be in the output, if it were still there. */
function showsAll(
  { command, outcome, reading, filtered, step: { shell } }: PlacedEffect<Run>,
  finding: Diagnostic,
): boolean {
  const wasCommitted = command.purpose === 'commit' && !filtered && exitedWell(shell?.end)
  if (finding.severity === 'error' && (outcome === 'passed' || wasCommitted)) return true
  if (outcome === 'passed' && !filtered && !wasCommitted) return true
  return listsAll(reading, finding, filtered)
}

function listsAll({ diagnostics, problems }: OutputReading, finding: Diagnostic, filtered: boolean): boolean {
  // Code that does not compile or parse is not linted.
  if (diagnostics.some(({ rule }) => rule === 'compile' || rule === 'parse')) return false
  if (!problems) return !filtered && diagnostics.some(({ tool }) => tool === finding.tool)
  const isUnnamed = problems.rules.length > 0 && !problems.rules.includes(finding.rule.split('/')[0] ?? '')
  return isUnnamed || diagnostics.length >= problems.errors + problems.warnings
}
