import { type Program, planOf } from '../../analysis/command/plan.ts'
import type { ShellCall } from '../../analysis/effects.ts'
import { readOutput } from '../../analysis/output/read.ts'
import { signatureOf } from '../../analysis/output/signature.ts'
import type { ErrorSignature } from '../../analysis/output/types.ts'
import { absolutePath, RepoPaths } from '../../analysis/paths.ts'
import { pathsOf } from './words.ts'

/** What can still be made of a failed line whose output, or whose own text, the usual readers give up on. */

const SHORT_OUTPUT = 1500
const FIRST_LINES = 3
/** Their exit code is an answer, and their output is what they found. */
const ANSWERS = /\b(?:[ef]?grep|diff|cmp|checks|outdated|audit) |--(?:exit-code|check|quiet)\b/
/** What a tool says as it starts on its work, however that ends. */
const PROGRESS =
  /^(?:\W{0,4}\p{Lu}\p{Ll}+ing\b(?<!Missing|Nothing|Pending)|\W?(?:INFO|DEBUG|WARN)|(?:npm )?[Ww]arn|正在|开始)|(?:\.{3}|…)$/u
const COMPLAINS =
  /n't|\b(?:no|not|must|needs?|requires?d?|missing|unknown|unrecognized|unsupported|invalid|illegal|bad|already|only|error|denied)\b/i
const SUBSTITUTION = /\$\(([^()\n]{1,400})\)/g
const GROUP_IN_PATH = /(?<=\/)\(([\w.@-]{1,80})\)(?=[/\s]|$)/g

/** A program that exits badly and says little says why, whatever its words. */
export function firstComplaint({ output, text, reading }: ShellCall, exitedBadly: boolean): ErrorSignature | undefined {
  const isCheck = !!reading.tests || reading.failedTests.length > 0 || reading.diagnostics.length > 0
  if (output.length > SHORT_OUTPUT || isCheck || ANSWERS.test(text)) return undefined
  const lines = output.split('\n').map(line => line.trim())
  // Runners begin with their version, or with the command that they start.
  const own = lines.filter(
    line =>
      line !== '' &&
      !/^(?:\[\S+\] )?[$>+] |\bv\d+\.\d+\.\d/.test(line) &&
      !PROGRESS.test(line) &&
      !/^(?:passed|failed)$/.test(readOutput(line).verdict) &&
      !reading.errors.some(({ message }) => message === line),
  )
  const complaints = own.slice(0, FIRST_LINES).filter(line => COMPLAINS.test(line))
  // Where no line sounds like one, a heading cannot be told from the cause, and only all of it names the fault.
  return [...complaints, ...(exitedBadly ? [own.join(' ')] : [])]
    .map(line => signatureOf('unknown', { category: 'error', message: line, text: line }))
    .find(({ distinctive }) => distinctive)
}

/** The programs in a line's `$(…)`. Their exit codes are lost, and their complaints still show. */
export function programsInside({ text, programs, dialect }: ShellCall): Program[] {
  if (!text.includes('$(')) return []
  return programs.flatMap(outer =>
    [...outer.env, ...outer.typed]
      .flatMap(word => (word.startsWith("'") ? [] : [...word.matchAll(SUBSTITUTION)]))
      .flatMap(([, line = '']) => planOf(line, outer.cwd, dialect, pathsOf(outer)).programs)
      .map(inner => Object.assign(inner, { vouched: false })),
  )
}

/** A path such as `app/(shop)/page.tsx` is no word to a shell, which is just what may have to be corrected. */
export function programsDespiteBrackets({
  text,
  folder,
  dialect,
}: Pick<ShellCall, 'text' | 'folder' | 'dialect'>): Program[] {
  const hidden = text.replace(GROUP_IN_PATH, '⸨$1⸩')
  if (hidden === text) return []
  const root = '/.repository'
  const { programs } = planOf(hidden, absolutePath(root, folder), dialect, new RepoPaths(root))
  const restored = (words: string[]): string[] => words.map(word => word.replaceAll('⸨', '(').replaceAll('⸩', ')'))
  return programs.map(program =>
    Object.assign(program, { words: restored(program.words), typed: restored(program.typed) }),
  )
}
