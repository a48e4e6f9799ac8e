import { isListed, MOST_LISTED } from '../../analysis/attempts/symptoms.ts'
import { dayOf } from '../../base/dates.ts'
import { clip, plural } from '../../base/text.ts'
import type { Standing } from '../../evidence/attempts/standing.ts'
import { sessionNamed, type Wording } from '../wording.ts'

const MOST_LINES = 4
const LONGEST_NAME = 130

/** `shown` counts all the failures of the run. Of the others nothing is known, so none is called new. */
export function knownFailureWording(known: Standing[], shown: number): Wording {
  const { latest, is } = known.reduce((a, b) => (b.latest.time > a.latest.time ? b : a))
  const source = `Last seen in ${sessionNamed(latest.sessionId)}.`
  if (is === 'flaky' && !isListed(latest.symptom)) {
    const head = 'This error went away by itself before: the same command passed when it was run again.'
    return { head: [head, `- ${clip(latest.symptom.text, 200)}`], foot: [source] }
  }
  // Failures with one cause, or in one file, are told as one.
  const groups = [
    ...Map.groupBy(
      known,
      ({ is, latest: { symptom } }) => `${is} ${symptom.cause?.key ?? symptom.files[0] ?? symptom.key}`,
    ).values(),
  ]
  const rest = groups.slice(MOST_LINES).flat().length
  const which =
    known.length < shown || shown >= MOST_LISTED
      ? `${known.length} of the ${shown >= MOST_LISTED ? 'first ' : ''}${shown} failures shown`
      : shown > 1
        ? `All ${plural(shown, 'failure')} shown`
        : 'This failure'
  return {
    head: [`${which} also showed before this work:`],
    body: groups.slice(0, MOST_LINES).map(lineOf),
    foot: [`${rest > 0 ? `And ${rest} more. ` : ''}${source}`],
  }
}

function lineOf(group: Standing[]): string {
  const { is, since, latest } = group.reduce((a, b) => (b.since < a.since ? b : a))
  const { sort, text, files, cause, symbol } = latest.symptom
  const what =
    sort === 'finding'
      ? `${files[0]}: ${text.length > 90 ? `${clip(text, 70)} (${symbol})` : text}`
      : clip(text, LONGEST_NAME)
  const others = cause ? `with the same error, ${clip(cause.text, 80)}` : 'there'
  const more = group.length > 1 ? `, and ${group.length - 1} more ${others}` : ''
  const when = since > 0 ? ` since ${dayOf(since)}` : ''
  return `- ${what}${more} (${is === 'flaky' ? `flaky${when}: the same line failed and then passed` : `standing${when}`})`
}
