import { checkKey, isProjectCheck } from '../analysis/command/job.ts'
import { redact } from '../analysis/redact/index.ts'
import type { Episode } from '../learn/episodes.ts'
import { couldNotRun } from '../learn/recoveries.ts'
import type { Study } from '../learn/study.ts'
import { type CheckRun, runsOf } from '../learn/timeline.ts'
import { clip, oneLine } from '../text.ts'
import type { Wording } from './hint.ts'

const LONGEST_LINE = 220
const LONGEST_ENTRY = 70

/** Where the open task stands, for a model that has lost sight of how it got there. */
export function compactedIndexWording({ timeline, lasting }: Study, dropped: Episode[], hasTools: boolean): Wording {
  const runs = runsOf(timeline).filter(run => run.outcome !== 'none' && !run.stashed)
  const isCheck = (run: CheckRun): boolean =>
    isProjectCheck(run.job) || (run.job.purpose === 'script' && run.job.inline === undefined)
  const latest = [...new Map(runs.map(run => [checkKey(run.job), run])).values()]
    .reverse()
    .sort((a, b) => Number(isProjectCheck(b.job)) - Number(isProjectCheck(a.job)))
  const commands = (keep: (run: CheckRun) => boolean): string[] => latest.filter(keep).map(run => run.job.text)
  const undone = timeline.flatMap(moment =>
    moment.is === 'change' &&
    moment.op !== 'delete' &&
    !lasting.isScratch(moment.path) &&
    !lasting.edits.some(edit => edit.at === moment.at)
      ? [`an edit of ${moment.path} (undone)`]
      : [],
  )
  const failedAlone = (run: CheckRun): boolean => run.outcome === 'failed' && (couldNotRun(run) || !isCheck(run))
  const byWorth = [...new Map(dropped.map(episode => [`${episode.failed} ${episode.label}`, episode])).values()].sort(
    (a, b) => Number(b.failed) - Number(a.failed) || b.n - a.n,
  )
  return {
    head: [
      `Earlier steps were compacted.${hasTools ? ' tmem_search finds their output, and tmem_expand opens an id.' : ''}`,
    ],
    body: [
      ...line(
        'Changed so far',
        lasting.files.map(file => file.path),
      ),
      ...line(
        'Red',
        commands(run => isCheck(run) && run.outcome === 'failed' && !couldNotRun(run)),
      ),
      ...line(
        'Green',
        commands(run => isCheck(run) && run.outcome === 'passed'),
      ),
      ...line('Did not work', [...commands(failedAlone), ...undone]),
      ...(hasTools
        ? byWorth.slice(0, 6).map(({ id, label, failed }) => `${id}: ${entry(label)}${failed ? ' (failed)' : ''}`)
        : []),
    ],
  }
}

function line(label: string, entries: string[]): string[] {
  return entries.length > 0
    ? [clip(`${label}: ${[...new Set(entries)].slice(0, 20).map(entry).join(', ')}`, LONGEST_LINE)]
    : []
}

function entry(text: string): string {
  return clip(oneLine(redact(text)), LONGEST_ENTRY)
}
