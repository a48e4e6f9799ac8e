import { programName, WRAPPERS } from '../command/tools.ts'
import { isCommandWord } from './vocabulary.ts'

/** The text is split here and not parsed, so that nothing in it is passed over: no comment, redirect or `cd`. */
const WORD_OR_OPERATOR = /(?:[^\s'";&|()<>]|'[^']*'|"[^"]*"|['"])+|[;&|()<>]+/g
const PROGRAM = /^[a-z][\w+-]*(?:\.\d+|\.exe|\.cmd)?$/i
const FLAG = /^(?:--[a-z][a-z\d]*(?:[-.][a-z\d]+)*|-[a-z\d]{1,3}|-{1,2})$/i

/** All in a command line that is not a program, a subcommand or a flag. */
export function valuesOfCommand(text: string): string[] {
  const values: string[] = []
  let before: string[] = []
  // In a comment or a here-document, no word is a program.
  const isOneLine = !/\n|(?:^|\s)#/.test(text)
  for (const typed of text.match(WORD_OR_OPERATOR) ?? []) {
    if (/^[;&|()<>]/.test(typed)) {
      before = /[<>]/.test(typed) ? [...before, typed] : []
      continue
    }
    const word = typed.replace(/'([^']*)'|"([^"]*)"/g, '$1$2')
    const setting = /^[A-Z_][A-Z_\d]*=(.*)$/s.exec(word)
    if (setting) values.push(setting[1] ?? '')
    else if (word.startsWith('-')) values.push(valueOfFlag(word))
    else values.push((isOneLine || values.length === 0) && isProgramAfter(before) ? valueOfProgram(word) : word)
    if (!setting) before.push(before.length === 0 ? programName(word) : word)
  }
  return values.filter(value => !isStock(value, isCommandWord))
}

/** Whether a value says nothing: it is a small number, this machine, a tool's word, or a path made of such. */
export function isStock(value: string, isKnown: (word: string) => boolean): boolean {
  if (/^[^\p{L}\p{N}]{0,5}$|^\d{1,2}[smx%]?$/u.test(value)) return true
  if (/^(?:(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d{2,5})?|(?:C\.|en_US\.)?utf-?8)$/i.test(value)) return true
  return value.split(/[/\\]/).every(part => /^\.*$/.test(part) || isKnown(programName(part.replace(/^\./, ''))))
}

function isProgramAfter(before: string[]): boolean {
  return before.length === 0 || (before.length <= 2 && WRAPPERS.has(before.join(' ')))
}

/** A program's name says nothing, but the folder that it lies in may. */
function valueOfProgram(word: string): string {
  const at = word.lastIndexOf('/')
  return PROGRAM.test(word.slice(at + 1)) && !word.includes(':') ? word.slice(0, Math.max(0, at)) : word
}

/** After one dash, a long word may be a letter with its value, as in `-pswordfish`. */
function valueOfFlag(word: string): string {
  const [name = ''] = word.split(/[=:]/, 1)
  const isFlag = FLAG.test(name) || /^-D[\w.]+=/.test(word) || isCommandWord(name.slice(1))
  return isFlag ? word.slice(name.length + 1) : word.slice(2)
}
