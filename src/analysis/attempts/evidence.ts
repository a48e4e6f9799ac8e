import { covers, isProjectCheck } from '../command/command.ts'
import { activates } from '../command/plan.ts'
import { isUnknown } from '../command/tools.ts'
import { tightened } from '../diff-text.ts'
import { type AnalysedStep, pathsChangedBy } from '../effects.ts'
import { baseName, isOutside, isSameFile, isTestPath, isWithin } from '../paths.ts'
import type { NetEdits } from '../task/net-edits.ts'
import type { Task } from '../task/tasks.ts'
import type { Edit, PlacedEffect } from '../task/timeline.ts'
import type { Attempt, Between, Gone, Left } from './attempt.ts'
import { answerOf, differenceOf, isEmpty } from './difference.ts'
import { weakensTests } from './hollow.ts'
import { isOfLaunch, lineOf, partsOf, subcommandOf } from './line.ts'
import { linePasses, numberOf, plainPassOf } from './passes.ts'
import type { Ran } from './ran.ts'
import type { Placed, Trail } from './scan.ts'
import { isListed } from './symptoms.ts'

/** What a trail is held against. */
export interface Surroundings {
  task: Task
  timeline: PlacedEffect[]
  netEdits: NetEdits
  ran: Placed[]
}

const MOST_FILES = 3
const MOST_HUNKS = 8
export const LONGEST_EDITS = 6000
const MOST_BETWEEN = 6
/** What a task does further on than this is no longer the price of that one failure. */
const MOST_STEPS = 12
/** Their output is other programs' words. */
const ASKS = /\b(?:logs?|journalctl|dmesg|status|history|show|inspect|ps|list|ls|info|outdated|current|heads)\b/
const WAITS = new Set(['sleep', 'echo', 'cd'])
const SHELL_WORDS = new Set(['break', 'continue', 'read', 'unset', 'eval', 'shift', 'return', 'local'])
const CHANGES_THE_CLONE = /^(?:fetch|pull|read-tree|update-index|worktree prune|remote update)\b/

/** Writes down what lies along a trail. */
export function attemptOf(trail: Trail, around: Surroundings): Attempt {
  const { symptom, first, last, rerun, covers } = trail
  const { run, name: program, place } = first
  const failed = {
    ...lineOf(first),
    program,
    subcommand: subcommandOf(partsOf(first), 4),
    part: partOf(first),
    place,
    isCheck: !!run && !run.scratch && isProjectCheck(run.command),
  }
  const known = {
    symptom: { ...symptom, files: symptom.files.filter(file => !around.netEdits.isScratch(file)) },
    failed,
  }
  if (!rerun) {
    const [end, endedBy] = [leftOf(trail, around), covers.map(numberOf)]
    return {
      ...known,
      between: [],
      edits: [],
      isClouded: false,
      end,
      steps: Math.min(MOST_STEPS, spentOn(trail, around)),
      endedBy,
    }
  }

  const isBetween = ({ position }: { position: number }): boolean =>
    position > first.position && position <= rerun.position
  const effects = around.timeline.filter(isBetween)
  const byHand = effects.filter((effect): effect is Edit => effect.is === 'change' && effect.by !== 'command')
  const lasting = around.netEdits.edits.filter(edit => isBetween(edit) && edit.by !== 'command')
  const stray = byHand.find(edit => isStrayRemoval(edit, around))
  const end = endOf(trail, rerun, around)
  const edits = editsOf(lasting, symptom.files)
  const movesTree = (effect: PlacedEffect): boolean =>
    effect.is === 'copy'
      ? effect.move
      : effect.is === 'tree' && effect.op !== 'commit' && (program !== 'git' || effect.op === 'restore')
  const isUndone = (edit: Edit): boolean =>
    !(stray && isWithin(edit.path, stray.path)) && !isOutside(edit.path) && !edit.path.endsWith('.log')
  return {
    ...known,
    between: betweenOf(around.ran.slice(last.at + 1, rerun.at), last, around),
    edits: stray ? edits.filter(({ path }) => !isWithin(path, stray.path)) : edits,
    ...(stray && { removed: stray.path }),
    isClouded:
      effects.some(movesTree) ||
      (lasting.length === 0 && byHand.some(isUndone)) ||
      (!!run && !!rerun.run && !stray && weakensTests(run, rerun.run, lasting)),
    end,
    steps: Math.min(MOST_STEPS, Math.max(1, rerun.position - first.position)),
    endedBy: isListed(symptom)
      ? []
      : [
          ...(isEmpty(end.difference) ? [] : [plainPassOf(first, end.difference)]),
          ...edits.flatMap(({ path, hunks }) => linePasses(path, hunks, 'added').slice(0, 3)),
        ].map(numberOf),
  }
}

