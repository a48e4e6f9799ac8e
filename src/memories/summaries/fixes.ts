import { placed } from '../../analysis/attempts/line.ts'
import { isListed } from '../../analysis/attempts/symptoms.ts'
import type { TaskAnalysis } from '../../analysis/task/analyse.ts'
import { type CheckRun, isRunOf } from '../../analysis/task/timeline.ts'
import type { KeptStep } from '../../evidence/summaries/record.ts'

const MOST_FILES = 8

/** What ended a failure. A command is named only where a repair would name it. */
export function fixOf(failure: CheckRun, { attempts, netEdits }: TaskAnalysis): NonNullable<KeptStep['fix']> {
  const own = attempts.filter(({ trail }) => isRunOf(trail.first, failure) && !isListed(trail.symptom))
  const { attempt, remedy, trail } = own.find(one => one.remedy) ?? own[0] ?? {}
  const isRespelled = attempt?.symptom.sort === 'refusal' || remedy?.is === 'correction'
  const lines =
    remedy?.is === 'setup' ? remedy.lines : isRespelled && attempt?.end.is === 'gone' ? [attempt.end.rerun] : []
  const end = trail?.rerun?.position ?? Number.POSITIVE_INFINITY
  const edits = netEdits.edits.filter(({ at, position, by }) => at > failure.at && position <= end && by !== 'command')
  const edited = lines.length > 0 && attempt?.symptom.sort !== 'style' ? [] : edits.map(({ path }) => path)
  const named = edited.filter(path => failure.reading.errors.some(({ files }) => files.includes(path)))
  return {
    files: [...new Set([...named, ...edited])].slice(0, MOST_FILES),
    command: lines.map(placed).join(', then '),
  }
}
