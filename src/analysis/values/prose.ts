import { isPlainSecret, looksMadeUp } from '../redact/values.ts'
import { isStock } from './command.ts'
import { isErrorWord } from './vocabulary.ts'

/** A fenced block, a code span, one word in quotes, or any other word. */
const PART = /```[\s\S]*?(?:```|$)|`[^`\n]+`|(?<!\w)["'“‘「][\w-]+["'”’」]|(?:…(?=\/))?[\w@#$%^&+!~:./\\-]+/g
const WORD = /(?:…(?=\/))?[\w@#$%^&+!~:./\\-]+/g
/** What ends a sentence, and the line after a file's name. */
const ENDING = /(?<=\.[a-z]{1,5}):[\d:-]+[.:!]?$|(?<![.:!-])[.:!-]+$/
const NUMBER = /^[~+-]?(?:#\d+|\d{1,3}(?:[./-]\d{1,3}){0,2}[a-z%+]{0,3}|20\d\d(?:-\d\d-\d\d)?)$/i
const COUNT = /^\d{4,5} (?:[A-Z]\w+ |unit )?(?:tests|passed|passing|lines|files|rows)\b/
/** A flag, or the name of a variable. */
const NO_VALUE = /^(?:--[a-z-]+|-[a-z]{1,3}|\$?[A-Z]+(?:_[A-Z]+)+|redacted)$/
/** An address, a path, or a name from code. */
const IS_NAME = /[a-z\d]_[a-z\d]|\w@\w|:\/\/|\w\w\.\w\w|\d\.\d/i
const JUMBLED = /^(?:[a-z]{0,3}[A-Z]{1,2}){3,}[a-z]{0,3}$/

/** The text with each word replaced that looks like a value. In code and in quotes, any word but a tool's does. */
export function mapProseValues(text: string, replace: (value: string) => string): string {
  return text.replace(PART, (part, start: number) => {
    if (COUNT.test(text.slice(start, start + 40))) return part
    const isLiteral = /^[`"'“‘「]/.test(part)
    return part.replace(WORD, (typed, at) => {
      const word = typed.replace(ENDING, '')
      const isLanguage = at === 3 && part.startsWith('```')
      if (isLanguage || NO_VALUE.test(word) || NUMBER.test(word) || isStock(word, isErrorWord)) return typed
      return isLiteral || looksLikeValue(word) ? replace(word) + typed.slice(word.length) : typed
    })
  })
}

function looksLikeValue(word: string): boolean {
  const isPassphrase = word.includes('-') && isPlainSecret(word) && !word.split('-').some(isErrorWord)
  return (
    looksMadeUp(word) || IS_NAME.test(word) || (JUMBLED.test(word) && /[a-z].*[a-z].*[a-z]/.test(word)) || isPassphrase
  )
}