/** The folder or the package that a program works on. */
export function partOf({ run, program }: Ran): string {
  return run?.command.workspace ? baseName(run.command.workspace) : (run?.command.workFolder ?? program.folder)
}

/** The steps that went into a failure which was left: runs with no edit since the last, looks at its file, and a stash. */
function spentOn({ shown, symptom: { files } }: Trail, { timeline }: Surroundings): number {
  const later = timeline.filter(({ position }) => position > (shown[0] ?? 0))
  const isEdited = (from = 0, to = 0): boolean =>
    later.some(({ is, position }) => is === 'change' && position > from && position <= to)
  const runs = shown.filter((position, i) => i === 0 || !isEdited(shown[i - 1], position))
  const looks = later.filter(one =>
    one.is === 'read' ? isSameFile(one.path, files[0] ?? '') : one.is === 'tree' && one.op === 'stash',
  )
  return new Set([...runs, ...looks.map(({ position }) => position)]).size
}

/** As far as a log shows what was uncommitted. */
function leftOf(trail: Trail, { task, timeline, ran }: Surroundings): Left {
  const { first, last, symptom } = trail
  const isLike = ({ run, end }: Placed): boolean =>
    end !== 'failed' && !!run && run.command.purpose === last.run?.command.purpose
  const committed = timeline.findLast(effect => effect.is === 'tree' && effect.op === 'commit')?.position
  const changed = (from: number, to?: number): string[] =>
    [...new Set([...task.stepsBefore, ...task.steps].slice(from, to).flatMap(pathsChangedBy))].filter(
      path => !isOutside(path),
    )
  const [start, seen] = [committed ? task.stepsBefore.length + committed : 0, task.stepsBefore.length + first.position]
  return {
    is: 'left',
    under: suspectsOf(trail, changed(start, seen)),
    later: changed(Math.max(start, seen)),
    ...(!isListed(symptom) && ran.slice(last.at + 1).some(isLike) && { wasBypassed: true }),
  }
}

/** Those of the uncommitted files that may have caused it. A linter finds fault with one file alone. */
export function suspectsOf({ symptom, first, wasSeenAside }: Trail, uncommitted: string[]): string[] {
  const isOfLinter = first.run?.reading.diagnostics.some(({ rule, isStyle }) => isStyle && rule === symptom.symbol)
  return wasSeenAside ? [] : uncommitted.filter(path => !isOfLinter || isSameFile(path, symptom.files[0] ?? ''))
}

function endOf({ first, last, symptom }: Trail, rerun: Placed, { ran, task }: Surroundings): Gone {
  // A rerun that got as far as other errors is borne out once the same command passes.
  const proof = ran.slice(rerun.at).find(later => later.end === 'worked' && isSameWay(later, rerun))
  const [error] = first.errors
  const onlyLooks = ({ effects, shell, lookups }: AnalysedStep): boolean =>
    (!!shell || !!lookups) &&
    effects.every(one => one.is === 'read' || (one.is === 'run' && isProjectCheck(one.command) && !one.changedState))
  // A test is often run alone first, and then all again.
  const again = ran.slice(rerun.at).find(later => later.name === last.name && isEmpty(differenceOf(last, later)))
  const isRepeat =
    !!again &&
    (again.end === 'worked' || (again === rerun && isListed(symptom))) &&
    last.position > 0 &&
    isSameLine(last, again) &&
    task.steps.slice(last.position, again.position - 1).every(onlyLooks) &&
    !task.turns.some(({ start }) => start >= last.position && start < again.position)
  return {
    is: 'gone',
    rerun: lineOf(proof ?? rerun),
    difference: error && !isListed(symptom) ? answerOf(first, proof ?? rerun, error) : { removed: [], added: [] },
    passed: !!proof,
    isRepeat,
  }
}

