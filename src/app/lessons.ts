import { posix } from 'node:path'
import type { Line } from '../analysis/attempts/line.ts'
import { isListed } from '../analysis/attempts/symptoms.ts'
import { diffText } from '../analysis/diff-text.ts'
import { baseName, isTestPath } from '../analysis/paths.ts'
import { clip, oneLine } from '../base/text.ts'
import { fixOf } from '../evidence/attempts/describe.ts'
import { gistOf } from '../evidence/attempts/ids.ts'
import { type Cost, costsOf, type Lesson, lessonsWith } from '../evidence/attempts/lessons.ts'
import { allStanding, type Standing } from '../evidence/attempts/standing.ts'
import { reasonIn } from '../memories/facts/ways.ts'
import type { Sources } from '../memories/kind.ts'
import { isOfThisTree } from '../memories/known-failures/evidence.ts'
import { differenceText, withoutItsOwn } from '../memories/offering.ts'
import type { WrongPath } from '../memories/paths/record.ts'
import { type Mend, rankOf, showsOwnWay, sizeOf } from '../memories/rules/record.ts'
import { code } from '../memories/wording.ts'
import { pathsNamed } from '../store/anchors.ts'
import { isChosen } from '../store/choices.ts'
import type { Db } from '../store/db.ts'

/** Something that sessions in this repository have paid for. */
export interface ListedLesson {
  id: string
  /** All the memories that it stands for, which are marked or forgotten together. */
  parts: string[]
  kind: 'way' | 'setup' | 'edit' | 'path' | 'rule' | 'old' | 'flaky'
  state: 'active' | 'ended' | 'wrong'
  /** One line. */
  text: string
  sessions: number
  steps: number
  time: number
  /** One for each time that it was paid, oldest first. */
  costs: { time: number; steps: number }[]
  /** Newest first. */
  taskIds: string[]
  error?: string | undefined
  /** The command that showed it, or the path that was sought. */
  failed?: string | undefined
  fix?: { as: 'code' | 'diff'; text: string } | undefined
  folder?: string | undefined
  test?: string | undefined
  rule?: string | undefined
  file?: string | undefined
  /** Where `failed` ran, if not in `folder`. */
  failedIn?: string | undefined
  /** An untracked folder that was the cause. */
  stray?: string | undefined
  isFileGone?: boolean | undefined
  /** The steps that it cost a session, on average, before and after it was first told. */
  told?: { before: number; after: number } | undefined
}

/** A lesson before its costs are added up. `ids` are the memories that a hint may have told it by. */
interface Found extends Omit<ListedLesson, 'parts' | 'state' | 'sessions' | 'steps' | 'time' | 'costs' | 'taskIds'> {
  ids: string[]
  /** Where not all of `ids` give its answer. */
  parts?: string[]
  paid: Cost[]
  hasEnded?: boolean
}

const KINDS = { correction: 'way', setup: 'setup', removal: 'setup', edit: 'edit', rerun: 'flaky' } as const

/** Most steps first. Most are edits that only one session needed, which `keepCosting` has no use for. */
export async function lessonsOf(
  memory: Pick<Sources, 'db' | 'repo' | 'tree'>,
  withLoneEdits = true,
): Promise<ListedLesson[]> {
  const { db } = memory
  const tree = memory.tree()
  const listed: ListedLesson[] = []
  const all = [...remedied(db, withLoneEdits), ...paths(db), ...rules(db), ...(await standing(memory))]
  for (const { ids, paid: each, hasEnded, ...found } of all) {
    // One run may show several symptoms of one lesson.
    const paid = [...new Map(each.map(cost => [`${cost.taskId} ${cost.time}`, cost])).values()].sort(
      (a, b) => a.time - b.time,
    )
    // Some runners give a file's name without its folder.
    const isGone =
      tree && (found.test ? found.file?.includes('/') : found.file) && !(await tree.locate(found.file ?? ''))
    listed.push({
      ...found,
      parts: [...new Set([found.id, ...(found.parts ?? ids)])],
      state: isChosen(db, 'wrong', found.id) ? 'wrong' : hasEnded ? 'ended' : 'active',
      ...totalOf(paid),
      time: paid.at(-1)?.time ?? 0,
      costs: paid.map(({ time, steps }) => ({ time, steps })),
      taskIds: [...new Set(paid.map(({ taskId }) => taskId).reverse())],
      ...(isGone && { isFileGone: true }),
      told: sinceTold(db, ids, paid),
    })
  }
  return listed.sort((a, b) => b.steps - a.steps || b.sessions - a.sessions || b.time - a.time)
}

/** With the id that a lesson is listed by, all its memories. Else the next would take its place, and say the same. */
export async function partsOf(memory: Sources, id: string): Promise<string[]> {
  return (await lessonsOf(memory, false)).find(lesson => lesson.id === id)?.parts ?? [id]
}

