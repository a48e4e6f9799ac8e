import { constants } from 'node:os'
import { isStock } from './command.ts'
import { isErrorWord } from './vocabulary.ts'

const QUOTED_OR_WORD = /(?<![\p{L}\p{N}])(?:'[^']*'|"[^"]*"|`[^`']*[`']|‘[^’]*’|“[^”]*”)|[^\s()[\]{},;]+/gu
const ERROR_CLASS =
  /^(?:(?:[A-Za-z_]+\d?(?:\.|::))*(?:[A-Z][A-Za-z]*)?(?:Error|Exception|Warning)|[a-z\d.]+\.(?:errors|exceptions)\.[A-Z][A-Za-z]+|ERR_[A-Z_]+|ENOTFOUND|ELIFECYCLE)$/
/** A rule's number, an errno or an HTTP status. */
const ERROR_CODE = /^(?:(?:TS|CS|SC|SA|ST|MD|RUF|UP|PL[A-Z]|[B-GINW])\d{3,4}|\d{3})$/
const PLAIN_WORD = /^\p{L}\p{Ll}*(?:['’-]\p{Ll}+)?$|^\p{Lo}+$/u

/** A part of an error's message that is not a tool's own wording. */
export interface ErrorPart {
  text: string
  /** A quoted text, a path, a host, a number or a name from code. Any other part is a word of its prose. */
  isValue: boolean
}

/** The message with each such part replaced. */
export function mapErrorParts(message: string, replace: (part: ErrorPart) => string): string {
  return message.replace(QUOTED_OR_WORD, token => {
    const isQuoted = /^['"`‘“].*['"`’”]$/s.test(token)
    const text = isQuoted ? token.slice(1, -1) : withoutPlace(token)
    if (isStock(text, isErrorWord) || (!isQuoted && isErrorName(text))) return token
    return token.replace(text, () => replace({ text, isValue: isQuoted || !PLAIN_WORD.test(text) }))
  })
}

function isErrorName(word: string): boolean {
  return ERROR_CLASS.test(word) || ERROR_CODE.test(word) || Object.hasOwn(constants.errno, word)
}

/** Without the sentence's punctuation, and without the line and column after a file's name. */
function withoutPlace(token: string): string {
  return token.replace(/[.:!?…。：，]{1,4}$/, '').replace(/(?<=\.[a-z]{1,5})(?::\d{1,6}){1,2}$/, '')
}
