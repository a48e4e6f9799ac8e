import type { PaidAgain } from '../app/lessons.ts'
import { clip, oneLine, plural } from '../base/text.ts'
import type { GivenFact } from '../memories/facts/choose.ts'

const MOST_LESSONS = 5

/** The count that `init` and `replay` both end with. */
export function paidAgainLine({ lessons, repeats, steps }: PaidAgain): string {
  if (lessons.length === 0) return 'No lesson was paid for more than once.'
  const were = lessons.length === 1 ? 'was' : 'were'
  return `${plural(lessons.length, 'lesson')} ${were} paid for more than once: ${plural(repeats, 'repeat')}, which cost ${plural(steps, 'step')}.`
}

export function lessonsText(paid: PaidAgain): string {
  const lines = paid.lessons
    .slice(0, MOST_LESSONS)
    .flatMap(({ title, fix, repeats, steps }) => [
      `  ${plural(steps, 'step')}, ${plural(repeats, 'repeat')}: ${clip(oneLine(title), 110)}`,
      ...(fix ? [`      mended by: ${clip(oneLine(fix), 100)}`] : []),
    ])
  const rest = paid.lessons.length - MOST_LESSONS
  const more = rest > 0 ? [`  and ${rest} more; "tmem replay" shows each repeat.`] : []
  return [paidAgainLine(paid), ...lines, ...more].join('\n')
}

export function commandsText(facts: GivenFact[]): string {
  const lines = facts.map(({ purpose, ran, folder }) => `  ${purpose}: ${ran}${folder && ` (in ${folder})`}`)
  return ['Commands that work here:', ...lines].join('\n')
}