/** Those that more than one session paid for, and that still hold. */
export function keepCosting<One extends Pick<ListedLesson, 'sessions' | 'state' | 'isFileGone'>>(
  lessons: One[],
): One[] {
  return lessons.filter(({ sessions, state, isFileGone }) => sessions > 1 && state === 'active' && !isFileGone)
}

/** A symptom has its latest answer, and all that it has cost. Symptoms with one answer are one lesson. */
function remedied(db: Db, withLoneEdits: boolean): Found[] {
  const sql = `SELECT id FROM known_repairs GROUP BY id
    HAVING ? OR remedy IS NOT 'edit' OR min(session) != max(session) ORDER BY max(time) DESC`
  const all = lessonsWith(db, db.column(sql, Number(withLoneEdits)))
  const isWrong = ({ id }: Lesson): boolean => isChosen(db, 'wrong', id)
  const bySymptom = Map.groupBy(all, one =>
    one.remedy.is === 'edit' || isWrong(one) ? one.id : `${one.symptom.key} ${one.failed.place}`,
  )
  const answerOf = ([one]: Lesson[]): string | undefined =>
    one?.remedy.is === 'edit' || !one
      ? one?.id
      : `${isWrong(one) ? 'wrong' : one.hasEnded} ${one.remedy.is === 'correction' ? `${one.failed.program} ${gistOf(one.remedy.difference)}` : fixOf(one, one.remedy)?.text}`
  return [...Map.groupBy(bySymptom.values(), answerOf).values()].flatMap(groups => {
    const own = groups.flat()
    const [lesson] = own
    if (!lesson) return []
    const { id, symptom, failed, remedy, end, hasEnded } = lesson
    const lines = remedy.is === 'setup' ? remedy.lines : remedy.is === 'correction' ? [end.rerun] : []
    const folder = new Set(lines.map(line => line.folder)).size === 1 ? lines[0]?.folder : undefined
    // Where an edit's lines were not seen, only its file is known.
    const found = fixOf(lesson, remedy)
    const fix = lines.length > 0 || found?.as === 'diff' ? found : undefined
    const isOwnCost = remedy.is === 'edit' || isWrong(lesson)
    const paid = [...new Set(own.map(one => one.symptom.key))].flatMap(key =>
      costsOf(db, key, isOwnCost ? id : undefined),
    )
    return {
      ...{ id, ids: own.map(one => one.id), paid, hasEnded, kind: KINDS[remedy.is], text: textOf(lesson) },
      error: symptom.text,
      failed: failed.text,
      parts: own.filter(one => answerOf([one]) === answerOf([lesson])).map(one => one.id),
      fix: fix && {
        as: fix.as ?? 'code',
        text: folder === undefined ? fix.text : lines.map(({ text }) => text).join('\n'),
      },
      folder,
      failedIn: remedy.is === 'correction' && failed.folder !== folder ? failed.folder : undefined,
      stray: remedy.is === 'removal' ? remedy.folder : undefined,
      file: remedy.is === 'edit' ? remedy.edits[0]?.path : undefined,
    }
  })
}

export function textOf({ symptom, failed, remedy }: Lesson, error = reasonIn(symptom.text)): string {
  // A script goes with its folder, but only one that tells nothing private: `bin/test` is not `test`.
  const scripts = ['./', 'bin/', './bin/', 'scripts/', './scripts/'].map(folder => folder + failed.program)
  const program = failed.text.split(' ').find(word => scripts.includes(word)) ?? failed.program
  const [reason, command] = [error && ` (${error})`, code(`${program} ${failed.subcommand}`.trim())]
  switch (remedy.is) {
    case 'correction': {
      if (gistOf(remedy.difference) === 'quotes') return `Quote a pattern that is meant for a program${reason}`
      const how = differenceText(remedy.difference, text => code(text, 80))
      const place = failed.place && ` behind ${code(failed.place)}`
      const isOtherProgram = remedy.difference.added.some(({ role }) => role === 'program')
      return isOtherProgram
        ? `Run ${how.replace('with ', '')}${place}${reason}`
        : `Run ${command}${place} ${how}${reason}`
    }
    case 'setup': {
      const lines = remedy.lines
        .map(line => withoutItsOwn(line))
        .map(({ text, folder }) => `${code(text, 100)}${folder && ` in ${folder}`}`)
      return `Run ${lines.join(', then ')} where ${command} fails${symptom.sort === 'style' ? ' on style' : reason}`
    }
    case 'removal':
      return `A stray untracked folder ${remedy.folder} breaks ${command}`
    case 'edit':
      return `An edit of ${remedy.edits.map(({ path }) => path).join(', ')} mended ${command}${reason}`
    case 'rerun':
      return `Run ${command} again${reason}`
  }
}

