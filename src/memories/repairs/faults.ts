import { isProjectCheck } from '../../analysis/command/command.ts'
import type { Program } from '../../analysis/command/plan.ts'
import { programName } from '../../analysis/command/tools.ts'
import type { AnalysedStep, Effect, Run, ShellCall } from '../../analysis/effects.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { isWithin } from '../../analysis/paths.ts'
import { firstComplaint, programsDespiteBrackets, programsInside } from './unread.ts'
import { isOption, nameOf, textOf } from './words.ts'

/** The program that failed in a command line, whether or not it is a check, and why. */
export interface Fault {
  step: AnalysedStep
  shell: ShellCall
  program: Program
  error: ErrorSignature
  run: Run | undefined
  /** Whether only the sound of a line says that it failed. */
  isGuess: boolean
}

/** A refusal that a pipe or a `;` hid from the exit code is at one end of the output. Long listings are not read. */
const ENDS = 300
const MAY_REFUSE =
  /error|fatal|\bno\b|not\b|unknown|invalid|illegal|unrecogni|usage|denied|\p{sc=Han}|\p{sc=Cyrillic}/iu
const PASSES_TEXT =
  /^(?:cd|echo|printf|head|tail|tee|sort|uniq|wc|grep|sed|awk|cut|tr|jq|cat|sleep|true|export|(?:select|out)-\w+)$/

const FAULTS = new WeakMap<AnalysedStep, Fault | undefined>()

export function faultOf(step: AnalysedStep): Fault | undefined {
  if (!step.shell) return undefined
  if (!FAULTS.has(step)) FAULTS.set(step, findFault(step, step.shell))
  return FAULTS.get(step)
}

/** Whether the command itself was turned down, so that it never got to its job. */
export function isRefusal({ nature, category }: ErrorSignature): boolean {
  return nature === 'launch' || category === 'refused'
}

export function runOf({ effects }: AnalysedStep, program: Program): Run | undefined {
  const isCommit = nameOfProgram(program) === 'git' && program.words.includes('commit')
  const runs = effects.filter(effect => effect.is === 'run')
  const text = runs.length > 0 ? textOf(program) : ''
  return runs.find(({ command }) => (command.purpose === 'commit' ? isCommit : command.text === text))
}

/** Whether a program of a later step is seen to get past an error. It may still fail at its own job. */
export function getsPast(step: AnalysedStep, program: Program, { error, shell: failed }: Fault): boolean {
  const { shell } = step
  if (!shell || shell.end.status === 'unfinished' || program.background) return false
  const run = runOf(step, program)
  const fault = faultOf(step)
  if (run && hidesWhyTheyFail(run, failed.reading.failedTests)) return false
  if (fault) {
    const { errors, tests } = shell.reading
    if ([fault.error, ...errors].some(({ key }) => key === error.key)) return false
    if (fault.program !== program) return shell.programs.indexOf(program) < shell.programs.indexOf(fault.program)
    const gaveVerdict = !!tests || shell.reading.failedTests.length > 0 || isVerdict(fault.error)
    return !!run && isProjectCheck(run.command) && gaveVerdict && !isRefusal(fault.error) && !isVerdict(error)
  }
  // A pipe can cut the cause off. A test that fails now, and did not get to before, still shows that it got further.
  if (run?.outcome === 'failed')
    return (
      !isVerdict(error) &&
      run.reading.failedTests.some(test => !failed.reading.failedTests.includes(test)) &&
      !failed.reading.tests?.passed
    )
  if (exitedBadly(shell)) return run?.outcome === 'passed'
  if (run?.outcome === 'passed' || (program.vouched && run?.command.purpose !== 'test')) return true
  // With no exit code of its own, it must have had the chance to complain.
  const needsNoVerdict = !run || (error.category === 'usage' && !isProjectCheck(run.command))
  return needsNoVerdict && !program.hidesErrors && !(program.pipedTo.includes('grep') && shell.output.trim() === '')
}

/** The same tests fail again, and a pipe has cut off some of the reasons. */
function hidesWhyTheyFail({ filtered, reading: { failedTests, errors } }: Run, before: string[]): boolean {
  return (
    filtered && errors.length < failedTests.length && before.length > 0 && before.every(id => failedTests.includes(id))
  )
}

/** Whether a program runs in another folder than the one that failed. Some shells keep a `cd` that no log records. */
export function isSentElsewhere(step: AnalysedStep, program: Program, fault: Fault): boolean {
  return (
    program.folder !== fault.program.folder ||
    (followsCd(step.shell, program) && !followsCd(fault.shell, fault.program))
  )
}

