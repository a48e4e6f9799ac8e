import { type Blanks, type BlanksOf, filled } from '../../base/messages.ts'
import { PHRASES, type Sentence } from '../../base/phrases.ts'
import { LABELS } from './labels.ts'
import { NAMES } from './names.ts'

export type Language = 'en' | 'zh'

const MESSAGES = { ...LABELS, ...NAMES, ...PHRASES }
type Messages = typeof MESSAGES

export interface Words {
  <Id extends keyof Messages>(id: Id, ...blanks: BlanksOf<Messages[Id]>): string
  language: Language
  said(sentence: Sentence): string
  /** For a name from the store, where a later release may have more. */
  named(group: 'hint' | 'purpose', name: string): string
  number(value: number): string
  day(time: number, style?: 'full'): string
  moment(time: number): string
}

export function languageOf(tag: string): Language {
  return /^zh\b/i.test(tag) ? 'zh' : 'en'
}

export function wordsIn(language: Language): Words {
  const locale = language === 'zh' ? 'zh-CN' : 'en-GB'
  const number = (value: number): string => value.toLocaleString(locale, { maximumFractionDigits: 1 })
  const t = (id: keyof Messages, blanks?: Blanks): string =>
    filled(MESSAGES[id][language === 'zh' ? 1 : 0], blanks, number)
  const isId = (id: string): id is keyof Messages => Object.hasOwn(MESSAGES, id)
  const dated = (time: number, options: Intl.DateTimeFormatOptions): string =>
    time > 0 && time < 8.64e15 ? new Date(time).toLocaleString(locale, { ...options, timeZone: 'UTC' }) : t('undated')
  const words: Omit<Words, never> = {
    language,
    number,
    said: sentence => (typeof sentence === 'string' ? sentence : t(sentence.id, sentence.blanks)),
    named(group, name) {
      const id = `${group}.${name}`
      return isId(id) ? t(id) : name
    },
    day: (time, style) => dated(time, { dateStyle: style ?? 'medium' }),
    moment: time => dated(time, { dateStyle: 'medium', timeStyle: 'short' }),
  }
  return Object.assign(t as Words, words)
}