function paths(db: Db): Found[] {
  const all = db.records<WrongPath>('SELECT data FROM known_wrong_paths ORDER BY time DESC')
  return [...Map.groupBy(all, ({ id }) => id).values()].flatMap(own =>
    own.slice(0, 1).map(({ id, wrong, right }) => ({
      ...{
        id,
        ids: [id],
        paid: own.map(costOf),
        kind: 'path' as const,
        text: `There is no ${code(wrong)}; see ${code(right)}`,
      },
      failed: wrong,
      fix: { as: 'code' as const, text: right },
      file: right,
    })),
  )
}

function rules(db: Db): Found[] {
  const all = db
    .records<Mend>('SELECT data FROM known_rules')
    .sort((a, b) => Number(showsOwnWay(b)) - Number(showsOwnWay(a)) || rankOf(a) - rankOf(b) || sizeOf(a) - sizeOf(b))
  return [...Map.groupBy(all, ({ id, rule }) => `${isChosen(db, 'wrong', id)} ${rule}`).values()].flatMap(own =>
    own.slice(0, 1).map(({ id, rule, message, path, hunk }) => {
      const added = hunk.newText.split('\n').filter(line => !hunk.oldText.includes(line.trim()))
      return {
        ...{ id, ids: own.map(one => one.id), paid: own.map(costOf), kind: 'rule' as const, rule, error: message },
        text: `The lint rule ${rule} was mended in ${path} with ${code(oneLine(added.join(' ') || hunk.newText), 120)}`,
        fix: { as: 'diff' as const, text: diffText([{ path, hunks: [hunk] }]) },
      }
    }),
  )
}

/** The findings of one file are one lesson. */
async function standing({ db, repo }: Pick<Sources, 'db' | 'repo'>): Promise<Found[]> {
  const all: Standing[] = []
  // What was only seen under uncommitted work may be that work's own fault.
  for (const one of allStanding(db)) if (one.suspects.length === 0 || (await isOfThisTree(one, repo))) all.push(one)
  const placeOf = ({ is, latest: { id, symptom } }: Standing): string =>
    symptom.sort === 'finding' ? `${is} ${isChosen(db, 'wrong', id)} ${symptom.files[0]}` : id
  return [...Map.groupBy(all, placeOf).values()].flatMap(own =>
    own.slice(0, 1).map(({ is, latest: { id, symptom, failed } }) => {
      const { sort, text, files, cause } = symptom
      const more = own.length > 1 ? `, and ${own.length - 1} more there,` : ''
      const what = sort === 'finding' ? `${files[0]}: ${clip(text, 100)}${more}` : code(text)
      return {
        ...{ id, ids: own.flatMap(one => one.sightings.map(({ id }) => id)), kind: is },
        paid: own.flatMap(one => (is === 'flaky' ? costsOf(db, one.latest.symptom.key) : one.sightings.map(costOf))),
        text:
          is === 'flaky'
            ? `${what} is flaky: it has failed and then passed with nothing changed`
            : `${what} was already failing`,
        error: sort === 'test' ? cause?.text : text,
        test: sort === 'test' ? text : undefined,
        failed: failed.text || undefined,
        folder: failed.folder,
        file: isListed(symptom) ? fileOf(db, files[0], failed) : undefined,
      }
    }),
  )
}

/** Where the output gave no path, the one test file that the command named, or the one known file of that name. */
function fileOf(db: Db, named: string | undefined, { text, folder }: Line): string | undefined {
  if (named?.includes('/')) return named
  const words = text.split(' ').filter(word => /^\w[\w/.-]*\.\w+$/.test(word) && isTestPath(word))
  const run = words.map(word => posix.join(folder, word)).filter(path => !named || baseName(path) === named)
  const [only, another] = run.length > 0 || !named ? run : pathsNamed(db, named)
  return only && !another ? only : named
}

function costOf({ taskId, sessionId, time, steps = 1 }: Omit<Cost, 'steps'> & { steps?: number | undefined }): Cost {
  return { taskId, sessionId, time, steps }
}

function totalOf(costs: Cost[]): { sessions: number; steps: number } {
  return {
    sessions: new Set(costs.map(({ sessionId }) => sessionId)).size,
    steps: costs.reduce((sum, { steps }) => sum + steps, 0),
  }
}

/** A session that was told it, and had no use for it, does not count. */
function sinceTold(db: Db, ids: string[], costs: Cost[]): ListedLesson['told'] {
  const sql = `SELECT session, min(hints.time) AS time FROM json_each(?) JOIN outcomes ON memory = value
    JOIN hints ON hints.id = hint WHERE outcome != 'unknown' GROUP BY session`
  const told = db.all<{ session: string; time: number }>(sql, JSON.stringify(ids))
  if (told.length === 0) return undefined
  const sessions = new Set(told.map(({ session }) => session))
  const { before = [], after = [] } = Object.groupBy(costs, ({ sessionId }) =>
    sessions.has(sessionId) ? 'after' : 'before',
  )
  const mean = (steps: number, count: number): number => Number((steps / Math.max(1, count)).toFixed(1))
  return {
    before: mean(totalOf(before).steps, totalOf(before).sessions),
    after: mean(totalOf(after).steps, sessions.size),
  }
}
