import { dayOf } from '../base/dates.ts'

export const MARK = '(marked as wrong)'

/** A task in a list, with those of its details that it has. */
export function taskLines(
  {
    id,
    time,
    intent,
    sessionId,
    isWrong,
  }: { id: string; time: number; intent: string; sessionId: string; isWrong: boolean },
  details: (string | false)[],
): string[] {
  return [
    [id, time > 0 && dayOf(time), isWrong && MARK, intent].filter(Boolean).join('  '),
    ...[...details, `session ${sessionId}`].filter(Boolean).map(line => `    ${line}`),
  ]
}