/** Nothing new came before it in its line, such as a tunnel, and it went the same way to another machine. */
function isSameLine(then: Placed, now: Placed): boolean {
  const before = ({ step, program, isRemote }: Placed): string[] =>
    (step.shell?.programs ?? [])
      .filter((one, i, all) =>
        isRemote ? one.words[0] === 'ssh' : i < all.indexOf(program) && !WAITS.has(one.words[0] ?? ''),
      )
      .map(({ words }) => words.join(' '))
  return new Set(before(now)).isSubsetOf(new Set(before(then)))
}

function isSameWay(later: Placed, rerun: Placed): boolean {
  if (later === rerun) return true
  if (!later.run || later.run.command.runner !== rerun.run?.command.runner) return false
  const { removed, added, folder } = differenceOf(rerun, later)
  const isRelaunched = folder !== undefined || [...removed, ...added].some(isOfLaunch)
  return (
    !isRelaunched && (covers(later.run.command, rerun.run.command) || !removed.some(({ role }) => role === 'option'))
  )
}

function betweenOf(ran: Placed[], failure: Placed, { netEdits }: Surroundings): Between[] {
  const tried = failure.shell.programs.map(({ words }) => words.join(' '))
  const lines = ran.flatMap((one): Between[] => {
    const { run, program, step, name } = one
    // What the failed line itself had run did not help, and an activation is part of the line that it is for.
    if (tried.includes(program.words.join(' ')) || activates(program) || one.place !== failure.place) return []
    if (
      name === 'git' &&
      failure.name === 'git' &&
      CHANGES_THE_CLONE.test(program.words.slice(program.start + 1).join(' '))
    )
      return one.end === 'worked' ? [{ ...lineOf(one), purpose: 'setup', isOwn: false }] : []
    if (!run || (one.end === 'failed' && !run.reading.rewroteFiles)) return []
    const { purpose, inline, script, need, runner, text, scope } = run.command
    const wrote = [...pathsChangedBy(step), ...(step.wroteIgnored ?? [])]
    if (SHELL_WORDS.has(name)) return []
    const isKnown = purpose === 'setup' || purpose === 'fix' || purpose === 'build'
    const isForTheMoment = inline !== undefined || (!!script && netEdits.isScratch(script))
    const touched = wrote.length > 0 ? wrote : isKnown ? scope : []
    const isAside = runner === 'export' ? !one.shell.persistent : touched.length > 0 && touched.every(isOutside)
    const mayChange = isKnown
      ? run.changedState && runner !== failure.run?.command.runner
      : isUnknown(purpose) && !isForTheMoment && (wrote.length > 0 || !ASKS.test(text))
    if (!mayChange || isAside) return []
    return [{ ...lineOf(one), purpose, isOwn: !!need, ...(wrote.length > 0 && { wrote: wrote.slice(0, 10) }) }]
  })
  return [...new Map(lines.map(line => [line.text, line])).values()].slice(-MOST_BETWEEN)
}

function editsOf(edits: Edit[], stack: string[]): Attempt['edits'] {
  const byFile = [...Map.groupBy(edits, ({ path }) => path)]
  const inStack = byFile.filter(([path]) => stack.includes(path))
  const kept = byFile.length > MOST_FILES && inStack.length > 0 ? inStack : byFile
  const all = kept.flatMap(([, own]) => own)
  const isShown =
    kept.length <= MOST_FILES &&
    all.flatMap(({ hunks }) => hunks).length <= MOST_HUNKS &&
    JSON.stringify(all.map(({ path, hunks }) => ({ path, hunks: hunks.map(tightened) }))).length <= LONGEST_EDITS &&
    all.every(({ hunks, approximate }) => hunks.length > 0 && !approximate)
  return kept
    .slice(0, MOST_HUNKS)
    .map(([path, own]) => ({ path, hunks: isShown ? own.flatMap(({ hunks }) => hunks).map(tightened) : [] }))
}

function isStrayRemoval({ recursive, path, tracked }: Edit, { netEdits, timeline }: Surroundings): boolean {
  if (!recursive || isOutside(path) || path === '' || (tracked ?? isTestPath(path))) return false
  return !timeline.some(one => one.is === 'change' && netEdits.isScratch(one.path) && one.path.startsWith(`${path}/`))
}
