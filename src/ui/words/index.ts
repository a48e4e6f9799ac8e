import { type Blanks, type BlanksOf, filled } from '../../base/messages.ts'
import { once } from '../../base/once.ts'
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
  const numbers = once(() => new Intl.NumberFormat(locale, { maximumFractionDigits: 1 }))
  const number = (value: number): string => numbers().format(value)
  const t = (id: keyof Messages, blanks?: Blanks): string =>
    filled(MESSAGES[id][language === 'zh' ? 1 : 0], blanks, number)
  const isId = (id: string): id is keyof Messages => Object.hasOwn(MESSAGES, id)
  function dated(options: Intl.DateTimeFormatOptions): Words['moment'] {
    const dates = once(() => new Intl.DateTimeFormat(locale, { ...options, timeZone: 'UTC' }))
    return time => (time > 0 && time < 8.64e15 ? dates().format(time) : t('undated'))
  }
  const days = { medium: dated({ dateStyle: 'medium' }), full: dated({ dateStyle: 'full' }) }
  const words: Omit<Words, never> = {
    language,
    number,
    said: sentence => (typeof sentence === 'string' ? sentence : t(sentence.id, sentence.blanks)),
    named(group, name) {
      const id = `${group}.${name}`
      return isId(id) ? t(id) : name
    },
    day: (time, style) => days[style ?? 'medium'](time),
    moment: dated({ dateStyle: 'medium', timeStyle: 'short' }),
  }
  return Object.assign(t as Words, words)
}
