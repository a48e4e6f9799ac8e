import { checkKey, isProjectCheck } from '../../analysis/command/command.ts'
import { redact } from '../../analysis/redact/index.ts'
import { withoutSecretsOf } from '../../analysis/redact/session.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, couldNotRun, runsOf } from '../../analysis/task/timeline.ts'
import { clip, oneLine } from '../../base/text.ts'
import type { Wording } from '../wording.ts'
import type { CompactedStep } from './record.ts'

const LONGEST_LINE = 220
const LONGEST_ENTRY = 70

/** Where the open task stands, for a model that has lost sight of how it got there. */
export function compactedIndexWording(
  { task, timeline, netEdits }: TaskAnalysis,
  dropped: CompactedStep[],
  hasTools: boolean,
): Wording {
  const runs = runsOf(timeline).filter(run => run.outcome !== 'none' && !run.stashed)
  const isCheck = (run: CheckRun): boolean =>
    isProjectCheck(run.command) || (run.command.purpose === 'script' && run.command.inline === undefined)
  const latest = [...new Map(runs.map(run => [checkKey(run.command), run])).values()]
    .reverse()
    .sort((a, b) => Number(isProjectCheck(b.command)) - Number(isProjectCheck(a.command)))
  const commands = (keep: (run: CheckRun) => boolean): string[] => latest.filter(keep).map(run => run.command.text)
  const undone = timeline.flatMap(effect =>
    effect.is === 'change' &&
    effect.op !== 'delete' &&
    !netEdits.isScratch(effect.path) &&
    !netEdits.edits.some(edit => edit.at === effect.at)
      ? [`an edit of ${effect.path} (undone)`]
      : [],
  )
  const failedAlone = (run: CheckRun): boolean => run.outcome === 'failed' && (couldNotRun(run) || !isCheck(run))
  const byWorth = [...new Map(dropped.map(step => [`${step.failed} ${step.label}`, step])).values()].sort(
    (a, b) => Number(b.failed) - Number(a.failed) || b.n - a.n,
  )
  const lists = withoutSecretsOf(task, {
    'Changed so far': netEdits.files.map(file => file.path),
    Red: commands(run => isCheck(run) && run.outcome === 'failed' && !couldNotRun(run)),
    Green: commands(run => isCheck(run) && run.outcome === 'passed'),
    'Did not work': [...commands(failedAlone), ...undone],
  })
  const lines = Object.entries(lists)
    .filter(([, entries]) => entries.length > 0)
    .map(line)
  const ids = byWorth.slice(0, 6).map(({ id, label, failed }) => `${id}: ${entry(label)}${failed ? ' (failed)' : ''}`)
  const tools = ' tmem_search finds their output, and tmem_expand opens an id.'
  return {
    head: [`Earlier steps were compacted.${hasTools ? tools : ''}`],
    body: hasTools ? [...lines, ...ids] : lines,
  }
}

function line([label, entries]: [string, string[]]): string {
  return clip(`${label}: ${[...new Set(entries)].slice(0, 20).map(entry).join(', ')}`, LONGEST_LINE)
}

function entry(text: string): string {
  return clip(oneLine(redact(text)), LONGEST_ENTRY)
}
