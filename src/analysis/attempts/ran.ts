import { exitedBadly } from '../../sessions/exits.ts'
import { isProjectCheck } from '../command/command.ts'
import { innerLineOf, placeOf } from '../command/places.ts'
import { type Program, programsIn } from '../command/plan.ts'
import { programName, READERS } from '../command/tools.ts'
import type { AnalysedStep, Run, ShellCall } from '../effects.ts'
import { complaintIn } from '../output/fallback.ts'
import { signatureOf } from '../output/signature.ts'
import type { ErrorSignature } from '../output/types.ts'
import { isWithin } from '../paths.ts'

/** One program of a command line, check or not, and how it ended. */
export interface Ran {
  step: AnalysedStep
  shell: ShellCall
  program: Program
  /** The same for every spelling: `python -m pytest` and `.venv/bin/pytest` are `pytest`. */
  name: string
  /** The machine or container that it ran in. Empty for this one. */
  place: string
  /** Whether its line was handed to a shell there. */
  isRemote?: true
  /** Only a program that can check or change something has one. */
  run?: Run | undefined
  end: 'worked' | 'failed' | 'unknown'
  /** Why it failed, the most telling first. */
  errors: ErrorSignature[]
}

/** A longer line is a script, whose output cannot be dealt out. */
const MOST_PROGRAMS = 40
/** A refusal that a pipe hid from the exit code is at one end of the output. Long listings are not read. */
const ENDS = 300
const MAY_REFUSE =
  /error|fatal|fail|\bno\b|not\b|unknown|invalid|illegal|unrecogni|usage|denied|\p{sc=Han}|\p{sc=Cyrillic}/iu
const PASSES_TEXT = new Set([
  ...READERS,
  ...'cd echo printf tee sort uniq wc grep rg cut tr jq sleep true set export source . select-object'.split(' '),
])
/** Their exit code is an answer. */
const ANSWERS = /^(?:(?:git|gh|glab) .*\b(?:diff|checks|grep|run)\b|diff|cmp|ls|find|which)|\blogs\b/
/** They print others' words, so only their exit code shows a failure. */
const QUOTES = /^(?:git|gh|glab) .*\b(?:log|show|view|list)\b/
const GROUP_IN_PATH = /(?<=\/)\(([\w.@-]{1,80})\)(?=[/\s]|$)/g

export function ranIn(step: AnalysedStep): Ran[] {
  const { shell } = step
  if (!shell || shell.end.status === 'unfinished' || shell.programs.length > MOST_PROGRAMS) return []
  const all = (shell.programs.length > 0 ? shell.programs : despiteBrackets(shell)).flatMap((program, i): Ran[] => {
    const run = step.effects.find((effect): effect is Run => effect.is === 'run' && effect.program === i)
    const inner = innerLineOf(program)
    const ran = { step, shell, place: placeOf(program), end: 'unknown' as const, errors: [] }
    if (inner === undefined)
      return program.words.length > 0 ? [{ ...ran, program, name: programNameOf(program), run }] : []
    const programs = programsIn(inner).map(one => Object.assign(one, { vouched: one.vouched && program.vouched }))
    const there = { ...shell, programs, activations: [] }
    return programs.map(one => ({ ...ran, shell: there, program: one, name: programNameOf(one), isRemote: true }))
  })
  blame(all, shell)
  const stop = all.findIndex(({ end }) => end === 'failed')
  for (const [i, ran] of all.entries())
    if (ran.end !== 'failed' && (stop < 0 || i < stop || ran.run) && hasWorked(ran, stop >= 0)) ran.end = 'worked'
  return [...all, ...all.flatMap(soughtInVain)]
}

/** To ask for a program that is not there shows the same as to start it. */
function soughtInVain(ran: Ran): Ran[] {
  const { program, shell, name } = ran
  if (name !== 'which' && !(name === 'command' && program.words[1] === '-v')) return []
  return program.words.slice(program.start + 1).flatMap(missing => {
    const isSaid = shell.output.includes(`${missing} not found`) || shell.output.includes(`no ${missing} in`)
    if (
      !/^\w[\w.-]*$/.test(missing) ||
      !(isSaid || (exitedBadly(shell.end) && shell.programs.length === 1 && !shell.output.includes(`/${missing}`)))
    )
      return []
    const message = `${missing}: command not found`
    const error = signatureOf('shell', {
      category: 'command-not-found',
      message,
      text: missing,
      missing,
      nature: 'launch',
    })
    const sought = { ...program, words: [missing], typed: [missing], start: 0 }
    return { ...ran, program: sought, name: programName(missing), end: 'failed', errors: [error] }
  })
}

/** Whether the command itself was turned down, so that it never got to its job. */
export function isRefusal({ nature, category, tool }: ErrorSignature): boolean {
  return nature === 'launch' || category === 'refused' || (category === 'parse' && tool === 'shell')
}

/** Whether it is the program itself, or what wraps it, that could not be started. */
export function lacksProgram({ program: { words, start }, name }: Ran, { missing, nature }: ErrorSignature): boolean {
  return nature === 'launch' && !!missing && [name, ...words.slice(0, start + 1)].includes(missing)
}

/** Whether a line starts the program that another could not, by whatever path. */
export function findsProgram({ program: { words, start } }: Ran, failure: Ran, error: ErrorSignature): boolean {
  const name = programName(error.missing ?? '')
  return lacksProgram(failure, error) && words.slice(0, start + 1).some(word => programName(word) === name)
}

