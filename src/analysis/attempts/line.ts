import { posix } from 'node:path'
import { looksLikePath, takesValue } from '../command/options.ts'
import { inLoginShell } from '../command/parse.ts'
import { activates, type Program, portableWords } from '../command/plan.ts'
import type { ShellCall } from '../effects.ts'
import { isOutside } from '../paths.ts'
import type { Ran } from './ran.ts'

/** A command as it ran, with what prepared its shell and without the filters behind it. */
export interface Line {
  text: string
  folder: string
}

export const ROLES = ['activation', 'setting', 'wrapper', 'program', 'option', 'operand'] as const

/** What can be put into a line or taken out of it as one: an option goes with its value. */
export interface Part {
  role: (typeof ROLES)[number]
  text: string
}

export interface ReadPart extends Part {
  /** As the program gets it. */
  value: string
}

/** A word with spaces and of this length is a message, a query or a script. */
const LONG_TEXT = 80

/** As much of a program as its words show. */
export type Spelled = Pick<Ran, 'program' | 'name' | 'isRemote'> & {
  shell: Pick<ShellCall, 'programs' | 'activations'>
}

export function lineOf(ran: Spelled): Line {
  const { program, shell } = ran
  const feeder = shell.programs.find(one => one === program.fedBy)
  const chain = [...preludesOf(ran), program]
  // No folder of this repository stands for one of another machine.
  const folder = ran.isRemote ? '' : (chain[0]?.folder ?? '')
  const pieces = chain.flatMap((one, i) => {
    const from = chain[i - 1]?.folder ?? folder
    const text = one === program && feeder ? `${spelled(feeder)} | ${spelled(one)}` : spelled(one)
    const to = isOutside(one.folder) ? one.folder : posix.relative(`/${from}`, `/${one.folder}`)
    return from === one.folder ? [text] : [`cd ${to}`, text]
  })
  return { text: inLoginShell(program.loginShell, pieces.join(' && ').replace(/(\$env:[^&]+) &&/g, '$1;')), folder }
}

/** `operands` are words that another line shows to be no option's value. */
export function partsOf(ran: Spelled, operands: string[] = []): ReadPart[] {
  const { program, name } = ran
  const { words, env, loginShell } = program
  const typed = portableWords(program, program.typed)
  const values = portableWords(program, words)
  const isModule = words[program.start + 1] === '-m' && words[program.start + 2] === name
  const start = program.start + (isModule ? 2 : 0)
  const whole = (role: Part['role'], text: string): ReadPart => ({ role, text, value: text.replace(/["']/g, '') })
  const preludes = preludesOf(ran)
  const exported = preludes.flatMap(one => (one.words[0] === 'export' ? one.typed.slice(1) : []))
  const settings = portableWords(program, [...exported, ...env], false).concat(typed.slice(0, start).filter(isSetting))
  const wrapper = [loginShell ?? [], typed.slice(0, start).filter(word => word !== 'env' && !isSetting(word))].flat()
  const parts = [
    ...preludes.filter(changesShell).map(one => whole('activation', spelled(one))),
    ...settings.map(text => whole('setting', text)),
    ...(wrapper.length > 0 ? [whole('wrapper', wrapper.join(' '))] : []),
    whole('program', typed[start] ?? ''),
  ]
  for (let at = start + 1; at < words.length; at++) {
    const [word = '', next] = [words[at], words[at + 1]]
    const isOption = /^-./.test(word)
    const hasValue =
      next === '' || (takesValue(word, next, name) ?? !(looksLikePath(next ?? '') || operands.includes(next ?? '')))
    const end = isOption && hasValue ? at + 2 : at + 1
    const text = typed
      .slice(at, end)
      .map((one, i) => shortened(one, words[at + i - 1]))
      .join(' ')
    parts.push({ role: isOption ? 'option' : 'operand', text, value: values.slice(at, end).join(' ') })
    at = end - 1
  }
  return parts
}

/** The words after a program that say which of its jobs is meant. The last of them may be a mere name. */
export function subcommandOf(parts: Part[], most = 2): string {
  const operands = parts.filter(({ role }) => role === 'operand').map(({ text }) => text)
  const end = operands.findIndex(word => !mayBeSubcommand(word))
  return operands.slice(0, Math.min(most, end < 0 ? most : end)).join(' ')
}

/** `--tags` of `--tags=e2e`, and `REGION` of `REGION=eu`. */
export function nameOf({ text }: Part): string {
  return text.split(/[= ]/, 1)[0] ?? text
}

/** `e2e` of `--tags=e2e`. Empty for what is no option with a value. */
export function optionValueOf(part: Part): string {
  return part.role === 'option' ? part.text.slice(nameOf(part).length + 1).replace(/["']/g, '') : ''
}

/** Whether a part says how a program is started, and not what it is to do. */
export function isOfLaunch({ role }: Part): boolean {
  return role !== 'option' && role !== 'operand'
}

/** Whether a part prepares the shell, and so serves any program. */
export function isOfShell({ role }: Part): boolean {
  return role === 'activation' || role === 'setting' || role === 'wrapper'
}

export function mayBeSubcommand(word = ''): boolean {
  return /^[a-z][a-z_-]*(?::[a-z_-]+)*$/.test(word)
}

export function operandsIn(parts: ReadPart[]): string[] {
  return parts.flatMap(({ role, value }) => (role === 'operand' ? value : []))
}

/** What the shell had been told by the time that a program started. */
function preludesOf({ shell, program }: Spelled): Program[] {
  if (!shell.programs.includes(program)) return []
  const before = shell.programs.slice(0, shell.programs.indexOf(program))
  const own = [...program.env, ...program.typed].join(' ')
  const isUsed = (setting: string): boolean => new RegExp(`\\$\\{?${/^\w+/.exec(setting)}\\b`).test(own)
  const prepares = (one: Program): boolean =>
    one.words.length === 0
      ? one.env.some(isUsed)
      : changesShell(one) || one.words[0] === 'export' || /^set [-+]a$/.test(one.words.join(' '))
  const inLine = before.filter(prepares)
  return inLine.some(activates) ? inLine : [...shell.activations, ...inLine]
}

function changesShell(program: Program): boolean {
  return activates(program) || /^(?:unset$|eval$|\$env:)/.test(program.words[0] ?? '')
}

function spelled(program: Program): string {
  const words = [...portableWords(program, program.env, false), ...portableWords(program, program.typed)]
  return words.map((word, i) => shortened(word, words[i - 1])).join(' ') + (program.heredoc === undefined ? '' : ' …')
}

/** What a commit, a comment or a script for the moment said is no part of a lesson. */
function shortened(word: string, before = ''): string {
  const isProse = /^(?:-[a-z]?m|--(?:message|body|title|notes))$/.test(before) || word.length >= LONG_TEXT
  const isLong = word.includes('\n') || (isProse && /\s/.test(word) && !/^[A-Z_]+=/.test(word))
  return isLong ? `${/^[\w-]+=/.exec(word)?.[0] ?? ''}"…"` : word
}

function isSetting(word: string): boolean {
  return /^[A-Za-z_]\w*=/.test(word)
}

export function placed({ text, folder }: Line): string {
  return folder ? `${text} (in ${folder})` : text
}
