import { keepCosting, type ListedLesson } from '../app/lessons.ts'
import { dayOf } from '../base/dates.ts'
import { plural } from '../base/text.ts'
import type { GivenFact } from '../memories/facts/choose.ts'

const TOP = 5

/** What `init` and `replay` end with. */
export function topLines(all: ListedLesson[]): string[] {
  const lessons = keepCosting(all)
  const more =
    lessons.length > TOP ? [`  and ${lessons.length - TOP} more; "tmem lessons" lists those that are stored.`] : []
  return [totalLine(lessons), ...lessons.slice(0, TOP).flatMap(lessonLines), ...more]
}

export function totalLine(lessons: ListedLesson[]): string {
  if (lessons.length === 0) return 'No lesson was paid for in more than one session.'
  const steps = lessons.reduce((sum, one) => sum + one.steps, 0)
  return `${plural(lessons.length, 'lesson was', 'lessons were')} paid for in more than one session, with ${plural(steps, 'step')}:`
}

export function lessonLines({ id, kind, state, text, steps, sessions, time, told }: ListedLesson): string[] {
  const notes = [
    `${plural(steps, 'step')} in ${plural(sessions, 'session')}`,
    time > 0 && `last ${dayOf(time)}`,
    told && `${told.before} steps a session before it was told, ${told.after} since`,
    state === 'wrong' ? 'marked wrong' : state === 'ended' && 'no longer needed',
  ]
  return [`  ${text}`, `      ${id.slice(0, 8)} ${kind}: ${notes.filter(Boolean).join('; ')}`]
}

export function commandsText(facts: GivenFact[]): string {
  const lines = facts.map(({ purpose, ran, folder }) => `  ${purpose}: ${ran}${folder && ` (in ${folder})`}`)
  return ['Commands that work here:', ...lines].join('\n')
}
