import type { Hunk } from '../sessions/types.ts'
import { isProjectCheck } from './command/command.ts'
import type { AnalysedStep, Change, Effect, Run } from './effects.ts'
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
  /** The ignored files and folders that it wrote. */
  ignored: string[]
}

export function mayWriteAnywhere(effect: Effect | { is: 'command'; command: Run['command'] }): boolean {
  if (effect.is === 'tree') return effect.op === 'unseen'
  if (effect.is !== 'command' && effect.is !== 'run') return false
  return !isProjectCheck(effect.command) && effect.command.purpose !== 'commit' && effect.command.runner !== 'cp'
}

/** Replaces what a shell command's text suggested by what really happened to the files. */
export function withObservation(read: AnalysedStep, { changes, compared, ignored }: Observation): AnalysedStep {
  const step = ignored.length > 0 ? { ...read, wroteIgnored: ignored } : read
  const unclaimed = new Map(changes.map(change => [change.path, change]))
  const effects = step.effects.flatMap((effect): Effect[] => {
    if (effect.is === 'copy') for (const path of [effect.from, effect.to]) unclaimed.delete(path)
    if (effect.is === 'run' && effect.command.purpose === 'fix') {
      return [{ ...effect, reading: { ...effect.reading, rewroteFiles: changes.length > 0 } }]
    }
    if (effect.is !== 'change') return [effect]
    const seen = changes.find(change => change.path === effect.path)
    if (effect.by === 'tool' && effect.op !== 'overwrite') return [seen ? withWholeLines(effect, seen) : effect]
    unclaimed.delete(effect.path)
    if (seen) return [{ ...effect, ...seen, exact: true, approximate: false }]
    const tracked = changes.some(change => change.tracked && change.path.startsWith(`${effect.path}/`))
    if (effect.recursive) return [{ ...effect, tracked }]
    return compared.has(effect.path) || effect.by === 'script' ? [] : [effect]
  })

  const at = step.effects.findLastIndex(
    effect => mayWriteAnywhere(effect) || (effect.is === 'change' && (effect.by === 'script' || effect.recursive)),
  )
  const author = step.effects[at]
  if (!author) return { ...step, effects }
  const isSetup = author.is === 'run' && author.command.purpose === 'setup'
  const extra = [...unclaimed.values()]
    // What set-up leaves untracked is environment, not work.
    .filter(change => !isSetup || change.tracked)
    .map((change): Change => ({ is: 'change', ...authorship(author), ...change, exact: true }))
  const laterEffects = step.effects.length - at - 1
  const placed = effects.toSpliced(Math.max(0, effects.length - laterEffects), 0, ...extra)
  return { ...step, effects: placed.filter(effect => effect.is !== 'tree' || effect.op !== 'unseen') }
}

/** Where the host gives no diff, as in code mode, an edit's own text may be parts of lines. */
function withWholeLines(edit: Change, { hunks }: ObservedChange): Change {
  const named = bare(edit.hunks.map(hunk => hunk.oldText).join(''))
  return edit.op !== 'update' || hunks.every(hunk => named.includes(bare(hunk.oldText))) ? edit : { ...edit, hunks }
}

function authorship(author: Effect): Pick<Change, 'by' | 'helpers'> {
  if (author.is === 'change') return { by: author.by, helpers: author.helpers ?? [] }
  if (author.is !== 'run') return { by: 'shell' }
  return author.scratch
    ? { by: 'script', helpers: author.command.script ? [author.command.script] : [] }
    : { by: 'command' }
}