export function followsCd(shell: ShellCall | undefined, program: Program): boolean {
  return !!shell?.programs.slice(0, shell.programs.indexOf(program)).some(other => nameOfProgram(other) === 'cd')
}

export function nameOfProgram({ words, start }: Program): string {
  return programName(words[start] ?? '')
}

/** Whether a word is the one that was refused. `-oP` holds `-P`. */
export function isRefusedWord(word: string, refused: string | undefined): boolean {
  if (!refused) return false
  if (isWithin(word, refused) || (isOption(word) && nameOf(word).replace(/^-+/, '') === refused.replace(/^-+/, '')))
    return true
  return /^-[A-Za-z]$/.test(refused) && /^-[A-Za-z]{2,4}$/.test(word) && word.includes(refused.slice(1))
}

function findFault(step: AnalysedStep, call: ShellCall): Fault | undefined {
  const unread = call.programs.length === 0 && exitedBadly(call) ? programsDespiteBrackets(call) : programsInside(call)
  const shell = unread.length > 0 ? { ...call, programs: [...unread, ...call.programs] } : call
  const { programs, output } = shell
  if (shell.end.status === 'unfinished' || programs.length === 0) return undefined
  const failed = step.effects.find(effect => effect.is === 'run' && effect.outcome === 'failed')
  const isSure = !!failed || exitedBadly(shell)
  const mayBeHidden = (): boolean =>
    (shell.end.status === 'unrecorded' || programs.some(({ vouched }) => !vouched)) &&
    MAY_REFUSE.test(`${output.slice(0, ENDS)}\n${output.slice(-ENDS)}`)
  if (!isSure && !mayBeHidden()) return undefined
  const [read] = (failed?.is === 'run' ? failed.reading : shell.reading).errors
  const mayComplain = exitedBadly(shell) || step.effects.some(isUnjudgedCheck)
  const error = read && read.category !== 'wrapper' ? read : mayComplain && firstComplaint(shell, exitedBadly(shell))
  if (!error) return undefined
  const suspects = programs.filter(({ words, vouched }) => words.length > 0 && (isSure || !vouched))
  const program =
    (isRefusal(error) ? accusedBy(error, suspects) : undefined) ??
    (failed ? suspects.find(program => runOf(step, program) === failed) : undefined) ??
    (isSure ? likeliest(suspects) : hiddenCheck(step, suspects, error))
  return program && { step, shell, program, error, run: runOf(step, program), isGuess: !isSure && !isRefusal(error) }
}

function accusedBy(
  { missing, message, tool, program: signer }: ErrorSignature,
  suspects: Program[],
): Program | undefined {
  const signed = suspects.filter(program => [signer, tool].includes(nameOfProgram(program)))
  const holdsIt = ({ words }: Program): boolean => words.some(word => isRefusedWord(word, missing))
  const isNamed = ({ words, start }: Program): boolean => message.includes(words[start + 1] ?? '\0')
  return signed.find(holdsIt) ?? suspects.find(holdsIt) ?? signed.find(isNamed) ?? signed.at(-1)
}

/** With nothing but the exit code to go by, only a line with one program of weight has a culprit. */
function likeliest(suspects: Program[]): Program | undefined {
  const weighty = suspects.filter(program => !PASSES_TEXT.test(nameOfProgram(program)))
  return weighty.length === 1 ? weighty[0] : suspects.length === 1 ? suspects[0] : undefined
}

/** Behind a pipe, a tool that no row knows has only its error line to show that it failed. */
function hiddenCheck(
  step: AnalysedStep,
  suspects: Program[],
  { tool, distinctive }: ErrorSignature,
): Program | undefined {
  const program = tool === 'unknown' && distinctive ? likeliest(suspects) : undefined
  const run = program && runOf(step, program)
  return run && isUnjudgedCheck(run) ? program : undefined
}

function isUnjudgedCheck(effect: Effect): boolean {
  return (
    effect.is === 'run' &&
    effect.outcome === 'none' &&
    (isProjectCheck(effect.command) || effect.command.purpose === 'setup')
  )
}

/** Whether an error is a check's finding in the project's code. */
function isVerdict({ nature, files }: ErrorSignature): boolean {
  return (nature === 'code' || nature === 'style') && files.length > 0
}

function exitedBadly({ end }: ShellCall): boolean {
  return end.status === 'exited' && end.code !== 0
}
