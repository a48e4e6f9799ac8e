import type { Hunk } from '../session/types.ts'
import type { Act, Change, Deed, Run } from './acts.ts'
import { isProjectCheck } from './command/job.ts'
import { bare } from './patch.ts'

/** A change that was seen on disk across one step. */
export interface ObservedChange {
  path: string
  op: 'create' | 'update' | 'delete'
  hunks: Hunk[]
  tracked?: boolean | undefined
}

export interface Observation {
  changes: ObservedChange[]
  /** The files that were compared, whether or not they changed. */
  compared: ReadonlySet<string>
}

export function mayWriteAnywhere(act: Act | { is: 'job'; job: Run['job'] }): boolean {
  if (act.is === 'tree') return act.op === 'unseen'
  if (act.is !== 'job' && act.is !== 'run') return false
  return !isProjectCheck(act.job) && act.job.purpose !== 'commit' && act.job.runner !== 'cp'
}

/** Replaces what a shell command's text suggested by what really happened to the files. */
export function withObservation(deed: Deed, { changes, compared }: Observation): Deed {
  const unclaimed = new Map(changes.map(change => [change.path, change]))
  const acts = deed.acts.flatMap((act): Act[] => {
    if (act.is === 'copy') for (const path of [act.from, act.to]) unclaimed.delete(path)
    if (act.is === 'run' && act.job.purpose === 'fix') {
      return [{ ...act, reading: { ...act.reading, rewroteFiles: changes.length > 0 } }]
    }
    if (act.is !== 'change') return [act]
    const seen = changes.find(change => change.path === act.path)
    if (act.by === 'tool' && act.op !== 'overwrite') return [seen ? withWholeLines(act, seen) : act]
    unclaimed.delete(act.path)
    if (seen) return [{ ...act, ...seen, exact: true, approximate: false }]
    const tracked = changes.some(change => change.tracked && change.path.startsWith(`${act.path}/`))
    return act.recursive ? [{ ...act, tracked }] : compared.has(act.path) || act.by === 'script' ? [] : [act]
  })

  const at = deed.acts.findLastIndex(
    act => mayWriteAnywhere(act) || (act.is === 'change' && (act.by === 'script' || act.recursive)),
  )
  const author = deed.acts[at]
  if (!author) return { ...deed, acts }
  const isSetup = author.is === 'run' && author.job.purpose === 'setup'
  const extra = [...unclaimed.values()]
    // What set-up leaves untracked is environment, not work.
    .filter(change => !isSetup || change.tracked)
    .map((change): Change => ({ is: 'change', ...authorship(author), ...change, exact: true }))
  const laterActs = deed.acts.length - at - 1
  const placed = acts.toSpliced(Math.max(0, acts.length - laterActs), 0, ...extra)
  return { ...deed, acts: placed.filter(act => act.is !== 'tree' || act.op !== 'unseen') }
}

/** Where the host gives no diff, as in code mode, an edit's own text may be parts of lines. */
function withWholeLines(edit: Change, { hunks }: ObservedChange): Change {
  const named = bare(edit.hunks.map(hunk => hunk.oldText).join(''))
  return edit.op !== 'update' || hunks.every(hunk => named.includes(bare(hunk.oldText))) ? edit : { ...edit, hunks }
}

function authorship(author: Act): Pick<Change, 'by' | 'helpers'> {
  if (author.is === 'change') return { by: author.by, helpers: author.helpers ?? [] }
  if (author.is !== 'run') return { by: 'shell' }
  return author.scratch ? { by: 'script', helpers: author.job.script ? [author.job.script] : [] } : { by: 'command' }
}
