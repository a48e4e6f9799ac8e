import { oneLine } from '../base/text.ts'
import type { Memory } from '../engine/memory.ts'
import { type Lesson, lessonsWith } from '../evidence/attempts/lessons.ts'
import { instructionsIn } from '../memories/facts/instructions.ts'
import { isGeneral, reasonIn } from '../memories/facts/ways.ts'
import { mayQuote, USED_NOTHING, wordsToQuote } from '../memories/offering.ts'
import { MEND } from '../memories/rules/record.ts'
import { recordOf } from '../store/records.ts'
import type { Review } from '../store/shared/review.ts'
import { Reviewer } from '../store/shared/reviewer.ts'
import { type ListedLesson, textOf } from './lessons.ts'

/** By id, the lessons as lines for AGENTS.md. They hold only what the repository shows, and nothing that the file says. */
export async function linesForAgents(memory: Memory, lessons: ListedLesson[]): Promise<Map<string, string>> {
  const { db, repo } = memory
  const instructions = await instructionsIn(memory.tree())
  const active = lessons.filter(({ state, kind, isFileGone }) => state === 'active' && kind !== 'edit' && !isFileGone)
  const ids = active.map(({ id }) => id)
  const remedied = new Map(lessonsWith(db, ids).map(lesson => [lesson.id, lesson]))
  const lines = await new Reviewer(db, repo).each(active, (listed, review) => {
    const lesson = remedied.get(listed.id)
    return lesson ? remedyLine(lesson, review) : lineOf(listed, review)
  })
  const isSaid = (line: string, { rule, file }: ListedLesson): boolean => {
    const words = rule
      ? [rule]
      : Array.from(line.replace(/ (?:\(|where |in place of ).*/, '').matchAll(/`([^`]+)`/g), ([, text = '']) => text)
    return (
      instructions.includes(line) ||
      (words.length > 0 &&
        instructions.split('\n').some(said => [...words, file && !rule ? file : ''].every(word => said.includes(word))))
    )
  }
  return new Map(
    active.flatMap((lesson, i) =>
      lines[i] && !isSaid(lines[i], lesson) ? [[lesson.id, `- ${oneLine(lines[i])}.`] as const] : [],
    ),
  )
}

function remedyLine(lesson: Lesson, review: Review): string | undefined {
  const { remedy, symptom, failed } = lesson
  const difference =
    remedy.is === 'correction' && isGeneral(remedy.difference) ? wordsToQuote(lesson, USED_NOTHING) : undefined
  const commands =
    remedy.is === 'setup' && remedy.lines.every(line => mayQuote(line, USED_NOTHING))
      ? remedy.lines.map(({ text, folder }) => `cd ./${folder} && ${text}`)
      : remedy.is === 'removal'
        ? [`cd ./${remedy.folder}`]
        : difference &&
          [difference.removed, difference.added].map(
            parts => `cd ./${difference.folder ?? ''} && env ${parts.map(({ text }) => text).join(' ')}`,
          )
  if (
    !commands ||
    failed.place ||
    ![...commands, `${failed.program} ${failed.subcommand}`].every(line => review.showsCommand(line))
  )
    return undefined
  const reason = reasonIn(symptom.text)
  const shown = difference && remedy.is === 'correction' ? { ...remedy, difference } : remedy
  return textOf({ ...lesson, remedy: shown }, review.showsError(reason, symptom.files) ? reason : '')
}

function lineOf(
  { id, kind, text, failed = '', file = '', test, error = '' }: ListedLesson,
  review: Review,
): string | undefined {
  if (kind === 'rule') {
    const mend = recordOf(review.db, MEND, id)
    return mend && !/\s/.test(mend.rule) && review.showsLines(mend.path, mend.hunk.newText) ? text : undefined
  }
  // The model made the wrong path up, so only its parts can be shown.
  if (kind === 'path')
    return review.showsFile(file) && review.showsError(failed.replace(/[/.]/g, ' ')) ? text : undefined
  return (!file || review.showsFile(file)) &&
    (test ? review.showsCommand(`: ${JSON.stringify(test)}`) : review.showsError(error, [file]))
    ? text
    : undefined
}