/** Whether a word is the one that was refused. `-oP` holds `-P`. */
export function isRefusedWord(word: string, refused: string | undefined): boolean {
  if (!refused) return false
  const option = /^--?([A-Za-z][\w-]*)/.exec(word)?.[1]
  if (isWithin(word, refused) || option === refused.replace(/^-+/, '')) return true
  return /^-[A-Za-z]$/.test(refused) && /^-[A-Za-z]{2,4}$/.test(word) && word.includes(refused.slice(1))
}

function blame(all: Ran[], shell: ShellCall): void {
  const { output, end } = shell
  for (const ran of all.filter(ranNoTest)) fail(ran, [noTestRan(ran.name)], shell)
  const failed = all.filter(({ run }) => run?.outcome === 'failed')
  const isSure = failed.length > 0 || exitedBadly(shell.end)
  const suspects = all.filter(({ program }) => isSure || end.status === 'unrecorded' || !program.vouched)
  const ends = `${output.slice(0, ENDS)}\n${output.slice(-ENDS)}`
  if (!isSure && (suspects.length === 0 || !MAY_REFUSE.test(ends))) return
  const [read] = (failed[0]?.run ?? shell).reading.errors
  const accused = read && isRefusal(read) ? accusedBy(read, suspects) : undefined
  for (const ran of failed) {
    const errors = ran.run?.reading.errors ?? []
    // A line that stopped at another program's refusal has only that to blame.
    if (!accused || accused === ran || errors[0]?.key !== read?.key) fail(ran, errors, shell)
  }
  if (accused && read) fail(accused, accused.end === 'failed' ? accused.errors : [read], shell)
  if (accused || failed.length > 0) return
  // With no tool's word to go by, only a line with one program of weight has a culprit.
  const [culprit, other] = suspects.filter(({ name, run }) => !PASSES_TEXT.has(name) && run?.outcome !== 'passed')
  if (!culprit || other) return
  const words = culprit.program.words.slice(culprit.program.start, culprit.program.start + 4).join(' ')
  const isCheck = !!culprit.run && isProjectCheck(culprit.run.command)
  const isQuoting = ANSWERS.test(words) || (QUOTES.test(words) && !(isSure && culprit.program.vouched))
  if (isQuoting && !(read && isRefusal(read))) return
  if (isSure || isCheck) fail(culprit, read ? [read] : [], shell)
  else if (read?.distinctive && output.length < 4 * ENDS) fail(culprit, [read], shell)
  const [error] = culprit.errors
  if (!isSure && (!error?.distinctive || /\bwarn/i.test(error.message))) culprit.end = 'unknown'
}

function ranNoTest({ run }: Ran): boolean {
  return run?.command.purpose === 'test' && run.reading.verdict === 'ran-nothing' && run.reading.errors.length === 0
}

function noTestRan(tool: string): ErrorSignature {
  return signatureOf(tool, { category: 'no-tests', message: 'No test ran', text: `${tool} ran no test at all` })
}

function fail(ran: Ran, errors: ErrorSignature[], shell: ShellCall): void {
  const isRead = errors.some(({ category }) => category !== 'wrapper')
  const complaint = isRead ? undefined : complaintIn(shell.output, shell.reading, exitedBadly(shell.end))
  ran.end = 'failed'
  ran.errors = complaint ? [complaint] : errors
}

function accusedBy({ missing, message, tool, program: signer }: ErrorSignature, suspects: Ran[]): Ran | undefined {
  const signed = suspects.filter(({ name }) => name === signer || name === tool)
  const holdsIt = ({ program }: Ran): boolean => program.words.some(word => isRefusedWord(word, missing))
  const isNamed = ({ program: { words, start } }: Ran): boolean => message.includes(words[start + 1] ?? '\0')
  return signed.find(holdsIt) ?? suspects.find(holdsIt) ?? signed.find(isNamed) ?? signed.at(-1)
}

function hasWorked({ run, program, shell }: Ran, hasAnotherFailed: boolean): boolean {
  if (run && (run.outcome !== 'none' || isProjectCheck(run.command))) return run.outcome === 'passed'
  if (run && !program.vouched && (run.reading.errors.length > 0 || MAY_REFUSE.test(shell.output.slice(-ENDS))))
    return false
  if (program.background || (exitedBadly(shell.end) && !hasAnotherFailed)) return false
  // With no exit code of its own, it must have had the chance to complain.
  return (program.vouched && !hasAnotherFailed) || (!program.hidesErrors && shell.output.trim() !== '')
}

export function programNameOf({ words, start }: Program): string {
  const name = programName(words[start] ?? '')
  return name === 'python' && words[start + 1] === '-m' ? (words[start + 2] ?? name) : name
}

/** A path such as `app/(shop)/page.tsx` is no word to a shell, which is just what may have to be corrected. */
function despiteBrackets(shell: ShellCall): Program[] {
  const hidden = shell.text.replace(GROUP_IN_PATH, '⸨$1⸩')
  const restored = (words: string[]): string[] => words.map(word => word.replaceAll('⸨', '(').replaceAll('⸩', ')'))
  return (hidden !== shell.text && exitedBadly(shell.end) ? programsIn(hidden, shell.folder) : []).map(program =>
    Object.assign(program, { words: restored(program.words), typed: restored(program.typed) }),
  )
}
