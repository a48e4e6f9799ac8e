import { isOfLaunch } from '../../analysis/attempts/line.ts'
import { destinationsIn } from '../../analysis/command/safety/destinations.ts'
import { doesHarm, harmsOf } from '../../analysis/command/safety.ts'
import type { StoredAttempt } from './record.ts'

/**
 * A pulled attempt is untrusted. Its lines are judged as they are told, but its other fields are told as mere names.
 * One that carries a command or a destination in them proves nothing.
 */
export function vetted(attempt: StoredAttempt): StoredAttempt {
  const { symptom, failed, between, edits, end, removed = '', sessionId } = attempt
  if (end.is !== 'gone') return attempt
  const { added, removed: lost, folder = '' } = end.difference
  const names = [failed.folder, end.rerun.folder, folder, removed, sessionId, ...between.map(one => one.folder)]
  const words = [failed.subcommand, ...[...added, ...lost].map(({ text }) => text)]
  const [launch = '', rest = ''] = [true, false].map(is =>
    added.flatMap(part => (isOfLaunch(part) === is ? part.text : [])).join(' '),
  )
  const harms = harmsOf(`${launch} ${failed.program} ${failed.subcommand} ${rest}`)
  const isSound =
    /^[^\s:;&|`$<>]*$/.test(failed.program) &&
    /^(?:[a-z][a-z_:-]*(?: |$))*$/.test(failed.subcommand) &&
    ![...names, ...edits.map(({ path }) => path)].some(name => /[^\w./@-]/.test(name) && carriesRisk(name)) &&
    !words.some(carriesRisk) &&
    (added.length + lost.length + folder.length === 0 || !(harms.has('destroys') || harms.has('skips-checks')))
  const told = { ...attempt, symptom: { ...symptom, text: carriesRisk(symptom.text) ? '…' : symptom.text } }
  return isSound ? told : { ...told, isClouded: true, end: { ...end, difference: { removed: [], added: [] } } }
}

/** Whether a text names a destination, or reads as a harmful command from any of its words on. */
function carriesRisk(text: string): boolean {
  const plain = text.replace(/[`'"()]/g, ' ')
  const starts = Array.from(plain.matchAll(/(?<![\w./=-])(?=[a-z.][\w./-]* +\S)/g), ({ index }) => index)
  return destinationsIn(`: ${plain}`).length > 0 || starts.some(start => doesHarm(plain.slice(start)))
}
