import { diffText } from '../../analysis/diff-text.ts'
import { plural } from '../../base/text.ts'
import type { Db } from '../../store/db.ts'
import type { Description } from '../../store/record-type.ts'
import { repairOf } from './known.ts'
import type { Corrected, Fix, Repair } from './record.ts'

export function describeRepair({ id, fix, failed, error, provenBy, sessionId }: Repair, db: Db): Description {
  // A command that only ran in the wrong folder would read the same on both lines.
  const folder = 'from' in fix && fix.from.folder !== fix.to.folder ? fix.from.folder : undefined
  return {
    title: error.message,
    sessionId,
    files: error.files,
    details: [
      { label: 'Failed', text: inFolder(failed.command, folder), as: 'code' },
      { label: 'Fix', text: fixText(fix), ...(!('stray' in fix) && { as: fix.kind === 'edit' ? 'diff' : 'code' }) },
      { label: 'Proven by', text: provenBy, as: 'code' },
      { label: 'Seen', text: plural(repairOf(db, id)?.proofs ?? 1, 'time') },
    ],
  }
}

function fixText(fix: Repair['fix']): string {
  if (fix.kind === 'edit') return diffText(fix.changes)
  if ('worked' in fix && fix.worked === fix.failed && fix.folder === '') return inFolder(fix.worked, 'the root folder')
  if ('worked' in fix) return inFolder(fix.worked || `The same line, without ${fix.failed}`, fix.folder)
  return 'stray' in fix ? `The cause was the stray untracked folder ${fix.stray}.` : commandOf(fix)
}

function commandOf(fix: Exclude<Fix, { kind: 'edit' } | { stray: string } | Corrected>): string {
  const { folder } = fix.kind === 'substitute' ? fix.to : fix
  const words =
    fix.kind === 'substitute'
      ? [...fix.to.launcher, ...fix.to.options]
      : [fix.command, ...(fix.onFiles ? ['<files>'] : [])]
  return inFolder(words.join(' '), folder)
}

function inFolder(command: string, folder: string | undefined): string {
  return folder === undefined || folder === '' ? command : `${command} (in ${folder})`
}
