import { isOutside } from '../../analysis/paths.ts'
import type { Review } from '../../store/shared/review.ts'
import type { Fix, Repair } from './record.ts'

/** A repair as the team may see it: its commands, its diff and its error hold only what the repository shows. */
export function sharedRepair(repair: Repair, review: Review): Repair {
  const { failed, error, provenBy } = repair
  for (const command of [failed.command, failed.runner, provenBy]) review.command(command)
  const fix = sharedFix(repair.fix, review)
  const files = error.files.filter(file => review.showsFile(file))
  const showsSymbol = error.symbol !== undefined && review.showsError(JSON.stringify(error.symbol), files)
  const symbol = showsSymbol ? review.allow(error.symbol) : undefined
  return {
    ...repair,
    earlierTaskId: undefined,
    fix,
    error: { ...error, files, symbol, message: review.error(error.message, files) },
  }
}

function sharedFix(fix: Fix, review: Review): Fix {
  if (fix.kind === 'edit') for (const { path, hunks } of fix.changes) review.diff(path, hunks)
  if ('command' in fix) review.command(fix.command)
  if ('worked' in fix) for (const command of [fix.failed, fix.worked]) review.command(command)
  if (!('from' in fix)) return fix
  for (const { runner, launcher, options } of [fix.from, fix.to]) {
    review.command(runner)
    review.command([...launcher, ...options].join(' '))
  }
  return isOutside(fix.from.folder) ? { ...fix, from: { ...fix.from, folder: '' } } : fix
}
