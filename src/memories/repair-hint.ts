import type { Attempt } from '../analysis/attempts/attempt.ts'
import { doesHarm } from '../analysis/command/safety.ts'
import { diffText } from '../analysis/diff-text.ts'
import { clip, plural } from '../base/text.ts'
import type { Lesson } from '../evidence/attempts/lessons.ts'
import type { HintType } from './kind.ts'
import { code, LONGEST_LINE, sessionNamed, type Wording } from './wording.ts'

/** Repairs, paths and lint mends all speak as this. */
export const REPAIR_HINT: HintType = {
  name: 'repair',
  tag: 'tmem_repair',
  hasReservedRoom: true,
  topicsOf: text => Array.from(text.matchAll(/^Rule (\S+)/gm), ([, rule]) => `rule ${rule}`),
}

/** A topic of this one step: it has been given a command, so nothing else need explain its failure. */
export const answered = (callId: string): string => `answered ${callId}`

export function sourceOf({ proofs, sessionId }: Pick<Lesson, 'proofs' | 'sessionId'>): string {
  return `Seen in ${plural(proofs, 'session')}, last in ${sessionNamed(sessionId)}.`
}

export function editWording(lesson: Lesson, edits: Attempt['edits'], isOldTextThere: boolean): Wording {
  const { id, symptom, end } = lesson
  const check = end.rerun.text && !doesHarm(end.rerun.text) ? code(end.rerun.text, 120) : 'the check'
  return {
    head: [
      `This failure was mended here before (${clip(symptom.text, 120)}).`,
      `The edit after which ${check} passed${isOldTextThere ? '' : ' (the code has changed since)'}:`,
    ],
    body: diffText(edits)
      .split('\n')
      .map(line => clip(line, LONGEST_LINE)),
    more: `… (the rest is under id ${id})`,
    foot: [sourceOf(lesson)],
  }
}
